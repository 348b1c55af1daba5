# model.csv, from limits.csv and cells.csv: the predicted time of each cell of `classic`. Nothing is fitted:
# of the sweep it takes only the sizes, and the occupancy that CUDA calculates for each block size.
#
#   time = a launch that makes one load + the slowest of dispatch, occupancy and memory

# Dispatch goes by whole warps, so the next size up that was measured stands for this one.
function dispatch_rate(size) {
  while (!(size in dispatch)) size++
  return dispatch[size]
}

function predict(size, trials, rate,    threads_at_once, launch, need, slowest, predicted, measured) {
  threads_at_once = limit["resident_threads"] * get("occupancy") * get("lane_use")
  if (threads_at_once <= 0 || size + 0 > 1024 || rate <= 0 || fact["classic_bytes_per_trial"] == "") return
  if (limit["read_bytes_per_second"] <= 0 || limit["copy_bytes_per_second"] <= 0 || dispatch[1024] <= 0) return

  launch = limit["one_load_launch_seconds"]
  need["dispatch"] = int((trials + size - 1) / size) / dispatch_rate(size + 0)
  # Each thread holds its place for at least one trip to memory. The launch has paid for the first.
  need["occupancy"] = int((trials - 1) / threads_at_once) * limit["memory_latency_seconds"]
  # The flag written and as many bytes read go at the rate of a copy. The rest is plain reading.
  need["memory"] = trials * (8 / limit["copy_bytes_per_second"] + (fact["classic_bytes_per_trial"] - 8) / limit["read_bytes_per_second"])

  slowest = need["dispatch"] > need["memory"] ? "dispatch" : "memory"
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
}

get("name") == "dispatch_blocks_per_second" { dispatch[get("blocksize")] = get("value") + 0 }
get("name") != "" { limit[get("name")] = get("value") + 0 }

series_id() == "cuda-classic" && get("marked") == "" { predict(get("blocksize"), get("numtrials"), get("megatrials_per_second") + 0) }
