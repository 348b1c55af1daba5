# Sobol's indices as bars with their 95% intervals, the input that matters most on top.
load "plots/outcomes.gp"
data = opened("outcomes-sensitivity")
input = column_named("input")
most = 20
ranked = "< ".rows_of(data).sprintf(" | LC_ALL=C sort -s -t , -k %dgr | sed -n 1,%dp", column_named("total"), most)
inputs = words(list_of(cells_at(input)))

# An estimate of a share can stray a little outside 0 to 1.
or_zero(place) = valid(place) ? column(place) : 0
stats ranked using (or_zero(column_named("first_low"))) nooutput
low = min(0, STATS_min)
stats ranked using (or_zero(column_named("total_high"))) nooutput
set xrange [low : max(1, STATS_max)]
set yrange [min(inputs, most) - 0.4 : -0.6]
set xlabel "Share of the variance of the ".or_else(about("sensitivity_of"), "value").", with 95% intervals". \
  (inputs > most ? sprintf("\nThe %d of %d inputs that matter most", most, inputs) : "")
set grid noytics
set ytics scale 0

# Each index has three columns: itself and the two ends of its interval.
places = ""
do for [heading in "total total_low total_high first first_low first_high"] { places = places.sprintf(" %d", column_named(heading)) }
part(bar, which) = column(int(word(places, 3 * (bar - 1) + which)))
height(bar, row) = row + (bar == 1 ? -0.18 : 0.18)

plot for [bar = 1:2] ranked using (part(bar, 1)):(height(bar, $0)):(0):(part(bar, 1)):(height(bar, $0) - 0.17):(height(bar, $0) + 0.17) \
    with boxxyerrorbars linecolor rgb colour(bar == 1 ? 4 : 6) title (bar == 1 ? "total: with others" : "first order: alone"), \
  for [bar = 1:2] ranked using (part(bar, 1)):(height(bar, $0)):(part(bar, 2)):(part(bar, 3)) \
    with xerrorbars linetype 1 linecolor rgb "#222222" pointtype 0 notitle, \
  ranked using (0):0:yticlabels(strcol(input)) with dots linecolor rgb "#444444" notitle
