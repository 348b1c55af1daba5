# The second required graph: a curve for each number of trials.
load "plots/style.gp"
set xlabel "BLOCKSIZE (threads per block)"
set key title "NUMTRIALS"
load "plots/curves.gp"
