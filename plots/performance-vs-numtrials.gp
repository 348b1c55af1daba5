# The first required graph: a curve for each block size, or on the CPU for each thread count.
script = "performance-vs-numtrials"
load "plots/find-curves.gp"
load "plots/curves.gp"
