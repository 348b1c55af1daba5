# The reader, part 1: lines into cells, and the way it stops.

function stop_at(line, cause) {
  gsub(/[\001-\037\177]/, "?", cause)
  print "error: " ENVIRON["SOURCE_FILE"] (line ? ", line " line : "") ": " cause > "/dev/stderr"
  stopped = 1
  exit 1
}

function quoted(text) { return "'" substr(text, 1, 40) "'" }

function trimmed(text) {
  sub(/^[ \t]+/, "", text)
  sub(/[ \t]+$/, "", text)
  return text
}

# Without the byte-order mark and the CR, and with plain spaces for the typographic ones.
function cleaned(text) {
  sub(/\r+$/, "", text)
  if (text !~ /[^\t -~]/) return text
  gsub(/\357\273\277|\342\200\213|\032/, "", text)
  gsub(/\302\240|\342\200\257|\342\200\211/, " ", text)
  return text
}

# The first of tab, semicolon, bar and comma to stand outside quotes; otherwise spaces.
function delimiter_of(text) {
  gsub(/"[^"]*"/, "", text)
  text = trimmed(text)
  if (index(text, "\t") && text !~ /[,;] *\t|\t *[,;]/) return "\t"
  if (index(text, ";")) return ";"
  if (index(text, "|")) return "|"
  return index(text, ",") ? "," : " "
}

function unquoted(cell) {
  cell = trimmed(cell)
  if (cell ~ /^=?".*"$/) {
    sub(/^=?"/, "", cell)
    cell = trimmed(substr(cell, 1, length(cell) - 1))
  }
  sub(/^'/, "", cell)  # a spreadsheet's mark for "keep as text"
  return cell
}

function has_open_quote(text) { return gsub(/"/, "", text) % 2 }

function split_cells(text, delimiter, cells,    pieces, total, count, i, open) {
  total = split(text, pieces, delimiter == "|" ? "[|]" : delimiter)
  split("", cells)
  for (i = 1; i <= total; i++) {
    if (open) cells[count] = cells[count] delimiter pieces[i]
    else cells[++count] = pieces[i]
    if (index(pieces[i], "\"") && has_open_quote(pieces[i])) open = !open
  }
  for (i = 1; i <= count; i++) if (cells[i] ~ /[ \t"']/) cells[i] = unquoted(cells[i])
  return count + 0
}
