# Tables with a header. heading[i] and column_of[i] describe its field i, and place[column] is that i.

function means_enough(fields, first, last,    i, found) {
  for (i = first; i <= last; i++) found[meaning_of(fields[i])] = 1
  return is_complete(found)
}

# Sets header_first and header_last, or gives 0 if these fields are no header. A pivot table may stand
# beside the data, so of the blocks between empty fields it takes the one with all the columns needed.
function find_header_block(fields, count, line,    i, start, blocks) {
  if (!means_enough(fields, 1, count)) return 0
  header_first = start = 1
  header_last = count
  for (i = 1; i <= count + 1; i++) {
    if (fields[i] != "") continue
    if (means_enough(fields, start, i - 1)) {
      if (blocks++) stop_at(line, "two tables of results stand side by side: put one under the other")
      header_first = start
      header_last = i - 1
    }
    start = i + 1
  }
  return 1
}

function place_headings(line,    i, meaning) {
  for (i = header_first; i <= header_last; i++) {
    if ((meaning = meaning_of(heading[i])) == "" || i <= last_named || (last_named && meaning in place)) continue
    if (meaning in place) {
      # A pivot table's corner is followed by the sizes that head its columns.
      if (i > last_place + 1 || looks_numeric(heading[i + 1])) break
      stop_at(line, quoted(heading[place[meaning]]) " and " quoted(heading[i]) " both look like " meaning)
    }
    place[column_of[i] = meaning] = last_place = i
  }
}

# FIELDS has the last word on the columns that it reaches, but a heading that agrees with it still gives the unit.
function place_fields(    names, count, i, at, meaning) {
  count = read_fields_variable(names)
  for (i = 1; i <= count; i++) {
    at = header_first + i - 1
    if (names[i] == "") continue
    meaning = meaning_of(heading[at])
    if (meaning != "" && meaning != names[i]) mention("FIELDS overrules the headings", quoted(heading[at]))
    if (meaning != names[i] && (names[i] == RATE || heading[at] !~ /%/)) heading[at] = field_word[i]
    place[column_of[at] = names[i]] = last_place = at
  }
  if ((last_named = header_first + count - 1) > header_last) header_last = last_named
}

# A sweep's results.csv ends with its marks, and then any knobs.
function notice_own_header(text,    marks) {
  marks = squeezed(own_columns)
  if (READING != "foreign" || squeezed(text) !~ marks) return
  expect_marks()
  if (squeezed(text) !~ marks "$") may_have_knobs = 1
}

function take_header(text, line,    fields, delimiter, count, i, unused) {
  if (tolower(text) !~ /trial|sample/) return 0
  delimiter = delimiter_of(text)
  count = split_fields(text, delimiter, fields)
  if (delimiter == " " && text ~ /[^ ]  +[^ ]/) count = split_fields(trimmed(text), "  +", fields)
  if (text ~ /[=:] *[0-9]|[0-9] +[A-Za-z]/ && delimiter == " " || !find_header_block(fields, count, line)) return 0
  notice_own_header(text)
  split("", heading)
  split("", column_of)
  split("", place)
  for (i = 1; i <= count; i++) heading[i] = fields[i]
  if (ENVIRON["FIELDS_OVERRULE"]) place_fields()
  else if (ENVIRON["FIELDS"] != "" && read_fields_variable(unused)) mention("FIELDS does not suit the file, which was read by the header on line", line)
  place_headings(line)
  within = "headed"
  header_line = line
  header_delimiter = delimiter
  if (delimiter == ",") comma_separated = 1
  return 1
}

function numeric_at(fields, name) { return name in place && looks_numeric(fields[place[name]]) }

# Whatever else such a row holds, as a comment with labels or a scenario called "mean", is just a field.
function is_plainly_headed(text,    fields) {
  split_fields(text, header_delimiter, fields)
  return numeric_at(fields, RATE) && numeric_at(fields, "numtrials") && (!is_aside(text) || holds_words(column_of[1]))
}

# Between commas, a decimal comma or a thousands mark cuts a number in two and pushes the rest along.
# Cells past the last heading are a column of their own only if every fraction is still in its place.
function may_be_pushed_along(fields, columns, first, last,    i) {
  for (i = first; i <= last; i++)
    if ((i == last || columns[i] == RATE || columns[i] == "probability") && !index(fields[i], ".")) return 1
  return 0
}

function take_headed(text, line,    fields, count, others, i) {
  count = split_fields(text, header_delimiter, fields)
  if (!numeric_at(fields, "numtrials") && !numeric_at(fields, "blocksize") && !numeric_at(fields, "threads")) {
    if (leading_fields(text, others) >= 3 && delimiter_of(text) != header_delimiter)
      stop_at(line, "this row does not use the header's separator")
    if (means_counts(fields, count)) end_table(text, line)
    return pass_over(text, line)  # a banner, a total, or a pivot table's longer tail
  }
  if (count < last_place) stop_at(line, "the row is cut short: " count " of " header_last " fields")
  if (fields[header_last + 1] != "" && header_delimiter ~ /[, ]/ &&
      may_be_pushed_along(fields, column_of, header_first, header_last))
    stop_at(line, "the row has more fields than the header: is there a decimal comma, or a pivot table with no gap? " \
      "If not, give the extra column a heading.")
  add_row(line, "header " header_line)
  for (i = 1; i <= count; i++) {
    if (column_of[i] != "") put(row_count, column_of[i], fields[i], heading[i])
    else if (fields[i] != "") ignore_column(heading[i], i)
  }
}

function means_counts(fields, count,    i, found) {
  for (i = 1; i <= count; i++) found[meaning_of(fields[i])] = 1
  return "numtrials" in found && ("blocksize" in found || "threads" in found)
}

# The header of some other table, such as one of times, whose rows must not pass for rates.
function end_table(text, line) {
  within = ""
  take_bare(text, line)
}
