# A point for each sampled trial, placed by the two inputs that matter most, with the hits marked.
load "plots/outcomes.gp"
data = opened("outcomes-samples")
value = column_named("value")
hit = column_named("hit")

# With fewer than two random inputs, the first input and the value stand in.
leading = about("leading_inputs")
across = max(1, column_named(word(leading, 1)))
up = words(leading) > 1 ? column_named(word(leading, 2)) : value

# An input's line of machine.txt is "input: NAME|UNIT|DISTRIBUTION", and an array's NAME has its length.
line_of(name) = strstrt(name, "[") ? past(after("input: ".before(name, "[")."[", facts), "|") : after("input: ".name."|", facts)
unit_of(name) = before(line_of(name), "|")
with_unit(name) = name.(unit_of(name) eq "" ? "" : " (".unit_of(name).")")
name_at(place) = past(heading_at(place), ".")

# Trials with the same whole numbers would hide each other, and a hit would hide the misses.
is_stepped(line) = strstrt(line, "|integers(") || strstrt(line, "|bernoulli(") || strstrt(line, "|poisson(")
spread_of(place) = place != value && is_stepped(line_of(name_at(place))) ? 0.3 : 0
spread_across = spread_of(across)
spread_up = spread_of(up)
placed(place, spread) = finite_or(place, NaN) + spread * (2 * rand(0) - 1)
label_of(place) = place == value ? outcome : with_unit(name_at(place)).(spread_of(place) > 0 ? ", spread around each whole number" : "")

# More would only hide each other.
most = 5000
first_rows = "< ".rows_of(data).sprintf(" | sed -n 1,%dp", most)
stats data every ::1 using hit nooutput
samples = int(STATS_records)
set xlabel label_of(across).(samples > most ? sprintf("\nThe first %d of %d samples", most, samples) : "")
set ylabel label_of(up)

# A range is given, since gnuplot finds none for points that are all alike, or missing.
finite_or(place, other) = valid(place) && abs(column(place)) < 1e300 ? column(place) : other
limits = ""
do for [axis = 1:3] {
  place = axis == 1 ? across : axis == 2 ? up : value
  stats first_rows using (finite_or(place, 1e39)) nooutput
  low = STATS_min < 1e39 ? STATS_min : 0
  stats first_rows using (finite_or(place, low)) nooutput
  margin = spread_of(place) + (STATS_max > low ? (STATS_max - low) / 40 : max(1, abs(low) / 10))
  limits = limits.sprintf(" %.17e %.17e", low - margin, STATS_max + margin)
}
limit(i) = 1.0 * word(limits, i)
set xrange [limit(1) : limit(2)]
set yrange [limit(3) : limit(4)]
set cbrange [limit(5) : limit(6)]
set format x sprintf("%%.%dg", max(6, digits(limit(1), limit(2))))
set format y sprintf("%%.%dg", max(6, digits(limit(3), limit(4))))

size = mark * (samples > 2000 ? 0.3 : 0.5)
if (has_hit) {
  plot for [is_hit = 0:1] first_rows using (placed(across, spread_across)):(column(hit) == is_hit ? placed(up, spread_up) : NaN) \
    with points pointtype (is_hit ? 7 : 6) pointsize size linecolor rgb colour(is_hit ? 5 : 4) title (is_hit ? "hit" : "miss")
} else {
  set palette defined (0 "#DDCC77", 1 "#44AA99", 2 "#332288")
  set cblabel outcome
  plot first_rows using (placed(across, spread_across)):(placed(up, spread_up)):(finite_or(value, NaN)) \
    with points pointtype 7 pointsize size linecolor palette notitle
}
