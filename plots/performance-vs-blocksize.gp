# The second required graph: a curve for each number of trials.
script = "performance-vs-blocksize"
load "plots/find-curves.gp"
load "plots/curves.gp"
