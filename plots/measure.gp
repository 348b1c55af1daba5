# Any measure against either axis, with a curve for each value of the other.
script = "measure"
load "plots/find-curves.gp"
load "plots/curves.gp"
