// The run's files as values. scripts/cmd/report.sh puts them beside this file; one it lacks is empty.

// Any line end becomes a newline. A byte-order mark and other control characters have no shape to print.
#let text-of(path) = read(path).replace(regex("\r\n?"), "\n").replace(regex("[\u{feff}\\p{Cc}&&[^\n\t]]"), "")
#let lines(path) = text-of(path).split("\n").map(line => line.trim()).filter(line => line != "")
#let records(path) = if lines(path).len() < 2 { () } else { csv(path, row-type: dictionary) }
#let records-of(series, path) = records(path).filter(row => (row.backend, row.kernel) == (series.backend, series.kernel))

// The `key: value` lines of a file. A key may repeat.
#let pairs(path) = lines(path).filter(line => ": " in line).map(line => {
  let at = line.position(": ")
  (line.slice(0, at), line.slice(at + 2))
})
#let every(key, path) = pairs(path).filter(pair => pair.first() == key).map(pair => pair.last())

// A column or a key that is missing counts as empty, and an empty one as none.
#let word(record, key) = if record.at(key, default: "") != "" { record.at(key) }
#let number(record, key) = if word(record, key) != none {
  let value = float(record.at(key))
  if not (value.is-nan() or value.is-infinite()) { value }
}

#let names = pairs("names.txt").to-dict()
#let facts = pairs("machine.txt").to-dict()
#let cpu-facts = pairs("cpu-machine.txt").to-dict()
#let fact(key) = word(facts, key)
#let has-hit = fact("has_hit") != "no"
#let cpu-is-borrowed = names.cpu_run != names.run

// The run's own list of its columns. The first measure is the headline.
#let columns = records("columns.csv").map(column => (column.name, column)).to-dict()
#let measures = columns.values().filter(column => column.role == "measure")

#let limit-rows = records("limits.csv")
// Limits that depend on the block size go by whole warps, so the next size up stands for one that was not measured.
#let limit(name, size: none) = {
  let row = limit-rows.find(row => row.name == name and (size == none or int(row.blocksize) >= size))
  if row != none { float(row.value) }
}
