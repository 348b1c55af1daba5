# How each method closes in as trials grow: its interval's half-width, and its true error where known.
load "plots/style.gp"
data = run."/estimate-error.csv"
headings = headings_of(data)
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
set format xy "1e%T"
set xrange [10.0 ** floor(log10(STATS_min / 1.1)) : 10.0 ** ceil(log10(STATS_max * 1.1))]
set yrange [10.0 ** lowest : 10.0 ** highest]
set xlabel "Trials".log_scale
set ylabel "Error of the probability".log_scale

of_method(m, place) = strcol(method) eq word(methods, m) && power(place, 1) != 1 ? abs(column(place)) : NaN
plots = 'for [m = 1:words(methods)] in_order using trials:(of_method(m, half_width))'. \
  ' with linespoints linestyle m title word(methods, m).": 95% half-width"'
if (has_numbers(error)) {
  plots = plots.', for [m = 1:words(methods)] in_order using trials:(of_method(m, error)) with points linetype 1'
  plots = plots.' linecolor rgb colour(m) pointtype 2 pointsize mark title word(methods, m).": true error"'
}
eval "plot ".plots
