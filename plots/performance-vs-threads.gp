# Project #1's second graph: a curve for each number of trials.
load "plots/style.gp"
set xlabel "OpenMP threads"
set key title "NUMTRIALS"
load "plots/curves.gp"
