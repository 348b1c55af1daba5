# The hit probability across each input's range. The steepest curve is the input that matters most.
load "plots/style.gp"
set xlabel "Place in the input's range (percentile)"
set ylabel "Hit probability (%)"
set xrange [0:100]
set yrange [0 : real(ask('NR > 1 { for (i = 2; i <= NF; i++) if ($i + 0 > y) y = $i + 0 } END { printf "%e\n", (y > 0 ? 1.05 * y : 1) }'))]
set key title "Input (first to last point)"

plot for [i = 1:int(ask('NR == 2 { print NF - 1 }'))] data using 1:(column(i + 1)) \
  with linespoints linestyle i title columnheader(i + 1)
