# A grid of rates, with the trials along one side and the sizes along the other. In a file that has
# rows as well it is their pivot table, and is passed over.

function rough_count(text,    digits) {
  digits = text
  if (digits !~ /[eE]/) gsub(/[.,]00?$|[^0-9]/, "", digits)
  return digits * 1024 ^ index("KMG", toupper(substr(text, length(text))))
}

function step_after(fields, i) { return rough_count(fields[i + 1]) - rough_count(fields[i]) }

# Words that name no axis may as well begin a title, or a damaged row of the table above.
function may_be_corner(corner) {
  return corner !~ /[^ 0]/ || tolower(corner) ~ /trial|block|thread|size|label|perf|rate|numt/
}

# Gives 1 if `text` is a grid's top: a corner, if any, then counts in order, over a line that has a
# count under the corner. top[i] is the count over field i of the lines below, and side their count's i.
function take_grid_top(text, line, below,    fields, count, first, last, corner, under, shift, i) {
  if (row_count && line == line_of[row_count] + 1) return 0
  count = split_line(text, fields)
  for (first = 1; first <= count && (!looks_numeric(fields[first]) || (first == 1 && fields[1] == "0")); first++) corner = corner " " fields[first]
  if (!may_be_corner(corner)) return 0
  for (last = first; looks_whole(fields[last]) && looks_whole(fields[last + 1]); last++)
    if (step_after(fields, last) * step_after(fields, first) <= 0) return 0
  if (last == first || looks_numeric(fields[last + 1])) return 0

  # Spaces keep no empty field, and may split a corner into several.
  i = split_line(below, under)
  shift = first == 1 || delimiter_of(text) == " " ? 2 - first : 0
  if (!looks_whole(under[first + shift - 1]) || (shift && i != count + shift)) return 0

  within = "grid"
  if (grid_count++) return second_grid_line = line
  grid_corner = corner
  grid_line = line
  grid_delimiter = delimiter_of(below)
  side = first + shift - 1
  top_last = last + shift
  for (i = first; i <= count; i++) top[i + shift] = fields[i]
  keep_grid_line(text, line)
  return 1
}

# A second grid is passed over if its rows are the first's, as in a pivot table's copy.
function keep_grid_line(text, line,    g, is_copy) {
  if (second_grid_line) {
    sub(/[,;\t ]*$/, "", text)
    for (g = 1; g <= grid_height; g++) is_copy += index(grid_text[g], text) == 1
    if (!is_copy) has_other_grid = 1
    return mention("passed over the lines of a second grid", line)
  }
  grid_text[++grid_height] = text
  grid_line_at[grid_height] = line
}

function take_grid_row(text, line,    fields) {
  if (leading_fields(text, fields) && (delimiter_of(text) != " " || looks_numeric(fields[1]))) keep_grid_line(text, line)
  else pass_over(text, line)
}

function give_up_grid(cause) {
  stop_at(grid_line, "this is a grid, and " cause ". Name its left side and then its top, " \
    "as in FIELDS=blocksize,trials or FIELDS=trials,threads")
}

# Fills names[1] with the column that the side holds, and names[2] with the top's.
function guess_axes(names,    r, trials, size) {
  for (r = 1; r <= row_count; r++) {
    widen(1, read_count(grid_side[r], line_of[r], "the row's first field") + 0)
    widen(2, read_count(grid_top[r], grid_line, "a field of the top row") + 0)
  }
  if ((trials = trials_axis(1, 2)) == "") give_up_grid("it is not clear which side holds the trials")
  names[trials] = "numtrials"
  size = 3 - trials
  if (tolower(grid_corner) ~ /block/) names[size] = "blocksize"
  else if (least[size] <= 2 && greatest[size] <= 64) names[size] = "threads"
  else if (least[size] >= 8 && tolower(grid_corner) !~ /thread|numt/) names[size] = "blocksize"
  else give_up_grid("its sizes could be block sizes or thread counts")
}

function add_grid_fields(text, line,    fields, count, i) {
  count = split_fields(text, grid_delimiter, fields)
  if (fields[top_last + 1] != "" && top[top_last + 1] == "")
    stop_at(line, "the row has more fields than the grid's top: is there a decimal comma?")
  if (count < top_last) {
    if (grid_delimiter == " ") stop_at(line, "the row is cut short: " count " of " top_last " fields")
    mention("lines that end before the grid does", line)
  }
  for (i = 1; i <= count; i++) {
    if (fields[i] == "" || i == side) continue
    if (i < side || i > top_last) {
      ignore_column(top[i], i)
      continue
    }
    add_row(line, "grid")
    put(row_count, RATE, fields[i], "")
    grid_side[row_count] = fields[side]
    grid_top[row_count] = top[i]
  }
}

function read_grid(    names, g, r) {
  if (has_other_grid) stop_at(second_grid_line, "a second grid begins: keep only the one of MegaTrials/s")
  if (ENVIRON["FIELDS"] != "" && read_fields_variable(names) != 2) give_up_grid("FIELDS does not suit one")
  if (grid_delimiter == ",") comma_separated = 1
  for (g = 2; g <= grid_height; g++) add_grid_fields(grid_text[g], grid_line_at[g])
  settle_mark()
  if (ENVIRON["FIELDS"] == "") guess_axes(names)
  for (r = 1; r <= row_count; r++) {
    put(r, names[1], grid_side[r], "")
    put(r, names[2], grid_top[r], "")
    if (rate_scale(grid_corner)) scale_of[r] = rate_scale(grid_corner)
  }
  mention("read as a grid of rates", names[1] " down the side and " names[2] " along the top")
}
