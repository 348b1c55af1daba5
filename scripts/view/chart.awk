# Collects curves and prints them as plots/curves.gp reads them: a header of the curves' names, then
# a row for each x with its tick label and every curve's y, or ? where there is none.

# The key lists curves in the order they are first named.
function add_curve(curve) { if (!is_curve[curve]++) curve_at[++curve_count] = curve }

function add_point(curve, x, label, y) {
  add_curve(curve)
  if (!(x in x_label)) add_in_order(x_at, x_count, "x", x)
  x_label[x] = label
  y_of[curve, x] = y
}

function print_chart(    c, i, x, label, span, last_labelled) {
  if (!curve_count) return
  printf "x label"
  for (c = 1; c <= curve_count; c++) printf " \"%s\"", curve_at[c]
  print ""
  span = log(x_at["x", x_count["x"]] / x_at["x", 1])
  for (i = 1; i <= x_count["x"]; i++) {
    x = x_at["x", i]
    # A label too near the last would run into it.
    label = i == 1 || log(x / last_labelled) >= span * 0.012 * (length(x_label[x]) + 1) ? x_label[x] : ""
    if (label != "") last_labelled = x
    printf "%s \"%s\"", x, label
    for (c = 1; c <= curve_count; c++) printf " %s", ((curve_at[c], x) in y_of ? sprintf("%.9g", y_of[curve_at[c], x]) : "?")
    print ""
  }
}
