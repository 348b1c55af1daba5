# Says which tables and graphs each cell belongs in, as points for pivot.awk. It reads cells.csv twice
# (pass=survey, then pass=place) and the plain loop's cells (pass=beside).

BEGIN { print points_header() }

# The current row's point in a graph.
function plot(graph, script, heading, x_column, x, key_column, curve, measure, value) {
  list_graph(graph, script, heading, x_column, key_column, measure)
  print point("curves/" graph, x_column, x, curve, measure, value, get("marked"))
}

# The headline's files go under the series' name alone.
function stem_for(measure) { return series_id() (measure == HEADLINE ? "" : "-" measure) }

# With one axis, a table's only column is headed by its measure.
function heading_in(axis, measure) { return axis == "" ? label_of(measure) : get(axis) }

# The rectangle for a spreadsheet: a row for each setting and each value of the first axis.
function place_in_table(measure,    names, values) {
  names = values = get("setting") == "" ? "" : get("setting") " "
  gsub(/=[^ ]*/, "", names)
  gsub(/[^ ]*=/, "", values)
  print point("table-" stem_for(measure), names down, values get(down), heading_in(across, measure), measure, get(measure), get("marked"))
}

# The required graphs have scripts of their own, which students like to change.
function script_for(measure, axis,    path, line) {
  if (measure != HEADLINE || about[axis, "label"] == "") return "measure"
  if (!(axis in has_script)) has_script[axis] = (getline line < (path = "plots/performance-vs-" axis ".gp")) > 0
  return has_script[axis] ? "performance-vs-" axis : "measure"
}

function place_against(x, key, measure, suffix) {
  if (x != "") plot(stem_for(measure) "-vs-" x suffix, script_for(measure, x), backend_title(get("backend")) kernel_label(),
    x, get(x), key, heading_in(key, measure), measure, get(measure))
}

function place_in_both_graphs(measure, suffix) {
  place_against(across, down, measure, suffix)
  place_against(down, across, measure, suffix)
}

# A knob's graph is a cut through the series' best cell: the second axis and every other knob as there.
function place_in_knob_graphs(    count, own, best, k, other, held, is_on_cut, knob) {
  if (get(across) != best_across[series_id()]) return
  count = split(get("setting"), own, " ")
  split(best_setting[series_id()], best, " ")
  for (k = 1; k <= count; k++) {
    held = ""
    is_on_cut = 1
    for (other = 1; other <= count; other++) {
      if (other == k) continue
      held = held " " shown_setting(best[other])
      if (own[other] != best[other]) is_on_cut = 0
    }
    if (!is_on_cut) continue
    split(own[k], knob, "=")
    held = held timer_label() ", " (about[across, "unit"] == "" ? across "=" shown(across, get(across)) : shown(across, get(across)) " " unit_of(across))
    plot(series_id() "-vs-" knob[1], "performance-vs-knob", backend_title(get("backend")) name_of_series() held,
      knob[1], knob[2], down, get(down), HEADLINE, get(HEADLINE))
  }
}

{
  down = get("down")
  across = get("across")
}

pass == "survey" && get("best_cell") == "yes" {
  best_setting[series_id()] = get("setting")
  best_across[series_id()] = get(across)
}

pass == "place" && get(HEADLINE) != "" {
  for (m = 1; m <= count_of["measure"]; m++) {
    if (get(named["measure", m]) == "") continue
    place_in_table(named["measure", m])
    if (get("best_setting") == "yes") place_in_both_graphs(named["measure", m], "")
  }
  if (get("best_setting") == "yes" && is_featured()) place_in_both_graphs(HEADLINE, "-linear")
  place_in_knob_graphs()
}
