# Project #1's second graph: a curve for each number of trials.
script = "performance-vs-threads"
load "plots/find-curves.gp"
load "plots/curves.gp"
