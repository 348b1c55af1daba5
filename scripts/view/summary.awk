# What a sweep ends with: the table for classic, each kernel's best cell, and the probability.

function processor(series) { return is_cuda(series) ? "GPU" : "CPU" }
function rounded(speed) { return sprintf(speed < 100 ? "%.1f" : "%.0f", speed) }

function print_table(series,    s, t, cell) {
  printf "\n%s on the %s, in MegaTrials/s\n", series, processor(series)
  printf "%-18s", size_name(series) " \\ trials"
  for (t = 1; t <= trials_count[series]; t++) printf " %7s", short_count(trials_at[series, t])
  print ""
  for (s = 1; s <= size_count[series]; s++) {
    printf "%-18s", size_at[series, s]
    for (t = 1; t <= trials_count[series]; t++) {
      cell = series SUBSEP size_at[series, s] SUBSEP trials_at[series, t]
      printf " %7s", (cell in rate ? rounded(rate[cell]) : "-")
    }
    print ""
  }
}

function print_best(series,    t, trials, size, best, where) {
  for (t = 1; t <= trials_count[series]; t++) {
    trials = trials_at[series, t]
    size = best_size(series, trials)
    if (rate[series, size, trials] <= best) continue
    best = rate[series, size, trials]
    where = size_name(series) " " size ", " short_count(trials) " trials"
  }
  printf "  %s  %-15s %9s  at %s\n", processor(series), series, rounded(best), where
}

END {
  for (i = 1; i <= series_count; i++) if (series_at[i] ~ / classic$/) print_table(series_at[i])
  print "\nBest of each kernel, in MegaTrials/s"
  for (i = 1; i <= series_count; i++) print_best(series_at[i])
  print ""
  if (largest_row != "") print_probability(field(largest_row, "probability") + 0, most_trials)
}
