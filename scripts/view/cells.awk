# kernels.csv, then a results.csv twice (pass=survey, then pass=keep): prints cells.csv, which is what every table, graph and report
# reads. Each line starts with four numbers to sort it by. It has the run's columns, less the knobs,
# and these:
#
#   source        built-in, kernels or program
#   setting       the row's knobs, as "UNROLL=2 LAYOUT=rows"
#   down, across  the names of its two axes
#   marked        why it cannot be trusted, if it cannot
#   best_setting  yes on every row of the setting that has the series' best cell
#   best_cell     yes on that cell

BEGIN {
  split("series axis measure status extra", roles, " ")
  for (r = 1; r in roles; r++) for (i = 1; i <= count_of[roles[r]]; i++) carried[++carried_count] = named[roles[r], i]
}

# The user's programs come first, then the GPU's kernels, then the CPU's: the first is the subject.
function list_series(kind) {
  source[series_id()] = kind
  series_place[series_id()] = 2e6 * (kind != "program") + 1e6 * (get("backend") != "cuda") + ++series_count
}

# Words stay in the order they came.
function place_on(axis,    value) {
  value = get(axis)
  if (is_number(value)) return value
  if (!((axis, value) in word_place)) word_place[axis, value] = ++word_count
  return word_place[axis, value]
}

function keep_row(cell, series, setting,    c, value) {
  if (!(setting in setting_place)) setting_place[setting] = ++setting_count
  series_of[cell] = series
  setting_of[cell] = setting
  line[cell] = series_place[series] "," setting_place[setting] "," place_on(axis_of_row(1)) "," place_on(axis_of_row(2))
  for (c = 1; c <= carried_count; c++) {
    value = get(carried[c])
    line[cell] = line[cell] "," (value != "" && about[carried[c], "role"] == "measure" ? sprintf("%.15g", value) : value)
  }
  line[cell] = line[cell] "," source[series] "," setting "," axis_of_row(1) "," axis_of_row(2) "," mark
}

FILENAME == ARGV[1] {
  list_series(get("source"))
  next
}

# A wrong program's small cells may pass by chance, so one wrong answer marks all of its setting's rows.
pass == "survey" {
  if (is_unsound("check")) wrong[series_id(), setting_of_row()] = get("check")
  next
}

{
  series = series_id()
  mark = (series, setting_of_row()) in wrong ? wrong[series, setting_of_row()] : mark_of_row()
  if (!(series in source)) list_series(SERIES == "program" ? "program" : "built-in")
  cell = series SUBSEP setting_of_row() SUBSEP get(axis_of_row(1)) SUBSEP get(axis_of_row(2))
  worth = merit(HEADLINE, get(HEADLINE), mark)
  # Of repeats the best stands, as the course has it.
  if (cell in worth_of && worth <= worth_of[cell]) next
  worth_of[cell] = worth
  keep_row(cell, series, setting_of_row())
  if (!(series in best) || worth > worth_of[best[series]]) best[series] = cell
}

function yes_or_no(holds) { return holds ? "yes" : "no" }

END {
  printf "0,0,0,0"
  for (c = 1; c <= carried_count; c++) printf ",%s", carried[c]
  print ",source,setting,down,across,marked,best_setting,best_cell"
  for (cell in line) {
    leader = best[series_of[cell]]
    print line[cell], yes_or_no(setting_of[cell] == setting_of[leader]), yes_or_no(cell == leader)
  }
}
