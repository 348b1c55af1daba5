# Two runs on one graph, from plots/A-vs-B. Curves come in pairs of one colour: bold for A, fine for B.
script = "compare"
load "plots/find-curves.gp"
about(path) = after("run: ", path).", on ".(on_gpu ? gpu_in(path) : cpu_in(path))
set title heading."\nA: ".about(run."/curves/A.txt")."\nB: ".about(run."/curves/B.txt")
set key spacing 1.05
curves_in_group = 2
do for [i = 1:12] {
  set style line 2 * i - 1 linetype 1 linecolor rgb colour(i) linewidth 3 pointtype shape(i) pointsize mark
  set style line 2 * i linetype 1 linecolor rgb colour(i) linewidth 1 pointtype shape(i) pointsize 0.6 * mark
}
load "plots/curves.gp"
