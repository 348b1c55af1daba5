# The ratio of each cell that two runs share. The second run's series end in "+".

# Our first-launch rate is the one to set against the course's own program.
function course_rate(line) {
  return field(line, field(line, "origin") == "imported" ? "megatrials_per_second" : "first_launch_megatrials_per_second")
}

function remark(a, b, ratio,    noise) {
  if (field(a, "origin") != field(b, "origin") && is_cuda(series) && course_rate(a) > 0 && course_rate(b) > 0)
    return sprintf("%.3g by first launch", course_rate(b) / course_rate(a))
  if (field(a, "spread") == "" || field(b, "spread") == "") return "noise unknown"
  noise = field(a, "spread") + field(b, "spread")
  return (ratio > 1 ? ratio : 1 / ratio) - 1 <= (noise > LEAST_NOISE ? noise : LEAST_NOISE) ? "within the noise" : ""
}

function print_cell(size, trials,    a, b) {
  a = series SUBSEP size SUBSEP trials
  b = series "+" SUBSEP size SUBSEP trials
  if (!(a in rate) || !(b in rate)) return
  if (!shared++) {
    print "MegaTrials/s of A = " first " and B = " second
    printf "%-15s %-15s %8s %12s %12s %8s\n", "kernel", "size", "trials", "A", "B", "B / A"
  }
  printf "%-15s %-15s %8s %12.2f %12.2f %8.3f  %s\n", series, size_name(series) " " size, short_count(trials),
    rate[a], rate[b], rate[b] / rate[a], remark(row[a], row[b], rate[b] / rate[a])
}

END {
  LEAST_NOISE = 0.01  # samples taken back to back agree better than two runs do
  for (i = 1; i <= series_count; i++) {
    series = series_at[i]
    for (s = 1; s <= size_count[series]; s++)
      for (t = 1; t <= trials_count[series]; t++) print_cell(size_at[series, s], trials_at[series, t])
  }
  if (shared) exit
  print "error: " first " and " second " have no cell in common" > "/dev/stderr"
  exit 1
}
