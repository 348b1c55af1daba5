# A bar for each row of bench.csv. The rates span four decades, so the axis is logarithmic.
load "plots/style.gp"
data = opened("bench")
set title "Our kernels beside the baselines\n".(fact("gpu") ne "" ? gpu_in(facts)." and " : "").cpu_in(cpu_facts)
label = column_named("name")
trials = column_named("numtrials")
rate = column_named("megatrials_per_second")
side = column_named("side")

stats data every ::1 using rate nooutput
low = 10.0 ** floor(log10(STATS_min / 2))
set logscale x
set format x "%.10g"
set xrange [low : 5 * STATS_max]
set yrange [STATS_records - 0.3 : -0.7]
set xlabel "Performance (MegaTrials/s)".log_scale
set grid noytics
set ytics scale 0

# Format 1 has no side until make plots adds it to its own copy.
is_ours(row) = side > 0 && strcol(side) eq "ours"
plot for [ours = 1:0:-1] data every ::1 using rate:(is_ours($0) == ours ? $0 : NaN):(low):rate:($0 - 0.38):($0 + 0.38) \
    with boxxyerrorbars linecolor rgb colour(ours ? 1 : 6) title (side == 0 ? "" : ours ? "ours" : "baseline"), \
  data every ::1 using rate:0:(sprintf("%.0f", column(rate))): \
    yticlabels(strcol(label).", ".short_count(column(trials))." trials") with labels left offset 0.5,0 notitle
