# Follows points.awk with the Monte Carlo study's own graphs: a processor's kernels side by side, and
# the GPU against the CPU.

function plot_beside(graph, script, heading, curve, value) {
  plot(graph, script, heading, across, get(across), "", curve, HEADLINE, value)
}

function place_beside_other_kernels(    backend, curve, with_transfers) {
  backend = get("backend")
  curve = get("kernel") (get("setting") == "" ? "" : " (best setting)") timer_label()
  if (kernel_count[backend] > 1) plot_beside(backend "-kernels", "kernels", backend_title(backend) " kernels", curve, get(HEADLINE))
  if (!kernel_count["cuda"] || !kernel_count["openmp"]) return
  plot_beside("gpu-vs-cpu", "gpu-vs-cpu", "", processor(backend) " " curve, get(HEADLINE))
  with_transfers = get("with_transfers_megatrials_per_second")
  if (with_transfers == "" || merit_of_row(HEADLINE) < best_merit[group]) return
  # One kernel is enough to show what the copies cost.
  if (kernel_with_transfers == "") kernel_with_transfers = series_id()
  if (kernel_with_transfers == series_id())
    plot_beside("gpu-vs-cpu", "gpu-vs-cpu", "", processor(backend) " " get("kernel") " + transfers", with_transfers)
}

{ group = series_id() SUBSEP get("setting") SUBSEP get(across) }

pass == "survey" {
  if (!(group in best_merit) || merit_of_row(HEADLINE) > best_merit[group]) best_merit[group] = merit_of_row(HEADLINE)
  kernel_count[get("backend")] += get("best_cell") == "yes"
}

pass == "beside" || (pass == "place" && get("best_setting") == "yes") { place_beside_other_kernels() }
