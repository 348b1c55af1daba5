# What all the graphs share. Written for gnuplot 4.6 and later. From the top of the project,
#
#   gnuplot -e "run='data/h100'" plots/performance-vs-numtrials.gp
#
# draws graph.png. docs/graphs.md has the other variables: name, picture and canvas.
# Keep backquotes out of these scripts: gnuplot runs what is between them, even in a string.
load "plots/files.gp"
set datafile separator ","

if (!exists("picture")) { picture = "graph.png" }
if (!exists("format")) { format = strstrt(picture, ".svg") ? "svg" : "png" }
if (!exists("canvas")) { canvas = format eq "svg" ? "900,560" : "1200,750" }
terminal = format eq "svg" ? 'svg font "DejaVu Sans,12" background "white"' : \
  strstrt(GPVAL_TERMINALS, "pngcairo") ? 'pngcairo font "DejaVu Sans,13" linewidth 1.3' : "png"
eval "set terminal ".terminal." noenhanced size ".canvas
if (picture ne "-") { set output picture }
mark = format eq "svg" ? 0.85 : 1.6
canvas_width = int(canvas[1:strstrt(canvas, ",") - 1])

set border 3 linecolor rgb "#444444"
set tics nomirror out
set grid xtics ytics linetype 1 linecolor rgb "#e2e2e2"
set key autotitle outside right top Left reverse spacing 1.3
set style fill solid 1 noborder

# Paul Tol's "muted" colours, which stay apart under colour blindness. Each has a filled shape too,
# whose hollow twin is one less.
colours = "#332288 #CC6677 #117733 #88CCEE #882255 #DDCC77 #44AA99 #AA4499 #999933"
colour(i) = word(colours, (i - 1) % 9 + 1)
shape(i) = int(word("7 5 9 13 11", (i - 1) % 5 + 1))
do for [i = 1:24] { set style line i linetype 1 linecolor rgb colour(i) linewidth 2 pointtype shape(i) pointsize mark }

min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b
log_scale = ", log scale"
