# Each kernel at its best block size or thread count.
load "plots/style.gp"
set xlabel "NUMTRIALS (trials), each at its best block size or thread count"
load "plots/curves.gp"
