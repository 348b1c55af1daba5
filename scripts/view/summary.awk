# What a sweep ends with, from cells.csv: the featured kernels' tables, each kernel's best cell, the
# best setting of its knobs, and what the marks mean.

BEGIN {
  WIDE_SPREAD = 0.15 # the report's `wide-spread`
  meaning["neighbour"] = "another process was using the GPU"
  meaning["throttled"] = "the GPU's clock was slowed"
  meaning["failed"] = "the program gave a wrong probability, there or in another cell"
  meaning["wrong"] = "the program reported a failure, printed an impossible figure, or did not print what EXPECT names"
}

# An entry of a table: empty, a value, or a value and its mark.
function rounded(text) {
  if (text == "") return "-"
  return sprintf(has_figures(HEADLINE) && abs(text) < 1000 ? "%.4g" : text + 0 < 100 ? "%.1f" : "%.0f", text + 0) (text ~ /\*$/ ? "*" : "")
}

function print_table(    across, path, line, fields, count, c, rows, text, width) {
  across = get("across")
  width = has_figures(HEADLINE) ? 9 : 7
  if (get("backend") == "") printf "\n%s: %s\n", kernel_label(), title_of(HEADLINE)
  else printf "\n%s %s on the %s, in %s\n", get("backend"), kernel_label(), processor(get("backend")), unit_of(HEADLINE)
  path = VIEW_DIR "/curves/" series_id() "-vs-" get("down") ".csv"
  while ((getline line < path) > 0) {
    count = split(line, fields, ",")
    text = text sprintf("%-18s", rows ? shown(get("down"), fields[1]) : fields[1] (across == "" ? "" : " \\ " unit_of(across)))
    for (c = 2; c <= count; c++) text = text sprintf(" %" width "s", rows ? rounded(fields[c]) : across == "" ? "" : shown(across, fields[c]))
    text = text "\n"
    rows++
  }
  close(path)
  printf "%s", (rows > 50 || count * (width + 1) > 160 ? "The table is too large to show here.\n" : text)
}

function best_line(    name, across) {
  name = sprintf("  %s  %-15s", processor(get("backend")), series_of_row(" "))
  if (get("marked") != "") return name " has no best: all its rows are marked"
  across = get("across")
  return sprintf("%s %9s  at %s %s, %s %s%s%s%s", name, rounded(get(HEADLINE)), get("down"), get(get("down")),
    shown(across, get(across)), unit_of(across), (get("setting") == "" ? "" : ", " get("setting")), timer_label(),
    (get("spread") + 0 > WIDE_SPREAD ? sprintf(" (noisy: its spread is %.0f%%)", 100 * get("spread")) : ""))
}

function print_best_setting(series) {
  printf "Best setting of %s: %s", name[series], setting[series]
  if (series in rival && within_noise(best_value[series], best_spread[series], rival_value[series], rival_spread[series]))
    printf " (%s is within the noise of it)", rival[series]
  print ""
}

{
  series = series_id()
  featured = is_featured()
  if (get("timer") == "printed") has_printed = 1
  if (get("marked") != "" && get(HEADLINE) != "" && !marked_rows[get("marked")]++) reasons[++reason_count] = get("marked")
}

get("best_cell") == "yes" {
  if (featured) print_table()
  listed[++series_count] = series
  name[series] = series_of_row(" ")
  line_of[series] = best_line()
  if (get("marked") == "") setting[series] = get("setting")
  best_value[series] = get(HEADLINE)
  best_spread[series] = get("spread")
}

get("best_setting") == "no" && get("marked") == "" && (!(series in rival) || merit_of_row(HEADLINE) > rival_merit[series]) {
  rival[series] = get("setting")
  rival_merit[series] = merit_of_row(HEADLINE)
  rival_value[series] = get(HEADLINE)
  rival_spread[series] = get("spread")
}

function print_best_of_each(    s) {
  print "\nBest of each kernel, in " unit_of(HEADLINE)
  for (s = 1; s <= series_count; s++) print line_of[listed[s]]
  print ""
  for (s = 1; s <= series_count; s++) if (setting[listed[s]] != "") print_best_setting(listed[s])
  if (has_printed) print "\"As printed\" is the rate that the program itself reports, not one from our timer."
}

END {
  if (SERIES == "kernel") print_best_of_each() # a program's best cell is among its findings
  else print ""
  for (r = 1; r <= reason_count; r++)
    printf "* marks %d row(s) where %s. A marked row is never named as the best.\n",
      marked_rows[reasons[r]], (reasons[r] in meaning ? meaning[reasons[r]] : "the timing was disturbed: " reasons[r])
}
