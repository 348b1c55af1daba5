# Format 1's model.csv, from cells.csv: the time of each cell of `classic`, predicted from limits.csv.
# Nothing is fitted: of the sweep it takes only the sizes and the occupancy that CUDA calculates.
#
#   time = a launch that makes one load + the slowest of dispatch, occupancy and memory

function load_limits(path,    line, cells) {
  while ((getline line < path) > 0) {
    split(line, cells, ",")
    if (cells[1] == "dispatch_blocks_per_second") dispatch[cells[2] + 0] = cells[3] + 0
    else limit[cells[1]] = cells[3] + 0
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
  need["dispatch"] = int((trials + size - 1) / size) / dispatch_rate(size + 0)
  # Each thread holds its place for at least one trip to memory, and the launch has paid for the first.
  need["occupancy"] = int((trials - 1) / threads_at_once) * limit["memory_latency_seconds"]
  # The flag written and as many bytes read go at the rate of a copy; the rest is plain reading.
  need["memory"] = trials * (8 / limit["copy_bytes_per_second"] + \
    (fact["classic_bytes_per_trial"] - 8) / limit["read_bytes_per_second"])

  slowest = "memory"
  if (need["dispatch"] > need[slowest]) slowest = "dispatch"
  if (need["occupancy"] > need[slowest]) slowest = "occupancy"
  predicted = launch + need[slowest]
  measured = trials / rate / 1e6
  printf "%s,%s,%s,%.4g,%.4g,%.4f,%.4g,%.4g,%.4g,%.4g\n", size, trials,
    (launch > need[slowest] ? "launch" : slowest), predicted, measured, predicted / measured - 1,
    launch, need["dispatch"], need["occupancy"], need["memory"]
}

BEGIN {
  print "blocksize,numtrials,limit,predicted_seconds,measured_seconds,error," \
    "launch_seconds,dispatch_seconds,occupancy_seconds,memory_seconds"
  read_facts(ENVIRON["VIEW_DIR"] "/machine.txt", fact)
  if (!load_limits(ENVIRON["VIEW_DIR"] "/limits.csv") || fact["classic_bytes_per_trial"] == "") exit
}

kernel_id() == "cuda-classic" { predict(get("size"), get("numtrials"), get("megatrials_per_second") + 0) }
