# Performance on log axes, a curve for each column from the third on.
curves = int(ask('NR == 2 { print NF - 2 }'))
x_low = real(ask('NR == 2 { printf "%e\n", $1 }'))
x_high = real(ask('{ x = $1 } END { printf "%e\n", x }'))
each_y = 'NR > 1 { for (i = 3; i <= NF; i++) if ($i != "?" && (y == "" || '
y_low = real(ask(each_y.'$i + 0 < y)) y = $i + 0 } END { printf "%e\n", y }'))
y_high = real(ask(each_y.'$i + 0 > y)) y = $i + 0 } END { printf "%e\n", y }'))

# Out to the next 1, 2 or 5, so that even one point has an axis around it.
decade(y) = 10.0 ** floor(log10(y))
below(y) = decade(y) * (y / decade(y) >= 5 ? 5 : y / decade(y) >= 2 ? 2 : 1)
above(y) = decade(y) * (y / decade(y) >= 5 ? 10 : y / decade(y) >= 2 ? 5 : 2)
y_low = below(y_low / 1.05)
y_high = above(y_high * 1.05)

set logscale xy
set xrange [x_low / 1.25 : x_high * 1.25]
set yrange [0.999 * y_low : 1.001 * y_high]
set ylabel "Performance (MegaTrials/s)"
set format y "%.10g"
set ytics (y_low)
do for [power = floor(log10(y_low)) : ceil(log10(y_high))] {
  set ytics add (10.0 ** power, 2 * 10.0 ** power, 5 * 10.0 ** power)
}

plot for [i = 1:curves] data using 1:(column(i + 2)):xticlabels(2) \
  with linespoints linestyle i title columnheader(i + 2)
