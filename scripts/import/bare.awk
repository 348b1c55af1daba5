# Rows with no header. They wait in bare[row, i] for the end of the file, where guess.awk or FIELDS
# names their columns.

# Puts the first block of filled fields in fields[], and gives how many of them are numbers. Sets
# block_start, block_width, and block_is_followed if there are more fields after a gap.
function leading_fields(text, fields,    all, count, i, numbers) {
  count = split_line(text, all)
  split("", fields)
  for (i = 1; i <= count && all[i] == ""; ) i++
  block_start = i
  for (block_width = 0; i <= count && all[i] != ""; i++) numbers += looks_numeric(fields[++block_width] = all[i])
  for (block_is_followed = 0; i <= count; i++) block_is_followed += all[i] != ""
  return numbers + 0
}

# Words over rows of the same width are a header that was not understood. To guess the columns from
# their values instead would take a time or a speedup for a rate.
function note_odd_header(fields, text, line,    i, known, unknown) {
  for (i = 1; i <= block_width; i++) {
    if (meaning_of(fields[i]) != "") known++
    else unknown = unknown ", " quoted(fields[i])
  }
  if (delimiter_of(text) == " " && !known) return
  odd_header_line = line
  odd_header_width = block_width
  odd_header_cause = "the header needs the trials, a block size or thread count, and MegaTrials/s" \
    (unknown == "" ? "" : "; not understood:" substr(unknown, 2)) ". Rename the columns, or " FIELDS_ADVICE
}

function take_bare(text, line,    fields, numbers, i) {
  numbers = leading_fields(text, fields)
  if (!numbers && block_width >= 3 && !first_bare_row && (ENVIRON["FIELDS"] == "" || header_line))
    note_odd_header(fields, text, line)
  if (numbers < 2 || (delimiter_of(text) == " " && numbers < block_width)) return pass_over(text, line)
  if (!row_count && numbers == block_width - 1 && meaning_of(fields[1]) != "")
    stop_at(line, "this looks like a grid's top, but it needs counts in order, and a count at the start of the next line")
  if (odd_header_width == block_width) stop_at(odd_header_line, odd_header_cause)
  if (first_bare_row && block_start > bare_start + bare_width) return pass_over(text, line)  # a pivot table's tail
  if (block_width < 3)
    stop_at(line, "a row needs the trials, a block size or thread count, and MegaTrials/s")
  add_row(line, "bare")
  if (!first_bare_row) {
    first_bare_row = row_count
    bare_width = block_width
    bare_start = block_start
    ends_in_empty_field = text ~ /[0-9][,;\t] *$/
    if ((bare_delimiter = delimiter_of(text)) == ",") comma_separated = 1
  }
  if (block_width != bare_width || block_start != bare_start)
    stop_at(line, "this row's fields do not line up with those of line " line_of[first_bare_row])
  if (block_is_followed) mention("ignored columns", "all after column " block_start + block_width - 1)
  for (i = 1; i <= block_width; i++) note_marks(bare[row_count, i] = fields[i])
}

function name_bare_columns(    names, named, r, i, fields) {
  named = ENVIRON["FIELDS"] == "" ? guess_columns(names) : read_fields_variable(names)
  if (named > bare_width) stop_at(line_of[first_bare_row], "FIELDS names " named " columns, and this row has " bare_width)
  for (r = first_bare_row; r <= row_count; r++) {
    if (table_of[r] != "bare") continue
    for (i = 1; i <= bare_width; i++) {
      fields[i] = bare[r, i]
      if (names[i] != "") put(r, names[i], fields[i], field_word[i])
      else ignore_column("", bare_start + i - 1)
    }
    if (named < bare_width && bare_delimiter ~ /[, ]/ && may_be_pushed_along(fields, names, 1, named))
      stop_at(line_of[r], "FIELDS names " named " columns, and this row has " bare_width \
        ": is there a decimal comma? If not, add a - for each.")
  }
}
