# The range of outcomes, with the hits marked.
load "plots/style.gp"
set xlabel from_environment("GRAPH_LABEL")."\n".ask('NR == 1 { print substr($0, 3) }')
set ylabel "Share of all trials (%)"
set yrange [0 : real(ask('NR > 1 && $2 > y { y = $2 } END { printf "%e\n", (y > 0 ? 1.05 * y : 1) }'))]
set autoscale xfix
set style fill solid 1 noborder
set boxwidth 0.9 relative

plot data using 1:2 with boxes linecolor rgb colour(4) title "misses", \
  data using 1:3 with boxes linecolor rgb colour(5) title "hits"
