# The first required graph: a curve for each block size, or on the CPU for each thread count.
load "plots/style.gp"
set xlabel "NUMTRIALS (trials)"
set key title (from_environment("CURVE_PER") eq "threads" ? "Threads" : "BLOCKSIZE")
load "plots/curves.gp"
