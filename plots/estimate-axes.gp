# The probability against the input that AXES fixed, with its intervals.
load "plots/style.gp"
data = opened("estimate-axes")
set title or_else(fact("title"), "An estimate")."\n".study_in(facts)
curve = column_named("curve")
value = column_named("value")
probability = column_named("probability")
low = column_named("low")
high = column_named("high")
reference = column_named("reference")
curves = list_of(cells_at(curve)." | uniq | tr ' ' '~'")
curve_at(c) = replaced(word(curves, c), "~", " ")

stats data every ::1 using value nooutput
room = STATS_max > STATS_min ? (STATS_max - STATS_min) / 20.0 : max(abs(STATS_max), 1.0) / 10.0
set xrange [STATS_min - room : STATS_max + room]
set xlabel word(fact("estimate_axes"), 1)

# An estimate with no hit has only its upper end to show, since a log scale has no 0.
stats data every ::1 using probability nooutput
has_zero = STATS_min == 0
stats data every ::1 using (log10(column(column(low) > 0 ? low : high))) nooutput
lowest = STATS_min
stats data every ::1 using (log10(column(high))) nooutput
is_log = STATS_max - lowest > 2
bottom = is_log ? 10.0 ** floor(lowest - 0.1) : 0
set yrange [bottom : is_log ? 10.0 ** ceil(STATS_max) : 1.1 * 10.0 ** STATS_max]
if (is_log) { set logscale y }
set format y "%g"
set ylabel "Probability, with its 95% interval".(is_log ? log_scale : "")

is_bound(place) = is_log && column(place) == 0
on_curve(c, place) = strcol(curve) eq curve_at(c) && !is_bound(probability) ? max(column(place), bottom) : NaN
bound_of(c) = strcol(curve) eq curve_at(c) && is_bound(probability) ? column(high) : NaN
plots = 'for [c = 1:words(curves)] data every ::1 using value:(on_curve(c, probability))'. \
  ':(on_curve(c, low)):(on_curve(c, high)) with yerrorlines linestyle c title curve_at(c)'
if (is_log && has_zero) {
  plots = plots.', for [c = 1:words(curves)] data every ::1 using value:(bound_of(c)) with points linecolor rgb colour(c)'
  plots = plots.' pointtype 10 pointsize 1.5 * mark title (c == 1 ? "no hit: upper bound" : "")'
}
if (has_numbers(reference)) {
  plots = plots.', data every ::1 using value:reference with points linetype 1 linecolor rgb "#444444"'
  plots = plots.' pointtype 6 pointsize 2 * mark title "reference"'
}
eval "plot ".plots
