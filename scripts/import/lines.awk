# Lines into fields, and the two ways in which the reader speaks: it stops, or it names what it left out.

function stop_at(line, cause) {
  gsub(/[\001-\037\177]/, "?", cause)
  print "error: " ENVIRON["SOURCE_FILE"] (line ? ", line " line : "") ": " cause > "/dev/stderr"
  stopped = 1
  exit 1
}

# Adds an item to the note that begins with `topic`.
function mention(topic, item) {
  if (mentioned[topic, item]++) return
  gsub(/[\001-\037\177]/, "?", item)
  if (!mentions[topic]++) topic_at[++topic_count] = topic
  if (mentions[topic] <= 12) listed[topic] = listed[topic] (mentions[topic] > 1 ? ", " : "") item
}

function print_notes(    i, topic) {
  for (i = 1; i <= topic_count; i++) {
    topic = topic_at[i]
    print "note: " ENVIRON["SOURCE_FILE"] ": " topic ": " listed[topic] \
      (mentions[topic] > 12 ? " and " mentions[topic] - 12 " more" : "") > "/dev/stderr"
  }
}

function pass_over(text, line) { if (text ~ /[0-9]/) mention("passed over lines with digits but no result", line) }

function ignore_column(heading, position) { mention("ignored columns", heading == "" ? "column " position : quoted(heading)) }

function quoted(text) { return "'" substr(text, 1, 40) "'" }

# Without byte-order marks and a terminal's colours, and with plain spaces for the typographic ones.
function cleaned(text) {
  if (text !~ /[^\t -~]/) return text
  gsub(/\357\273\277|\342\200\213|\032|\033\[[0-9;?]*[A-Za-z]/, "", text)
  gsub(/\302\240|\342\200\257|\342\200\211/, " ", text)
  return text
}

# The first of tab, semicolon, bar and comma to stand outside quotes; otherwise spaces.
function delimiter_of(text) {
  gsub(/"[^"]*"/, "", text)
  text = trimmed(text)
  if (index(text, "\t") && text !~ /[,;] *\t|\t *[,;]/) return "\t"
  if (index(text, ";")) return ";"
  if (text ~ /\|.*\|/ || text ~ /^[^,]*\|[^,]*$/) return "|"
  return index(text, ",") ? "," : " "
}

function unquoted(field) {
  field = trimmed(field)
  if (field ~ /^=?".*"$/) {
    sub(/^=?"/, "", field)
    field = trimmed(substr(field, 1, length(field) - 1))
  }
  sub(/^'/, "", field)  # a spreadsheet's mark for "keep as text"
  return field
}

function has_odd_quotes(text) { return gsub(/"/, "", text) % 2 }

function split_fields(text, delimiter, fields,    pieces, total, count, i, open) {
  total = split(text, pieces, delimiter == "|" ? "[|]" : delimiter)
  split("", fields)
  for (i = 1; i <= total; i++) {
    if (open) fields[count] = fields[count] delimiter pieces[i]
    else fields[++count] = pieces[i]
    # A quote inside a field, as in 24" screen, opens nothing.
    if ((open || pieces[i] ~ /^[ \t]*=?"/) && has_odd_quotes(pieces[i])) open = !open
  }
  for (i = 1; i <= count; i++) if (fields[i] ~ /[ \t"']/) fields[i] = unquoted(fields[i])
  return count + 0
}

function split_line(text, fields) { return split_fields(text, delimiter_of(text), fields) }
