# Prints the rows that were read, in the form of results.csv.

function checked_word(text, line, what, pattern) {
  if (text !~ pattern) stop_at(line, what " cannot be " quoted(text))
  return text
}

function read_word(name, text, line) {
  if (is_knob(name)) {
    if (text ~ /^-?[0-9]+,[0-9]+$/) sub(/,/, ".", text)
    return checked_word(text, line, name, "^[A-Za-z0-9._+-]+$")
  }
  if (name == "backend") return checked_word(tolower(text), line, name, "^(cuda|openmp)$")
  if (name == "origin") return checked_word(tolower(text), line, name, "^(measured|imported)$")
  # Only our own file can tell two kernels apart by their capitals.
  if (name != "scenario" && (name != "kernel" || READING == "foreign")) text = tolower(text)
  return checked_word(text, line, name, "^[A-Za-z0-9_][A-Za-z0-9._-]*$")
}

function read_probability(r,    value) {
  value = read_real(field[r, "probability"], line_of[r], "the probability") * probability_scale(r)
  if (value > 1) stop_at(line_of[r], "the probability " quoted(field[r, "probability"]) " is over 100%")
  return sprintf("%.10g", value)
}

function read_field(r, name,    text, line) {
  text = field[r, name]
  line = line_of[r]
  if (name == "numtrials") return read_count(text, line, "the number of trials")
  if (name == RATE) return sprintf("%.12g", rate_of(r))
  if (text == "") return ""
  if (holds_words(name)) return read_word(name, text, line)
  if (name == "blocksize" || name == "threads") return read_count(text, line, name)
  if (name == "probability") return read_probability(r)
  if (name != "seed" && name != "hits") return sprintf("%.12g", read_real(text, line, name) / (text ~ /%/ ? 100 : 1))
  if (text ~ /^[0-9]+$/) return text
  mention("left empty where a spreadsheet has rounded or grouped the digits", name)
  return ""
}

# Without its kernel or a knob, a run's rows would merge with those of another series.
function require_series(r, row,    i, name, repeats) {
  for (i = 1; i <= column_count; i++)
    if (is_knob(name = column_at[i]) && !((r, name) in field))
      stop_at(header_line, "the column " name " is missing: put it back")
  if (row["kernel"] != "") return
  repeats = seen[row["blocksize"], row["threads"], row["numtrials"]]++
  if (ENVIRON["RUN_ORIGIN"] == "measured" || (repeats && ENVIRON["RUN_ORIGIN"] != "imported"))
    stop_at(line_of[r], "the row does not name its kernel: put the kernel column back")
}

function print_row(r,    row, i, line, joined) {
  line = line_of[r]
  for (i = 1; i <= column_count; i++) if ((r, column_at[i]) in field) row[column_at[i]] = read_field(r, column_at[i])
  if (row[RATE] == "0") return mention("left out lines whose rate was rounded to zero", line)
  if (READING == "saved") require_series(r, row)
  if (may_have_knobs && seen[row["kernel"], row["blocksize"], row["threads"], row["numtrials"]]++)
    stop_at(line, "this cell has several settings of a sweep's knobs, which an import would merge. " \
      "Keep one setting's rows, or copy the run's whole folder into data/.")
  if (row["backend"] == "") row["backend"] = row["blocksize"] != "" ? "cuda" : "openmp"
  if (row["kernel"] == "") row["kernel"] = "classic"  # the course's programs are this kernel
  if (row["blocksize"] != "" && row["threads"] != "")
    mention("ignored in rows that have both sizes", row["backend"] == "cuda" ? "threads" : "blocksize")
  row[row["backend"] == "cuda" ? "threads" : "blocksize"] = ""
  if (row["blocksize"] row["threads"] == "") stop_at(line, "the row has no block size or thread count")
  if (row["blocksize"] + 0 > 1024)
    stop_at(line, "a block size of " row["blocksize"] " is over CUDA's 1024: are two columns swapped?")
  for (i = 1; i <= column_count; i++) joined = joined "," row[column_at[i]]
  print substr(joined, 2)
}

END {
  if (!row_count && !header_line)
    stop_at(0, "no results found. A row needs the trials, a block size or thread count, and MegaTrials/s.")
  if (ENVIRON["FIELDS"] != "" && !fields_were_used) mention("not needed for labelled lines", "FIELDS")
  for (i = 1; i <= column_count; i++) printf "%s%s", column_at[i], i < column_count ? "," : "\n"
  for (r = 1; r <= row_count; r++) print_row(r)
  print_notes()
}
