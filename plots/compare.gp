# Two runs on one graph. Curves come in pairs of one colour: filled marks, then open ones.
load "plots/style.gp"
set xlabel "NUMTRIALS (trials)"
set key spacing 1.05
do for [i = 1:128] {
  filled = int(word("7 5 9 13 11", (i - 1) % 5 + 1))
  set style line 2 * i - 1 linetype 1 linecolor rgb colour(i) linewidth 2.5 pointtype filled pointsize mark
  set style line 2 * i linetype 1 linecolor rgb colour(i) linewidth 1 pointtype filled - 1 pointsize 1.3 * mark
}
load "plots/curves.gp"
