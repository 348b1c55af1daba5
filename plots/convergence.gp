# The estimate as trials grow, inside its 95% band.
load "plots/style.gp"
reference = ask('NR == 1 { print substr($0, 3) }')
set logscale x
set format x "1e%T"
set xrange [real(ask('NR == 2 { printf "%e\n", $1 / 1.2 }')) : real(ask('{ x = $1 } END { printf "%e\n", 1.2 * x }'))]
set xlabel "Trials so far"
set ylabel "Hit probability (%)"
set style fill solid 1 noborder

if (reference eq "none") {
  plot data using 1:3:4 with filledcurves linecolor rgb "#D5E5F5" title "95% interval", \
    data using 1:2 with lines linestyle 1 title "estimate"
} else {
  plot data using 1:3:4 with filledcurves linecolor rgb "#D5E5F5" title "95% band", \
    data using 1:5 with lines linestyle 2 title reference, \
    data using 1:2 with lines linestyle 1 title "estimate"
}
