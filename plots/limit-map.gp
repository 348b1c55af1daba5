# A tile for each cell: the limit that binds it, and how far the predicted time is off.
load "plots/style.gp"
unset key
unset grid
set tics scale 0
set xlabel "NUMTRIALS (trials); each tile gives the predicted time's error"
set ylabel "BLOCKSIZE (threads per block)"
set xrange [0.5 : 0.5 + int(ask('$1 > n { n = $1 } END { print n }'))]
set yrange [0.5 : 0.5 + int(ask('$2 > n { n = $2 } END { print n }'))]
set style fill solid 1 noborder
tint(limit) = limit == 1 ? 0xDDDDDD : limit == 2 ? 0xFFCCCC : limit == 3 ? 0xEEEEBB : 0xBBCCEE

plot data using 1:2:(0.48):(0.46):(tint($3)):xticlabels(4):yticlabels(5) with boxxyerrorbars linecolor rgb variable, \
  data using 1:($2 + 0.16):6 with labels font ",11", \
  data using 1:($2 - 0.18):7 with labels font ",11"
