# The estimate as trials grow. Its band is where 95% of estimates fall if the true value is known,
# and otherwise the estimate's own interval.
load "plots/outcomes.gp"
data = run."/outcomes-convergence.csv"
headings = headings_of(data)
trials = column_named("trials")
hits = column_named("hits")
mean = column_named("mean")
low = column_named("low")
high = column_named("high")
reference = has_hit ? fact("reference") : ""
unit = has_hit ? 100.0 : 1.0
estimate(row) = has_hit ? 100 * column(hits) / column(trials) : column(mean)

stats data every ::1 using trials nooutput
set logscale x
set format x "1e%T"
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
