# One processor's kernels side by side, the user's among ours.
script = "kernels"
load "plots/find-curves.gp"
x_title = x_title.", each at its best ".(on_gpu ? "block size" : "thread count")
load "plots/curves.gp"
