# One knob's values, with everything else as in the kernel's best cell: a curve for each size.
script = "performance-vs-knob"
load "plots/find-curves.gp"
x_is = "words"
y_is = "linear"
load "plots/curves.gp"
