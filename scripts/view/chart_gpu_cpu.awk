# The GPU against the CPU, each kernel at its best block size or thread count.

function add_best(series, curve, name,    t, trials, speed) {
  for (t = 1; t <= trials_count[series]; t++) {
    trials = trials_at[series, t]
    speed = field(row[series, best_size(series, trials), trials], name)
    if (speed != "") add_point(curve, trials, short_count(trials), speed)
  }
}

END {
  for (i = 1; i <= series_count; i++) has_side[is_cuda(series_at[i])] = 1
  if (!has_side[0] || !has_side[1]) exit
  split("classic tuned fused", kernels, " ")
  for (k = 1; k <= 3; k++) add_best("cuda " kernels[k], "GPU " kernels[k], "megatrials_per_second")
  add_best("cuda classic", "GPU classic + transfers", "with_transfers_megatrials_per_second")
  for (k = 1; k <= 3; k++) add_best("openmp " kernels[k], "CPU " kernels[k], "megatrials_per_second")
  print_chart()
}
