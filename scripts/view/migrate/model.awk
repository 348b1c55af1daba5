# Format 1's model.csv, from cells.csv: the time of each cell of `classic`, predicted from limits.csv.

function load_limits(path,    line, fields) {
  while ((getline line < path) > 0) {
    split(line, fields, ",")
    if (fields[1] == "dispatch_blocks_per_second") dispatch[fields[2] + 0] = fields[3] + 0
    else limit[fields[1]] = fields[3] + 0
  }
  return limit["read_bytes_per_second"] > 0 && limit["copy_bytes_per_second"] > 0 && dispatch[1024] > 0
}

# Dispatch goes by whole warps, so the next size up that was measured stands for this one.
function dispatch_rate(size) {
  while (!(size in dispatch)) size++
  return dispatch[size]
}

function predict(size, trials, rate,    threads_at_once, launch, slowest, predicted, measured) {
  threads_at_once = limit["resident_threads"] * get("occupancy") * get("lane_use")
  if (threads_at_once <= 0 || size + 0 > 1024 || rate <= 0) return

  launch = limit["one_load_launch_seconds"]
  slowest = slowest_need(size, trials, threads_at_once, dispatch_rate(size + 0), fact["classic_bytes_per_trial"], limit, need)
  predicted = launch + need[slowest]
  measured = trials / rate / 1e6
  printf "%s,%s,%s,%.4g,%.4g,%.4f,%.4g,%.4g,%.4g,%.4g\n", size, trials,
    (launch > need[slowest] ? "launch" : slowest), predicted, measured, predicted / measured - 1,
    launch, need["dispatch"], need["occupancy"], need["memory"]
}

BEGIN {
  print "blocksize,numtrials,limit,predicted_seconds,measured_seconds,error," \
    "launch_seconds,dispatch_seconds,occupancy_seconds,memory_seconds"
  if (!load_limits(VIEW_DIR "/limits.csv") || fact["classic_bytes_per_trial"] == "") exit
}

series_id() == "cuda-classic" { predict(get("blocksize"), get("numtrials"), get("megatrials_per_second") + 0) }
