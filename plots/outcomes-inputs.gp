# The hit probability across each input's range. The steepest curve is the input that matters most.
load "plots/outcomes.gp"
data = opened("outcomes-inputs")
inputs = list_of(cells_at(column_named("input"))." | uniq")
at = column_named("value")
trials = column_named("trials")
hits = column_named("hits")

# A band that mixes values of a discrete input has no value of its own, but a lowest and a highest.
lowest = column_named("low")
highest = column_named("high")
value_or(end) = valid(at) ? column(at) : column(end)
percent(otherwise) = column(trials) > 0 ? 100 * column(hits) / column(trials) : otherwise

# An input's bands are consecutive rows, after the header.
stats data every ::1 using trials nooutput
bands = int(STATS_records) / words(inputs)
first_row(i) = 1 + (i - 1) * bands
last_row(i) = i * bands

rises = ""
ends = ""
high = 0
do for [i = 1:words(inputs)] {
  stats data every ::first_row(i)::last_row(i) using (percent(0)) nooutput
  rises = rises.sprintf(" %e", STATS_max - STATS_min)
  high = max(high, STATS_max)
  stats data every ::first_row(i)::last_row(i) using (value_or(lowest)) nooutput
  first = STATS_min
  stats data every ::first_row(i)::last_row(i) using (value_or(highest)) nooutput
  number = sprintf("%%.%dg", STATS_max > first ? max(3, digits(first, STATS_max) - 1) : 7)
  ends = ends.sprintf(" ".number." ".number, first, STATS_max)
}

most = 12
rise(i) = real(word(rises, i))
drawn = ""
do for [i = 1:words(inputs)] {
  if ((sum [j = 1:words(inputs)] (rise(j) > rise(i) || rise(j) == rise(i) && j < i)) < most) { drawn = drawn.sprintf(" %d", i) }
}
nth(d) = int(word(drawn, d))

set xrange [0:100]
set yrange [0 : high > 0 ? 1.05 * high : 1]
set xlabel "Place in the input's range (percentile)". \
  (words(inputs) > most ? sprintf("\nThe %d steepest of %d inputs", most, words(inputs)) : "")
set ylabel "Hit probability (%)"
set key title "Input (first to last point)"

each = 'for [d = 1:words(drawn)] data every ::first_row(nth(d))::last_row(nth(d)) using (100 * ($0 + 0.5) / bands):'
label_of(i) = word(inputs, i)." (".word(ends, 2 * i - 1)." to ".word(ends, 2 * i).")"
plots = each.'(percent(NaN)) with linespoints linestyle d title label_of(nth(d))'
if (system(cells_at(at)." | grep -x '' | tr '\\n' x") ne "") {
  plots = plots.', '.each.'(valid(at) ? NaN : percent(NaN)) with points pointtype 6 pointsize 2 * mark'
  plots = plots.' linecolor rgb "#444444" title (d == 1 ? "a mix of several values" : "")'
}
eval "plot ".plots
