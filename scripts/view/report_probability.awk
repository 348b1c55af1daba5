# For the report: the probability from the largest cell that has one, with its interval.

END {
  print "probability,low,high,trials"
  if (largest_row == "") exit
  p = field(largest_row, "probability") + 0
  printf "%.12g,%.12g,%.12g,%s\n", p, interval_end(p, most_trials, -1), interval_end(p, most_trials, 1), most_trials
}
