# Sorts lines into headers, rows and banners. A row is field[row, column], still as it was written:
# only the end of the file settles the decimal mark, and whether probabilities are in percent.

BEGIN { READING = ENVIRON["READING"] }  # foreign or saved

function add_row(line, table) {
  row_count++
  line_of[row_count] = line
  table_of[row_count] = table
}

function put(r, name, text, label,    digits) {
  field[r, name] = text
  if (text ~ /[.,]/ && !holds_words(name)) note_marks(text)
  if (name == RATE) scale_of[r] = label == "" || label == RATE ? 1 : rate_scale(label)
  if (name != "probability") return
  digits = text
  sub(/,/, ".", digits)
  if (tolower(label) ~ /%|percent|pct/ || (text !~ /%/ && digits + 0 > 1)) in_percent[table_of[r]] = 1
}

function rate_of(r) {
  if (field[r, RATE] ~ /%/) stop_at(line_of[r], "MegaTrials/s cannot be " quoted(field[r, RATE]))
  return read_real(field[r, RATE], line_of[r], "MegaTrials/s") * scale_of[r]
}

function probability_scale(r) { return field[r, "probability"] ~ /%/ || in_percent[table_of[r]] ? 0.01 : 1 }

# A comment, or a spreadsheet's row of totals. #REF! and the like are damaged fields, not comments.
function is_aside(text) {
  if (text ~ /^[ \t]*#/) return text !~ /^[ \t]*#([A-Z\/0]+[!?]|N\/A|##)[,;\t]/
  return tolower(text) ~ /^[ \t",;|]*(grand |sub)?(totals?|sum|average|mean|max|min|best)[":]*[ ,;\t|]/
}

function take_line(text, line, below) {
  if (text ~ /^[- \t,;|":=+]*$/) return
  # Labels may stand in fields of their own, each before its number.
  if (text ~ /^([A-Za-z][^,;\t]*[,;\t] *[0-9][0-9.%]*([,;\t]+|$))+$/ && text ~ /[0-9][%,;\t]+[A-Za-z]/) {
    gsub(/[,;\t] *[0-9]/, "=&", text)
    gsub(/=[,;\t]/, "=", text)
  }
  if (within == "headed" && is_plainly_headed(text) && (line == line_of[row_count] + 1 || !take_grid_top(text, line, below)))
    return take_headed(text, line)
  if (line == grid_line || take_header(text, line) || take_grid_top(text, line, below) || take_labelled(text, line)) return
  if (is_aside(text)) pass_over(text, line)
  else if (within == "headed") take_headed(text, line)
  else if (within == "grid") take_grid_row(text, line)
  else take_bare(text, line)
}

# The last line of the record that starts at line n: a quoted field may hold line breaks. A quote that
# is not closed at the end of a field is only a stray one.
function record_end(n,    last, open) {
  open = text_at[n]
  gsub(/"[^"]*"/, "", open)
  if (open !~ /(^|[,;\t|]) *"/) return n
  for (last = n + 1; last <= line_count && !has_odd_quotes(text_at[last]); ) last++
  return last <= line_count && text_at[last] ~ /^([^"]|"")*" *([,;\t|]|$)/ ? last : n
}

function take_lines(    n, last, text, line) {
  for (n = 1; n <= line_count; n++) {
    text = text_at[n]
    line = number_at[n]
    for (last = index(text, "\"") ? record_end(n) : n; n < last; ) {
      text = text " " text_at[++n]
      mention("lines that continue a quoted field", number_at[n])
      if (length(text) > 20000) stop_at(line, "a quoted field is over 20,000 characters long")
    }
    take_line(text, line, text_at[n + 1])
  }
}

length($0) > 20000 { stop_at(NR, "the line is over 20,000 characters long") }

/[^- \t,;|:=+]/ {
  text_at[++line_count] = cleaned($0)
  number_at[line_count] = NR
}

END {
  if (stopped) exit 1
  take_lines()
  drop_gathered()
  if (grid_count && !row_count) read_grid()
  else for (g = 1; g <= grid_height; g++) mention("passed over the lines of a pivot table", grid_line_at[g])
  settle_mark()
  if (first_bare_row) name_bare_columns()
}
