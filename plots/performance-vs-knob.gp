# One knob's values, with everything else as in the kernel's best cell: a curve for each size.
script = "performance-vs-knob"
load "plots/find-curves.gp"
x_title = heading_at(1)
x_is = "words"
y_is = "linear"
set key title size_title
load "plots/curves.gp"
