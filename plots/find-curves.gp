# Finds the graph name, or else the run's first graph of this script. Its table is
# curves/NAME.csv, with a row for each x and a column for each curve.
load "plots/style.gp"
graphs = run."/curves/graphs.txt"
if (!exists("name")) { name = word(system("grep -s -m 1 ' ".script." ' ".quoted(graphs)." || true"), 1) }
missing = run." has no such graph in curves/graphs.txt, which make plots writes"
if (after(name." ", graphs) eq "") {
  if (GPVAL_VERSION >= 5) { eval "exit error missing" } else { print missing; exit gnuplot }
}
data = opened("curves/".name)
heading = after(name." ".script." ", graphs)

label_for(part) = after(name." ".part.": ", run."/curves/labels.txt")
on_gpu = label_for("backend") eq "" ? fact("gpu") ne "" : label_for("backend") eq "cuda"
recorded_in = on_gpu ? facts : cpu_facts
# Which device an OpenCL program took is not known.
device = on_gpu ? gpu_in(facts) : fact("visible_gpus") ne "" ? "a machine with ".fact("visible_gpus") : cpu_in(cpu_facts)
set title heading.(strlen(heading) > 36 ? "\non " : " on ").device.(fact("scenario") eq "(none)" ? "" : "\n".study_in(recorded_in))

# What a script may change before it loads curves.gp.
x_is = strstrt(name."$", "-linear$") ? "linear" : "log"
y_is = x_is
if (label_for("x notation") eq "words") { x_is = "words" }
x_title = or_else(label_for("x"), heading_at(1))
y_title = or_else(label_for("y"), "Performance")
if (label_for("key") ne "") { set key title label_for("key") }
curve_title(text) = label_for("key notation") eq "short" ? short_count(count_of(text)) : text
tick_title(x) = label_for("x notation") eq "short" ? short_count(x) : sprintf("%.0f", x)
curves_in_group = 1
starts_at_zero = 1
also = ""
