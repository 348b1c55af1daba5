# The reader, part 3: which column of results.csv a heading or a printed label means.
#
# A layout says where a row keeps what: place[layout, column] is a cell's number, from 1.

# Sets heading_scale, the factor to MegaTrials/s, when the heading names a rate.
function meaning_of(heading,    word) {
  heading_scale = 1
  word = tolower(heading)
  if (word in is_column) return word
  gsub(/[^a-z0-9]/, "", word)
  if (word in column_spelled) return column_spelled[word]
  if (word ~ /^(number|num|no|n|total)?(of)?(trials?|samples)(count)?$/) return "numtrials"
  if (word ~ /^(cuda)?(blocksize|blksize|blockdim|bs|block|threadsperblock|threadsblock|localsize)(threads)?$/)
    return "blocksize"
  if (word ~ /^((number|num|no|n|omp)?(of)?(threads?|cores)(count)?|numt)$/) return "threads"
  if (word ~ /^(hit|success)?(probability|prob)(of(a)?(hit|success))?(in)?(percent|pct)?$/) return "probability"
  sub(/^(max|peak|best)?(performance|perf|speed|rate|throughput)(in)?|^max|^peak/, "_", word)
  if (word ~ /^_?(mega|millions?(of)?|m)(trials?|t)((per)?(s|sec|second))?$/ || word == "_") return RATE
  if (word ~ /^_?(giga|g|billions?(of)?|kilo|k)?trials?(per)?(s|sec|second)$/) {
    heading_scale = word ~ /^_?[gb]/ ? 1e3 : word ~ /^_?k/ ? 1e-3 : 1e-6
    return RATE
  }
  return ""
}

function is_complete(found) { return "numtrials" in found && RATE in found && ("blocksize" in found || "threads" in found) }

# Makes a layout if these cells are a header. A pivot table may stand beside the data, so of the
# blocks between empty cells it takes the one that has all the columns needed.
function layout_from_header(cells, count, line,    i, meaning, found, start, first, last) {
  for (i = 1; i <= count + 1; i++) {
    if (i <= count && cells[i] != "") {
      if (!start) start = i
      found[meaning_of(cells[i])] = 1
      continue
    }
    if (is_complete(found)) {
      if (first) stop_at(line, "two tables of results stand side by side: put one under the other")
      first = start
      last = i - 1
    }
    split("", found)
    start = 0
  }
  if (!first) {
    for (i = 1; i <= count; i++) found[meaning_of(cells[i])] = 1
    if (!is_complete(found)) return 0
    first = 1
    last = count
  }

  layout_count++
  for (i = first; i <= last; i++) {
    if ((meaning = meaning_of(cells[i])) == "") continue
    if ((layout_count, meaning) in place) {
      if (i > last_place[layout_count] + 1 || is_pivot_heading(cells, i)) break
      stop_at(line, quoted(cells[place[layout_count, meaning]]) " and " quoted(cells[i]) " both look like " meaning)
    }
    place[layout_count, meaning] = last_place[layout_count] = i
    if (meaning == RATE) rate_scale[layout_count] = heading_scale
    if (meaning == "probability" && tolower(cells[i]) ~ /%|percent|pct/) in_percent[layout_count] = 1
  }
  width[layout_count] = count
  # Decimal commas between commas push a row's cells past its last heading.
  must_be_empty[layout_count] = last + 1
  return layout_count
}

# A pivot table's corner is followed by the sizes that head its columns.
function is_pivot_heading(cells, i) { return looks_numeric(cells[i + 1]) }

# The label that `text` ends with, as a column. It tries the last three words, then two, then one.
function label_ending(text,    words, count, from, i, label, meaning) {
  sub(/.*[,;:=|]/, "", text)
  count = split(text, words, " ")
  for (from = count > 3 ? count - 2 : 1; from <= count; from++) {
    label = ""
    for (i = from; i <= count; i++) label = label words[i]
    if ((meaning = meaning_of(label)) != "") return meaning
  }
  return ""
}

# Reads "Blocksize = 8" and "4 threads" alike into found[column], and gives how many it found.
function read_labelled(text, found,    before, number, meaning, count) {
  split("", found)
  while (match(text, /-?[0-9]+([.,][0-9]+)*([eE][-+]?[0-9]+)?( *%|[KM])?/)) {
    before = substr(text, 1, RSTART - 1)
    number = substr(text, RSTART, RLENGTH)
    text = substr(text, RSTART + RLENGTH)
    meaning = sub(/ *[=:][ \t]*$/, "", before) ? label_ending(before) : ""
    if (meaning == "" && match(text, /^ +[A-Za-z\/]+/)) {
      before = substr(text, 1, RLENGTH)
      if ((meaning = meaning_of(before)) != "") text = substr(text, length(before) + 1)
    }
    if (meaning == "") continue
    if (meaning in found) found["twice"] = meaning
    if (meaning == RATE) labelled_scale = heading_scale
    found[meaning] = number
    count++
  }
  return count + 0
}
