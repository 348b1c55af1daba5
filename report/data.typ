// The run's files as values. scripts/view/report.sh puts them beside this file; one it lacks is empty.

#let lines(path) = read(path).split("\n").filter(line => line.trim() != "")
#let pairs(path) = lines(path).filter(line => ": " in line).map(line => {
  let at = line.position(": ")
  (line.slice(0, at), line.slice(at + 2))
})
#let records(path) = if lines(path).len() < 2 { () } else { csv(path, row-type: dictionary) }
#let number(cell) = if cell == "" { none } else { float(cell) }

#let names = pairs("names.txt").to-dict()
#let facts = pairs("machine.txt").to-dict()
#let cpu-facts = pairs("cpu-machine.txt").to-dict()
#let fact(key) = facts.at(key, default: none)
#let notes-in(path) = pairs(path).filter(pair => pair.first() == "note").map(pair => pair.last())
#let warnings = notes-in("machine.txt") + if names.cpu_run != names.run {
  notes-in("cpu-machine.txt").map(note => "in " + names.cpu_run + ", " + note)
}
#let has-graph(name) = name + ".svg" in lines("graphs.txt")

// A cell's `size` is its block size or its thread count. Rates are in MegaTrials/s.
#let cells = records("rows.csv").map(row => (
  backend: row.backend,
  kernel: row.kernel,
  size: int(row.blocksize + row.threads),
  trials: int(row.numtrials),
  rate: float(row.megatrials_per_second),
  seconds: float(row.numtrials) / float(row.megatrials_per_second) / 1e6,
  with-transfers: number(row.with_transfers_megatrials_per_second),
  gigabytes: number(row.gigabytes_per_second),
  occupancy: number(row.occupancy),
  lane-use: number(row.lane_use),
  measured: row.origin == "measured",
  imported: row.origin == "imported",
))

#let kernels = ("classic", "tuned", "fused")
#let series(backend, kernel) = cells.filter(cell => cell.backend == backend and cell.kernel == kernel)
#let sizes-of(some) = some.map(cell => cell.size).dedup().sorted()
#let trials-of(some) = some.map(cell => cell.trials).dedup().sorted()
#let shared-trials(a, b) = trials-of(a).filter(trials => trials in trials-of(b))
#let at-trials(some, trials) = some.filter(cell => cell.trials == trials)
#let at-size(some, size) = some.filter(cell => cell.size == size)
#let best(some) = some.sorted(key: cell => cell.rate).last()
#let best-at(some, trials) = best(at-trials(some, trials))

// What the report is mainly about: classic on the GPU, or failing that whatever comes nearest.
#let main = ("cuda", "openmp").map(backend => kernels.map(kernel => series(backend, kernel))).join().find(some => some.len() > 0)
#let on-gpu = main.first().backend == "cuda"
#let main-kernel = main.first().kernel

#let limit-rows = records("limits.csv")
#let limit(name, size: "") = {
  let row = limit-rows.find(row => row.name == name and row.blocksize == size)
  if row != none { float(row.value) }
}

// The model describes classic on the GPU, so it is empty for any other run.
#let model = if on-gpu and main-kernel == "classic" and limit-rows.len() > 0 {
  records("model.csv").map(row => (
    size: int(row.blocksize),
    trials: int(row.numtrials),
    limit: row.limit,
    predicted: float(row.predicted_seconds),
    measured: float(row.measured_seconds),
    error: float(row.error),
  ))
} else { () }
#let tolerance = 0.15
#let is-explained(cell) = calc.abs(cell.error) <= tolerance
