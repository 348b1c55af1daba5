# The reader, part 5: sorts lines into headers, rows and banners, then prints the rows in the form of
# results.csv. Rows wait for the end of the file, which settles the decimal mark and the columns.

BEGIN {
  RATE = "megatrials_per_second"
  column_count = split(ENVIRON["RESULT_COLUMNS"], column_name, ",")
  for (i = 1; i <= column_count; i++) {
    is_column[name = column_name[i]] = 1
    gsub(/_/, "", name)
    column_spelled[name] = column_name[i]
  }
  BARE = ++layout_count
  FIELDS_ADVICE = "name them in order, as in FIELDS=trials,blocksize,rate,probability or FIELDS=threads,trials,probability,rate"
}

function keep(layout, cells, count,    i, joined) {
  for (i = 1; i <= count; i++) {
    if (cells[i] ~ /[.,]/ && (layout == BARE || (layout, i) in is_placed)) note_marks(cells[i])
    joined = joined cells[i] SUBSEP
  }
  record[++record_count] = joined
  record_layout[record_count] = layout
  record_line[record_count] = NR
  if ((layout, "probability") in place && is_over_one(cells[place[layout, "probability"]])) in_percent[layout] = 1
}

function is_over_one(cell) { return cell !~ /%/ && sub(/,/, ".", cell) >= 0 && cell + 0 > 1 }

function mark_places(layout,    i) {
  for (i = 1; i <= column_count; i++)
    if ((layout, column_name[i]) in place) is_placed[layout, place[layout, column_name[i]]] = 1
}

function skip_line(text) {
  if (text !~ /[0-9]/) return
  if (++skipped_count <= 5) skipped = skipped (skipped == "" ? "" : ", ") NR
}

# A comment, or a spreadsheet's row of totals. #REF! and the like are damaged cells, not comments.
function is_aside(text) {
  if (text ~ /^[ \t]*#/) return text !~ /^[ \t]*#([A-Z\/0]+[!?]|N\/A|##)[,;\t]/
  return text ~ /^[ \t"]*([Gg]rand )?([Tt]otals?|TOTALS?|[Ss]um|SUM|[Aa]verage|AVERAGE|[Mm]ean|[Mm]ax|[Mm]in|[Bb]est)[":]*[ ,;\t]/
}

# A line such as the course prints. Gives 0 if it is not one.
function take_printed(text,    found, count, cells, i, key, layout) {
  if (text !~ /[=:]|[0-9] +[A-Za-z]/ || read_labelled(text, found) == 0) return 0
  if (!is_complete(found)) {
    if ((RATE in found && "probability" in found) ||
        ("numtrials" in found && (RATE in found || "probability" in found || tolower(text) ~ /mega/)))
      stop_at(NR, "this line needs the trials, a block size or thread count, and MegaTrials/s as numbers")
    return 0
  }
  if ("twice" in found) stop_at(NR, "this line gives " found["twice"] " twice")
  for (i = 1; i <= column_count; i++) {
    if (!(column_name[i] in found)) continue
    cells[++count] = found[column_name[i]]
    key = key "," column_name[i]
  }
  if (!((key, labelled_scale) in printed_layout)) {
    layout = printed_layout[key, labelled_scale] = ++layout_count
    rate_scale[layout] = labelled_scale
    for (i = split(substr(key, 2), found, ","); i > 0; i--) place[layout, found[i]] = i
    mark_places(layout)
  }
  keep(printed_layout[key, labelled_scale], cells, count)
  return 1
}

function take_header(text,    cells, delimiter, count, layout) {
  if (tolower(text) !~ /trial|sample/) return 0
  delimiter = delimiter_of(text)
  count = split_cells(text, delimiter, cells)
  if (delimiter == " " && text ~ /[^ ]  +[^ ]/) count = split_cells(trimmed(text), "  +", cells)
  if (!(layout = layout_from_header(cells, count, NR))) return 0
  mark_places(layout)
  header_layout = layout
  header_delimiter = delimiter
  if (delimiter == ",") comma_separated = 1
  return 1
}

function numeric_at(cells, name) { return (header_layout, name) in place && looks_numeric(cells[place[header_layout, name]]) }

function take_headed(text,    cells, count, others) {
  count = split_cells(text, header_delimiter, cells)
  if (!numeric_at(cells, "numtrials") && !numeric_at(cells, "blocksize") && !numeric_at(cells, "threads")) {
    if (leading_numbers(text, others) >= 3 && delimiter_of(text) != header_delimiter)
      stop_at(NR, "this row does not use the header's separator")
    return skip_line(text)  # a banner, a total, or a pivot table's longer tail
  }
  if (count < last_place[header_layout]) stop_at(NR, "the row is cut short: " count " of " width[header_layout] " cells")
  if (cells[must_be_empty[header_layout]] != "")
    stop_at(NR, "the row has more cells than the header: is there a decimal comma, or a pivot table with no gap?")
  keep(header_layout, cells, last_place[header_layout])
}

# Puts the cells up to the first empty one in cells[], and gives how many of them are numbers.
function leading_numbers(text, cells,    all, count, i, numbers) {
  count = split_cells(text, delimiter_of(text), all)
  split("", cells)
  for (i = 1; i <= count && all[i] == ""; ) i++
  leading_gap = i
  for (leading_width = 0; i <= count && all[i] != ""; i++) numbers += looks_numeric(cells[++leading_width] = all[i])
  return numbers + 0
}

# Words over rows of the same width are a header that was not understood. To guess the columns from
# their values instead would take a time or a speedup for a rate.
function note_if_header(cells, numbers, text,    i, known, unknown) {
  if (first_bare_line || leading_width < 3) return
  for (i = 1; i <= leading_width; i++) {
    if (meaning_of(cells[i]) != "") known++
    else unknown = unknown ", " quoted(cells[i])
  }
  if (delimiter_of(text) == " " && !known) return
  if (numbers == leading_width - 1 && !looks_numeric(cells[1]) && known)
    stop_at(NR, "this looks like a pivot table. Import the rows that it was made from, a result to a row.")
  if (numbers) return
  odd_header_line = NR
  odd_header_width = leading_width
  odd_header_cause = "the header needs the trials, a block size or thread count, and MegaTrials/s" \
    (unknown == "" ? "" : "; not understood:" substr(unknown, 2)) ". Rename the columns, or " FIELDS_ADVICE
}

function take_bare(text,    cells, numbers) {
  numbers = leading_numbers(text, cells)
  if (numbers < leading_width && ENVIRON["FIELDS"] == "") note_if_header(cells, numbers, text)
  if (numbers < 2 || (delimiter_of(text) == " " && numbers < leading_width)) return skip_line(text)
  if (odd_header_line && odd_header_width == leading_width) stop_at(odd_header_line, odd_header_cause)
  if (first_bare_line && leading_gap > bare_gap + width[BARE]) return skip_line(text)  # a pivot table's tail
  if (!first_bare_line) {
    first_bare_line = NR
    width[BARE] = leading_width
    bare_gap = leading_gap
    if (delimiter_of(text) == ",") comma_separated = 1
  }
  if (leading_width < 3) stop_at(NR, "a row needs the trials, a block size or thread count, and MegaTrials/s")
  if (leading_width != width[BARE] || leading_gap != bare_gap)
    stop_at(NR, "this row's cells do not line up with those of line " first_bare_line)
  keep(BARE, cells, leading_width)
}

{
  if (length($0) > 20000) stop_at(NR, "the line is over 20,000 characters long")
  text = cleaned($0)
  if (text ~ /^[ \t,;|"]*$/ || take_header(text) || take_printed(text)) next
  if (is_aside(text)) skip_line(text)
  else if (header_layout) take_headed(text)
  else take_bare(text)
}

function plain_name(text, line, what, pattern) {
  if (text !~ pattern) stop_at(line, what " cannot be " quoted(text))
  return text
}

function read_probability(cell, line, layout,    value) {
  value = read_real(cell, line, "the probability") / (cell ~ /%/ || in_percent[layout] ? 100 : 1)
  if (value > 1) stop_at(line, "the probability " quoted(cell) " is over 100%")
  return sprintf("%.10g", value)
}

function read_rate(cell, line, layout,    value) {
  value = read_real(cell, line, "MegaTrials/s") * rate_scale[layout]
  if (value == 0 || cell ~ /%/) stop_at(line, "MegaTrials/s cannot be " quoted(cell))
  return sprintf("%.12g", value)
}

function read_cell(name, cell, line, layout) {
  if (name == "numtrials") return read_count(cell, line, "the number of trials")
  if (name == RATE) return read_rate(cell, line, layout)
  if (cell == "") return ""
  if (name == "blocksize" || name == "threads") return read_count(cell, line, name)
  if (name == "probability") return read_probability(cell, line, layout)
  if (name == "backend") return plain_name(tolower(cell), line, name, "^(cuda|openmp)$")
  if (name == "kernel") return plain_name(tolower(cell), line, name, "^(classic|tuned|fused)$")
  if (name == "origin") return plain_name(tolower(cell), line, name, "^(measured|imported)$")
  if (name == "scenario") return plain_name(cell, line, name, "^[A-Za-z0-9][A-Za-z0-9._-]*$")
  # A spreadsheet rounds a long number. Better unknown than wrong.
  if (name == "seed" || name == "hits") return cell ~ /^[0-9]+$/ ? cell : ""
  return sprintf("%.12g", read_real(cell, line, name) / (cell ~ /%/ ? 100 : 1))
}

function print_record(r,    cells, out, i, name, layout, line, joined) {
  layout = record_layout[r]
  line = record_line[r]
  split(record[r], cells, SUBSEP)
  for (i = 1; i <= column_count; i++) {
    name = column_name[i]
    if ((layout, name) in place) out[name] = read_cell(name, cells[place[layout, name]], line, layout)
  }
  if (out["backend"] == "") out["backend"] = out["blocksize"] != "" ? "cuda" : "openmp"
  if (out["kernel"] == "") out["kernel"] = "classic"  # the course's programs are this kernel
  out[out["backend"] == "cuda" ? "threads" : "blocksize"] = ""
  if (out["blocksize"] out["threads"] == "") stop_at(line, "the row has no block size or thread count")
  if (out["blocksize"] + 0 > 1024) stop_at(line, "a block size of " out["blocksize"] " is over CUDA's 1024: are two columns swapped?")
  for (i = 1; i <= column_count; i++) joined = joined "," out[column_name[i]]
  print substr(joined, 2)
}

function settle_bare_percent(    r, cells) {
  for (r = 1; r <= record_count && (BARE, "probability") in place; r++)
    if (record_layout[r] == BARE && split(record[r], cells, SUBSEP) && is_over_one(cells[place[BARE, "probability"]]))
      in_percent[BARE] = 1
}

END {
  if (stopped) exit 1
  if (!record_count && !header_layout)
    stop_at(0, "no results found. A row needs the trials, a block size or thread count, and MegaTrials/s.")
  if (comma_separated && !("," in marks_seen)) marks_seen["."] = 1
  settle_mark()
  if (first_bare_line) {
    settle_bare_layout()
    settle_bare_percent()
  }
  print ENVIRON["RESULT_COLUMNS"]
  for (r = 1; r <= record_count; r++) print_record(r)
  if (skipped_count)
    print "note: " ENVIRON["SOURCE_FILE"] ": passed over " skipped_count " line(s) with digits but no result: " \
      skipped (skipped_count > 5 ? ", ..." : "") > "/dev/stderr"
}
