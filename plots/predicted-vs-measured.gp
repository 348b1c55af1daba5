# Each cell's predicted time against its measured time, marked by the limit that binds it.
load "plots/model.gp"
set title "CUDA classic on ".gpu_in(facts)."\n".study_in(facts)
measured = column_named("measured_seconds")
predicted = column_named("predicted_seconds")
present = list_of(cells_at(limit)." | sort -u")

stats data every ::1 using (1e6 * min(column(measured), column(predicted))) nooutput
low = STATS_min / 1.5
stats data every ::1 using (1e6 * max(column(measured), column(predicted))) nooutput
high = STATS_max * 1.5
set logscale xy
set format xy "%.10g"
set xrange [low:high]
set yrange [low:high]
set xlabel "Measured time (microseconds)".log_scale
set ylabel "Predicted time (microseconds)".log_scale

plot x linetype 1 linecolor rgb "#444444" title "equal", \
  1.15 * x linetype 1 linecolor rgb "#bbbbbb" title "15% either way", \
  0.85 * x linetype 1 linecolor rgb "#bbbbbb" notitle, \
  for [binding in present] data every ::1 \
    using (1e6 * column(measured)):(strcol(limit) eq binding ? 1e6 * column(predicted) : NaN) \
    with points linestyle limit_number(binding) title binding
