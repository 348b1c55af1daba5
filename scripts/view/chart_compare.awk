# The series `wanted` from two runs: a pair of curves for each size that both have.

function add_run(series, size, name,    t, trials) {
  for (t = 1; t <= trials_count[series]; t++) {
    trials = trials_at[series, t]
    if ((series, size, trials) in rate) add_point(size_name(series) " " size ", " name, trials, short_count(trials), rate[series, size, trials])
  }
}

END {
  for (s = 1; s <= size_count[wanted]; s++) {
    size = size_at[wanted, s]
    if (!has_size[wanted "+", size]) continue
    add_run(wanted, size, first)
    add_run(wanted "+", size, second)
  }
  print_chart()
}
