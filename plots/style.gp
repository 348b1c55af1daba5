# What all the graphs share. Written for gnuplot 4.6 and later; each draws to stdout.
#
# Text comes from the environment as a value, so a quote or a backtick in it is only a character.
from_environment(name) = system("printenv ".name." || true")
data = from_environment("GRAPH_DATA")
format = from_environment("GRAPH_FORMAT")

# ask("...") runs a fixed awk program over the data file.
ask(program) = system("awk '".program."' \"$GRAPH_DATA\"")

if (format eq "svg") { set terminal svg size 900,560 font "DejaVu Sans,12" noenhanced background "white" }
if (format eq "pngcairo") { set terminal pngcairo size 1200,750 font "DejaVu Sans,13" noenhanced linewidth 1.3 }
if (format eq "png") { set terminal png size 1200,750 noenhanced }
mark = format eq "svg" ? 0.85 : 1.6

set title from_environment("GRAPH_TITLE")
set datafile missing "?"
set border 3 linecolor rgb "#444444"
set tics nomirror out
set grid xtics ytics linetype 1 linecolor rgb "#e2e2e2"
set key outside right top Left reverse spacing 1.3

# Paul Tol's "muted" colours, which stay apart under colour blindness; each has its own mark too.
colours = "#332288 #CC6677 #117733 #88CCEE #882255 #DDCC77 #44AA99 #AA4499 #999933"
colour(i) = word(colours, (i - 1) % 9 + 1)
shape(i) = int(word("7 5 9 13 11 6 4 8 12 10 1 2 3", (i - 1) % 13 + 1))
do for [i = 1:256] { set style line i linetype 1 linecolor rgb colour(i) linewidth 2 pointtype shape(i) pointsize mark }
