# The share of trials at or below each value, with P10, P50 and P90 from the summary marked.
load "plots/outcomes.gp"
data = opened("outcomes-summary")
marks = "< ".rows_of(data)." | grep -E '^p[159]0,-?[0-9]'"
percentile = column_named("value")

data = opened("outcomes-cumulative")
at = column_named("value")
share = column_named("share")
stats data every ::1 using at nooutput
low = STATS_min
high = STATS_max
load "plots/value-axis.gp"
set yrange [0:100]
set ytics 10
set xlabel outcome
set ylabel "Share of trials at or below the value (%)"
unset key

level(row) = real(strcol(1)[2:*])
caption(row) = sprintf("P%.0f = ".sprintf("%%.%dg", max(5, digits(low, high) + 1)), level(row), column(percentile))
is_on_right(row) = column(percentile) > low + 0.7 * (high - low)
plot data every ::1 using at:(100 * column(share)) with lines linestyle 1 title "share", \
  marks using percentile:(level($0)) with points linestyle 2, \
  marks using percentile:(level($0)):(is_on_right($0) ? "" : caption($0)) with labels left offset 1.2,-0.5, \
  marks using percentile:(level($0)):(is_on_right($0) ? caption($0) : "") with labels right offset -1.2,0.5
