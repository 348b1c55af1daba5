# The second required graph: a curve for each number of trials.
script = "performance-vs-blocksize"
load "plots/find-curves.gp"
x_title = "BLOCKSIZE (threads per block)"
set key title "NUMTRIALS"
tick_title(x) = sprintf("%.0f", x)
curve_title(text) = short_count(count_of(text))
load "plots/curves.gp"
