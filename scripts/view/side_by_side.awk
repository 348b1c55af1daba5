# Follows points.awk with the Monte Carlo study's own graphs: a processor's kernels side by side, the
# GPU against the CPU, and energy.

function plot_beside(graph, script, heading, curve, value) {
  plot(graph, script, heading, across, get(across), "", curve, HEADLINE, value)
}

function curve_of_kernel() { return get("kernel") (get("setting") == "" ? "" : " (best setting)") timer_label() }

function place_with_copies(column_name, copies) {
  if (get(column_name) != "") plot_beside("gpu-vs-cpu", "gpu-vs-cpu", "", "GPU " get("kernel") " + " copies, get(column_name))
}

function place_beside_other_kernels(    backend) {
  backend = get("backend")
  if (kernel_count[backend] > 1) plot_beside(backend "-kernels", "kernels", backend_title(backend) "kernels", curve_of_kernel(), get(HEADLINE))
  if (!kernel_count["cuda"] || !kernel_count["openmp"]) return
  plot_beside("gpu-vs-cpu", "gpu-vs-cpu", "", processor(backend) " " curve_of_kernel(), get(HEADLINE))
  if (get("with_transfers_megatrials_per_second") == "" || merit_of_row(HEADLINE) < best_merit[group]) return
  # One kernel is enough to show what the copies cost.
  if (kernel_with_transfers == "") kernel_with_transfers = series_id()
  if (kernel_with_transfers != series_id()) return
  place_with_copies("with_transfers_megatrials_per_second", "transfers")
  place_with_copies("with_pinned_transfers_megatrials_per_second", "pinned transfers")
}

function place_in_energy_graph(graph, measure) {
  plot(graph, "energy", label_of(measure) " at " shown(across, get(across)) " " unit_of(across), down, get(down), "",
    curve_of_kernel(), measure, get(measure))
}

# Those are our columns only in a row of ours. A user's own measure may be called watts.
function has_energy() { return get("backend") == "cuda" && get("watts") != "" }

{ group = series_id() SUBSEP get("setting") SUBSEP get(across) }

pass == "survey" {
  if (!(group in best_merit) || merit_of_row(HEADLINE) > best_merit[group]) best_merit[group] = merit_of_row(HEADLINE)
  kernel_count[get("backend")] += get("best_cell") == "yes"
  if (has_energy() && get(across) + 0 > most_with_energy) most_with_energy = get(across) + 0
}

pass == "beside" || (pass == "place" && get("best_setting") == "yes") { place_beside_other_kernels() }

pass == "place" && get("best_setting") == "yes" && has_energy() && get(across) + 0 == most_with_energy {
  place_in_energy_graph("cuda-energy", "nanojoules_per_trial")
  place_in_energy_graph("cuda-power", "watts")
}
