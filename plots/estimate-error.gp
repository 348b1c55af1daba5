# How each method closes in as trials grow: its interval's half-width, and its true error where known.
load "plots/style.gp"
data = opened("estimate-error")
set title or_else(fact("title"), "An estimate")."\n".study_in(facts)
method = column_named("method")
trials = column_named("trials")
half_width = column_named("half_width")
error = column_named("error")
methods = list_of(cells_at(method)." | sort -u")
in_order = "< ".rows_of(data).sprintf(" | LC_ALL=C sort -t , -k %d,%d -k %d,%dg", method, method, trials, trials)

# The log of a cell's size. A cell that is empty or 0 counts as otherwise.
power(place, otherwise) = valid(place) ? (column(place) != 0 ? log10(abs(column(place))) : otherwise) : otherwise
stats in_order using (min(power(half_width, 0), power(error, 0))) nooutput
lowest = floor(STATS_min)
stats in_order using (max(power(half_width, lowest), power(error, lowest))) nooutput
highest = floor(STATS_max) + 1
stats in_order using trials nooutput
set logscale xy
set format xy "%g"
room = STATS_max > 10 * STATS_min ? 1.5 : 10.0
set xrange [STATS_min / room : STATS_max * room]
set yrange [10.0 ** lowest : 10.0 ** highest]
set xlabel "Trials".log_scale
set ylabel "Error of the probability".log_scale

of_method(m, place) = strcol(method) eq word(methods, m) && power(place, 1) != 1 ? abs(column(place)) : NaN
plots = 'for [m = 1:words(methods)] in_order using trials:(of_method(m, half_width))'. \
  ' with linespoints linestyle m title word(methods, m).": 95% half-width"'
checked = list_of(rows_of(data).sprintf(" | cut -d , -f %d,%d | grep ',.*[1-9]' | cut -d , -f 1 | sort -u", method, error))
if (words(checked) > 0) {
  plots = plots.', for [which in checked] in_order using trials:(of_method(position(methods, which), error)) with points'
  plots = plots.' linetype 1 linecolor rgb colour(position(methods, which)) pointtype 2 pointsize mark title which.": true error"'
}
eval "plot ".plots
