# Draws the table that find-curves.gp found. A cell that ends in * is a marked row, and is hollow.
curves = words(headings) - 1

# The key has room for 24 curves. Of more, take every second or third group, ending on the last.
step = (curves + 23) / 24
drawn = ""
do for [c = 1:curves] { if ((curves - c) / curves_in_group % step == 0) { drawn = drawn.sprintf(" %d", c + 1) } }
place(i) = int(word(drawn, i))

x_of(row) = x_is eq "words" ? row : column(1)
is_marked(i) = strstrt(strcol(place(i)), "*") > 0
# A rate that a program rounded to 0 has no place on a log axis.
rate(i) = y_is eq "log" && column(place(i)) <= 0 ? NaN : column(place(i))

stats data every ::1 using (x_of($0)) nooutput
x_low = STATS_min
x_high = STATS_max

# One pass over each curve finds the range of the rates, and which curves have marks.
y_low = y_high = y_least = 0
note_rate(y) = (y_least = min(y_least, y), y > 0 ? (y_low = y_low > 0 ? min(y_low, y) : y, y_high = max(y_high, y)) : 0)
marked = ""
do for [i = 1:words(drawn)] {
  stats data every ::1 using (valid(place(i)) ? (note_rate(column(place(i))), is_marked(i)) : 0) nooutput
  if (STATS_max > 0) { marked = marked.sprintf(" %d", i) }
}
if (y_least < 0) { y_is = "linear" }
if (y_high == 0) { y_low = y_high = y_least < 0 ? -0.05 * y_least : 1 }

set format y "%.10g"
set ylabel y_title.(y_is eq "log" ? log_scale : "")
set xlabel x_title.(x_is eq "log" ? log_scale : "")

# Out to the next 1, 2 or 5, so that even one point has an axis around it.
decade(y) = 10.0 ** floor(log10(y))
below(y) = decade(y) * (y / decade(y) >= 5 ? 5 : y / decade(y) >= 2 ? 2 : 1)
above(y) = decade(y) * (y / decade(y) >= 5 ? 10 : y / decade(y) >= 2 ? 5 : 2)
if (y_is eq "log") {
  set logscale y
  y_low = below(y_low / 1.05)
  y_high = above(y_high * 1.05)
  set yrange [0.999 * y_low : 1.001 * y_high]
  set ytics (y_low)
  next_tick = y_low
  while (next_tick < 0.999 * y_high) { next_tick = above(1.01 * next_tick); set ytics add (next_tick) }
} else {
  set yrange [(starts_at_zero ? 1.05 * y_least : 0.95 * y_low) : 1.05 * y_high]
}
if (x_is eq "log") { set logscale x; set xrange [x_low / 1.25 : x_high * 1.25] }
if (x_is eq "linear") { set xrange [(starts_at_zero ? 0 : x_low - 0.03 * (x_high - x_low + 1)) : x_high * 1.03] }
if (x_is eq "words") { set xrange [-0.5 : x_high + 0.5] }

# A tick for each x, and a label on it unless that would run into the last.
along(x) = x_is eq "log" ? log(x / x_low) / max(log(x_high / x_low), 1) : x / max(x_high, 1.0)
last_label = -1
label_at(x, text) = along(x) - last_label >= 0.014 * (strlen(text) + 1) ? (last_label = along(x), text) : ""
tick(row) = label_at(x_of(row), x_is eq "words" && label_for("x notation") ne "short" ? strcol(1) : tick_title(column(1)))

# How many later curves have their point on top of this one.
height(y) = y_is eq "log" ? log(y) / log(y_high / y_low) : y / (y_high - y_least)
is_there(i) = valid(place(i)) && (y_is ne "log" || column(place(i)) > 0)
covers(i) = is_there(i) ? sum [j = i + 1:words(drawn)] (is_there(j) ? abs(height(rate(i)) - height(rate(j))) < 0.002 : 0) : 0

# The first plot is off the top of the graph: it is there for its ticks. The second draws covered points larger.
plots = 'data every ::1 using (x_of($0)):(2 * y_high):xticlabels(tick($0)) with points notitle'.\
  ', for [i = 1:words(drawn)] data every ::1 using (x_of($0)):(covers(i) > 0 ? rate(i) : NaN):(mark * sqrt(1 + 2 * covers(i)))'.\
  ' with points linecolor rgb group_colour(i) pointtype group_shape(i) pointsize variable notitle'.\
  ', for [i = 1:words(drawn)] data every ::1 using (x_of($0)):(rate(i)) with linespoints linestyle i'.\
  ' title curve_title(heading_at(place(i)))'

# Each marked point is painted out in white, and then outlined.
group_shape(i) = shape((i - 1) / curves_in_group + 1)
group_colour(i) = colour((i - 1) / curves_in_group + 1)
at_marks = ', for [m in marked] data every ::1 using (x_of($0)):(is_marked(int(m)) ? rate(int(m)) : NaN) with points notitle'
if (marked ne "") {
  plots = plots.at_marks.' linecolor rgb "white" pointtype group_shape(int(m)) pointsize 1.3 * mark'
  plots = plots.at_marks.' linecolor rgb group_colour(int(m)) linewidth 2 pointtype group_shape(int(m)) - 1 pointsize 1.3 * mark'
  plots = plots.', NaN with points linecolor rgb "#444444" pointtype 6 pointsize 1.3 * mark title "marked row"'
}
eval "plot ".plots.also
