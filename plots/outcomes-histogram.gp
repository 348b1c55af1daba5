# The range of outcomes, with the hits marked.
load "plots/outcomes.gp"
data = opened("outcomes-histogram")
kind = column_named("kind")
from = column_named("low")
to = column_named("high")
trials = column_named("trials")
hits = column_named("hits")

stats data every ::1 using trials nooutput
total = STATS_sum
share_of(text) = 100 * count_of(or_else(system(rows_of(data)." | grep -w ".text.sprintf(" | cut -d , -f %d", trials)), "0")) / total
set xlabel outcome.sprintf("\nNot shown: %.3g%% to the left, %.3g%% to the right, %.3g%% with no value", \
  share_of("below"), share_of("above"), share_of("none"))
set ylabel "Share of all trials (%)"

bins = "< ".rows_of(data)." | grep -w bin"
stats bins using trials nooutput
tallest = STATS_max
stats bins using hits nooutput
most_hits = STATS_max
stats bins using from nooutput
low = STATS_min
stats bins using to nooutput
high = STATS_max
load "plots/value-axis.gp"
set yrange [0 : tallest > 0 ? 105 * tallest / total : 1]
# Rare hits would be too short to see beside the tallest bin.
if (has_hit && most_hits > 0 && most_hits < tallest / 50.0) {
  set logscale y
  set yrange [50.0 / total : 200.0 * tallest / total]
  set ylabel "Share of all trials (%), log scale"
  set format y "%g"
}
set boxwidth 0.9 relative
if (!has_hit) { unset key }

middle(row) = (column(from) + column(to)) / 2
plot for [layer = 1:(has_hit ? 2 : 1)] bins using (middle($0)):(100 * column(layer == 1 ? trials : hits) / total) \
  with boxes linecolor rgb colour(3 + layer) title word("misses hits", layer)
