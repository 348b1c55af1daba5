# What a sweep ends with, from cells.csv: the featured kernels' tables, each kernel's best cell, the
# best setting of its knobs, and what the marks mean.

BEGIN {
  meaning["neighbour"] = "another process was using the GPU"
  meaning["throttled"] = "the GPU's clock was slowed"
  meaning["failed"] = "the probability was wrong"
}

# A cell of a table: empty, a rate, or a rate and its mark.
function rounded(text) {
  if (text == "") return "-"
  return sprintf(text + 0 < 100 ? "%.1f" : "%.0f", text + 0) (text ~ /\*$/ ? "*" : "")
}

function print_table(backend,    path, line, cells, count, c, rows) {
  printf "\n%s %s on the %s, in MegaTrials/s\n", backend, kernel_label(), processor(backend)
  path = ENVIRON["VIEW_DIR"] "/curves/" kernel_id() "-vs-" size_name(backend) ".csv"
  while ((getline line < path) > 0) {
    count = split(line, cells, ",")
    printf "%-18s", cells[1] (rows ? "" : " \\ trials")
    for (c = 2; c <= count; c++) printf " %7s", (rows ? rounded(cells[c]) : short_count(cells[c]))
    print ""
    rows++
  }
  close(path)
}

function best_line(backend,    name) {
  name = sprintf("  %s  %-15s", processor(backend), backend " " get("kernel"))
  if (get("marked") != "") return name " has no best: all its rows are marked"
  return sprintf("%s %9s  at %s %s, %s trials%s%s", name, rounded(rate), size_name(backend), get("size"),
    short_count(get("numtrials")), (get("setting") == "" ? "" : ", " get("setting")), timer_label())
}

function print_best_setting(kernel) {
  printf "Best setting of %s: %s", name[kernel], setting[kernel]
  if (kernel in rival && within_noise(best_rate[kernel], best_spread[kernel], rival_rate[kernel], rival_spread[kernel]))
    printf " (%s is within the noise of it)", rival[kernel]
  print ""
}

{
  kernel = kernel_id()
  rate = get("megatrials_per_second") + 0
  featured = is_featured()
  if (get("timer") == "printed") has_printed = 1
  if (get("marked") != "" && !marked_rows[get("marked")]++) reasons[++reason_count] = get("marked")
}

get("best_cell") == "yes" {
  if (featured) print_table(get("backend"))
  kernels[++kernel_count] = kernel
  name[kernel] = get("backend") " " get("kernel")
  line_of[kernel] = best_line(get("backend"))
  if (get("marked") == "") setting[kernel] = get("setting")
  best_rate[kernel] = rate
  best_spread[kernel] = get("spread")
}

get("best_setting") == "no" && get("marked") == "" && rate > rival_rate[kernel] {
  rival[kernel] = get("setting")
  rival_rate[kernel] = rate
  rival_spread[kernel] = get("spread")
}

END {
  print "\nBest of each kernel, in MegaTrials/s"
  for (k = 1; k <= kernel_count; k++) print line_of[kernels[k]]
  print ""
  for (k = 1; k <= kernel_count; k++) if (setting[kernels[k]] != "") print_best_setting(kernels[k])
  if (has_printed) print "\"As printed\" is the rate that the program itself reports, not one from our timer."
  for (r = 1; r <= reason_count; r++)
    printf "* marks %d row(s) where %s. A marked row is never named as the best.\n",
      marked_rows[reasons[r]], (reasons[r] in meaning ? meaning[reasons[r]] : "the timing was disturbed: " reasons[r])
}
