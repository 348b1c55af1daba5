# Says which tables and graphs each cell belongs in. It reads cells.csv twice (pass=survey, then
# pass=place) and the plain loop's cells (pass=beside), prints points for pivot.awk, and lists the
# graphs in curves/graphs.txt as NAME SCRIPT HEADING.

BEGIN {
  graph_list = ENVIRON["VIEW_DIR"] "/curves/graphs.txt"
  backend_name["cuda"] = "CUDA"
  backend_name["openmp"] = "OpenMP"
  print "table,corner,row,heading,rate,marked"
}

# A point of a graph, with a curve for each `curve`.
function plot(graph, script, heading, axis, x, curve, rate) {
  if (!is_listed[graph]++) print graph " " script " " heading > graph_list
  print "curves/" graph, axis, x, curve, rate, get("marked")
}

# The rectangle for a spreadsheet: a row for each setting and size.
function place_in_table(    names, values) {
  names = values = get("setting") == "" ? "" : get("setting") " "
  gsub(/=[^ ]*/, "", names)
  gsub(/[^ ]*=/, "", values)
  print "table-" kernel_id(), names axis, values size, trials, rate, get("marked")
}

function place_in_required_graphs(suffix,    heading) {
  heading = backend_name[backend] " " kernel_label()
  plot(kernel_id() "-vs-numtrials" suffix, "performance-vs-numtrials", heading, "numtrials", trials, size, rate)
  plot(kernel_id() "-vs-" axis suffix, "performance-vs-" axis, heading, axis, size, trials, rate)
}

# A knob's graph is a cut through the kernel's best cell: its trials, and every other knob as it is there.
function place_in_knob_graphs(    count, own, best, k, other, held, is_on_cut, knob) {
  if (trials != best_trials[kernel_id()]) return
  count = split(get("setting"), own, " ")
  split(best_setting[kernel_id()], best, " ")
  for (k = 1; k <= count; k++) {
    held = ""
    is_on_cut = 1
    for (other = 1; other <= count; other++) {
      if (other == k) continue
      held = held " " best[other]
      if (own[other] != best[other]) is_on_cut = 0
    }
    if (!is_on_cut) continue
    split(own[k], knob, "=")
    plot(kernel_id() "-vs-" knob[1], "performance-vs-knob",
      backend_name[backend] " " get("kernel") held timer_label() ", " short_count(trials) " trials", knob[1], knob[2], size, rate)
  }
}

function place_beside_other_kernels(    curve, with_transfers) {
  curve = get("kernel") (get("setting") == "" ? "" : " (best setting)") timer_label()
  if (kernel_count[backend] > 1)
    plot(backend "-kernels", "kernels", backend_name[backend] " kernels", "numtrials", trials, curve, rate)
  if (!kernel_count["cuda"] || !kernel_count["openmp"]) return
  plot("gpu-vs-cpu", "gpu-vs-cpu", "", "numtrials", trials, processor(backend) " " curve, rate)
  with_transfers = get("with_transfers_megatrials_per_second")
  if (with_transfers == "" || worth < best_worth[kernel_id(), get("setting"), trials]) return
  # One kernel is enough to show what the copies cost.
  if (kernel_with_transfers == "") kernel_with_transfers = kernel_id()
  if (kernel_with_transfers == kernel_id())
    plot("gpu-vs-cpu", "gpu-vs-cpu", "", "numtrials", trials, processor(backend) " " get("kernel") " + transfers", with_transfers)
}

{
  backend = get("backend")
  axis = size_name(backend)
  size = get("size")
  trials = get("numtrials")
  rate = get("megatrials_per_second")
  worth = merit(rate, get("marked"))
}

pass == "survey" {
  group = kernel_id() SUBSEP get("setting") SUBSEP trials
  if (!(group in best_worth) || worth > best_worth[group]) best_worth[group] = worth
}

pass == "survey" && get("best_cell") == "yes" {
  kernel_count[backend]++
  best_setting[kernel_id()] = get("setting")
  best_trials[kernel_id()] = trials
}

pass == "place" {
  place_in_table()
  if (get("best_setting") == "yes") {
    place_in_required_graphs("")
    if (is_featured()) place_in_required_graphs("-linear")
    place_beside_other_kernels()
  }
  place_in_knob_graphs()
}

pass == "beside" { place_beside_other_kernels() }
