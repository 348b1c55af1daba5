# After columns.awk, loads rows in results.csv's own form. A series is "BACKEND KERNEL", and a size is a block size or a
# thread count. Counts stay strings wherever they are keys: some awks round large numbers there.
#
#   row[series, size, trials]                 the line; of repeats, the fastest, as the course keeps
#   rate[series, size, trials]
#   series_at[1..series_count]
#   size_at[series, 1..size_count[series]]    rising
#   trials_at[series, 1..trials_count[series]]

function add_in_order(list, counts, series, value,    at) {
  if (counts[series] >= 256) {
    print "error: over 256 different sizes are too many for a table or a graph" > "/dev/stderr"
    failed = 1
    exit 1
  }
  for (at = ++counts[series]; at > 1 && list[series, at - 1] + 0 > value + 0; at--)
    list[series, at] = list[series, at - 1]
  list[series, at] = value
}

function load_row(    series, size, trials, speed) {
  series = $column["backend"] " " $column["kernel"]
  size = $column["blocksize"] "" $column["threads"]
  trials = $column["numtrials"] ""
  speed = $column["megatrials_per_second"] + 0
  if (!(series in size_count)) series_at[++series_count] = series
  if (!has_size[series, size]++) add_in_order(size_at, size_count, series, size)
  if (!has_trials[series, trials]++) add_in_order(trials_at, trials_count, series, trials)
  if (!((series, size, trials) in rate) || speed > rate[series, size, trials]) {
    rate[series, size, trials] = speed
    row[series, size, trials] = $0
  }
  if ($column["probability"] != "" && trials + 0 > most_trials + 0) {
    most_trials = trials
    largest_row = $0
  }
}

# The size at which a series is fastest for that many trials, or "".
function best_size(series, trials,    i, size, best) {
  best = ""
  for (i = 1; i <= size_count[series]; i++) {
    size = size_at[series, i]
    if ((series, size, trials) in rate && (best == "" || rate[series, size, trials] > rate[series, best, trials]))
      best = size
  }
  return best
}

function is_cuda(series) { return series ~ /^cuda / }
function size_name(series) { return is_cuda(series) ? "blocksize" : "threads" }

!planned && FNR > 1 { load_row() }
END { if (failed) exit 1 }
