# The estimate as trials grow. Its band is where 95% of estimates fall if the true value is known,
# and otherwise the estimate's own interval.
load "plots/outcomes.gp"
data = opened("outcomes-convergence")
trials = column_named("trials")
hits = column_named("hits")
mean = column_named("mean")
low = column_named("low")
high = column_named("high")
reference = has_hit ? fact("reference") : ""
unit = has_hit ? 100.0 : 1.0
estimate(row) = has_hit ? 100 * column(hits) / column(trials) : column(mean)

# The range is set here because gnuplot's own fails for a constant, or where no trial has a value.
y_low = 1e300
y_high = -1e300
take_in(y) = abs(y) < 1e300 ? (y_low = min(y_low, y), y_high = max(y_high, y)) : 0
cell(place) = place > 0 && valid(place) ? unit * column(place) : NaN
stats data every ::1 using (take_in(has_hit ? estimate($0) : cell(mean)), take_in(cell(low)), take_in(cell(high)), column(trials)) nooutput
if (reference ne "") { y_high = take_in(unit * real(reference)) }
if (y_high < y_low) { y_high = y_low = 0 }
room = y_high > y_low ? 0.05 * (y_high - y_low) : max(0.01 * abs(y_high), 1e-3)
set yrange [y_low - room : y_high + room]
set logscale x
set format x "%g"
set format y "%.10g"
set xrange [STATS_min / 1.2 : STATS_max * 1.2]
set xlabel "Trials so far".log_scale
set ylabel has_hit ? "Hit probability (%)" : "Mean ".outcome

plots = ""
if (has_numbers(high)) {
  plots = 'data every ::1 using trials:(unit * column(low)):(unit * column(high)) with filledcurves linecolor rgb "#D5E5F5"'
  plots = plots.' title (reference eq "" ? "95% interval" : "95% band"), '
}
if (reference ne "") {
  plots = plots.'unit * real(reference) linestyle 2 title (fact("reference_kind") eq "exact" ? "exact value" : "stated reference"), '
}
eval "plot ".plots.'data every ::1 using trials:(estimate($0)) with '.(STATS_records > 1 ? "lines" : "points").' linestyle 1 title "estimate"'
