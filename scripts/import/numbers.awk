# Numbers as people and spreadsheets write them.
#
# "1,234" is a thousand and more in one country and one and a bit in another. So the whole file is
# searched first for numbers that can be read only one way, and those decide the rest.

function looks_numeric(field) { return field ~ /^[-+]?[.,]?[0-9][0-9.,' _]*([eE][-+]?[0-9]+)? *[%KkMmGg]?$/ }

function looks_whole(field) {
  return field ~ /^([0-9]+([.,]00?)?|[1-9][0-9]?[0-9]?([.,' _][0-9][0-9][0-9])+|[0-9.]+[eE]\+?[0-9]+) *[KkMmGg]?$/
}

function without_unit(field) {
  sub(/ *[%KkMmGg]$/, "", field)
  sub(/^\+/, "", field)
  return field
}

# The decimal mark that this number shows the file to use, or "".
function mark_shown_by(field) {
  if (field !~ /[.,]/) return ""
  field = without_unit(field)
  if (field ~ /^[1-9][0-9]?[0-9]?[.,][0-9][0-9][0-9]$/) return ""
  if (field ~ /\..*\./) return ","
  if (field ~ /,.*,/) return "."
  return field ~ /,[^.]*$/ ? "," : "."
}

function note_marks(field) { if (looks_numeric(field)) marks_seen[mark_shown_by(field)] = 1 }

function settle_mark() {
  file_mark = ENVIRON["DECIMAL"]
  if (file_mark != "" && file_mark != "." && file_mark != ",") stop_at(0, "DECIMAL must be . or ,")
  if (comma_separated && !("," in marks_seen)) marks_seen["."] = 1
  if (file_mark == "" && ("." in marks_seen) != ("," in marks_seen)) file_mark = "." in marks_seen ? "." : ","
}

# The field with a decimal point and no groups. `whole` says that it must be a whole number.
function plain_number(field, line, what, whole,    text, mark, at, units) {
  if (field ~ /^[0-9]+$/) return field
  if (!looks_numeric(field)) stop_at(line, what " is " (field == "" ? "empty" : quoted(field) ", not a number"))
  text = without_unit(field)
  mark = mark_shown_by(text)
  if (mark == "" && text ~ /[.,]/) {
    if (whole && text !~ /000$/) mark = index(text, ",") ? "." : ","
    else if ((mark = file_mark) == "")
      stop_at(line, quoted(field) " could have a decimal mark or a thousands mark: " \
        (READING == "foreign" ? "add DECIMAL=. or DECIMAL=," : "show one more decimal, or no thousands marks"))
  }
  at = mark == "" ? 0 : index(text, mark)
  units = at ? substr(text, 1, at - 1) : text
  if (units ~ /[.,' _]/) {
    if (units !~ /^-?[1-9][0-9]?[0-9]?([.,' _][0-9][0-9][0-9])+$/) stop_at(line, what " is " quoted(field) ", not a number")
    gsub(/[.,' _]/, "", units)
  }
  text = at ? units "." substr(text, at + 1) : units
  if (text !~ /^-?[0-9]*\.?[0-9]*([eE][-+]?[0-9]+)?$/) stop_at(line, what " is " quoted(field) ", not a number")
  return text
}

# A spreadsheet shows 1048576 as 1.05E+06, and saves what it shows.
function lost_digits(text,    parts) {
  if (split(text, parts, /[eE]/) < 2 || parts[1] ~ /^[0-9](\.0*)?$/) return 0
  sub(/^[0-9]*\.?/, "", parts[1])
  return length(parts[1]) < parts[2] + 0
}

function read_count(field, line, what,    text, value) {
  if (field ~ /^[1-9][0-9]*$/ && length(field) < 20) return field
  text = plain_number(field, line, what, 1)
  if (lost_digits(text))
    stop_at(line, what " is " quoted(field) ", which has lost digits: save that column as whole numbers")
  value = text * 1024 ^ index("KMG", toupper(substr(field, length(field))))
  if (field ~ /%/ || value < 1 || value > 2 ^ 62 || value % 1 != 0)
    stop_at(line, what " is " quoted(field) ", not a positive whole number")
  return sprintf("%.0f", value)
}

function read_real(field, line, what,    value) {
  if (field ~ /[KkMmGg]$/) stop_at(line, what " is " quoted(field) ", and the unit is not clear")
  value = plain_number(field, line, what, 0) + 0
  if (value < 0 || value > 1e30) stop_at(line, what " is " quoted(field) ", which cannot be")
  return value
}

# How far the true value may lie from a plain number that was rounded for printing.
function half_last_digit(text,    parts) {
  split(text, parts, /[eE]/)
  return 0.5 * 10 ^ (parts[2] - (index(parts[1], ".") ? length(parts[1]) - index(parts[1], ".") : 0))
}
