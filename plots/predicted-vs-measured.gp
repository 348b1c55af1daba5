# Each cell's predicted time against its measured time, marked by the limit that binds it.
load "plots/style.gp"
low = real(ask('NR == 1 || $1 < t { t = $1 } $2 < t { t = $2 } END { printf "%e\n", t / 1.5 }'))
high = real(ask('$1 > t { t = $1 } $2 > t { t = $2 } END { printf "%e\n", t * 1.5 }'))
present = ask('!seen[$3]++ { printf "%d ", $3 } END { print "" }')
set logscale xy
set format xy "%.10g"
set xrange [low:high]
set yrange [low:high]
set xlabel "Measured time (microseconds)"
set ylabel "Predicted time (microseconds)"

plot x linetype 1 linecolor rgb "#444444" title "equal", \
  1.15 * x linetype 1 linecolor rgb "#bbbbbb" title "15% either way", \
  0.85 * x linetype 1 linecolor rgb "#bbbbbb" notitle, \
  for [limit in present] data using 1:($3 == int(limit) ? $2 : NaN) with points linestyle int(limit) \
    title word("launch dispatch occupancy memory", int(limit))
