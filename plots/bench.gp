# A bar for each row of bench.csv. The rates span four decades, so the axis is logarithmic.
load "plots/style.gp"
low = 10.0 ** floor(log10(real(ask('NR == 1 || $2 < x { x = $2 } END { printf "%e\n", x / 2 }'))))
set logscale x
set format x "%.10g"
set xrange [low : real(ask('$2 > x { x = $2 } END { printf "%e\n", 4 * x }'))]
set yrange [real(ask('{ y = $1 } END { printf "%e\n", y + 0.8 }')) : 0.2]
set xlabel "Performance (MegaTrials/s)"
set grid noytics
set ytics scale 0
set style fill solid 1 noborder

plot for [ours = 1:0:-1] data using 2:($3 == ours ? $1 : NaN):(low):2:($1 - 0.38):($1 + 0.38) \
    with boxxyerrorbars linecolor rgb colour(ours ? 1 : 6) title (ours ? "ours" : "baseline"), \
  data using 2:1:(sprintf("%.0f", $2)):yticlabels(4) with labels left offset 0.5,0 notitle
