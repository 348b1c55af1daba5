# Every kernel of both processors, and the plain loop.
script = "gpu-vs-cpu"
load "plots/find-curves.gp"
set title gpu_in(facts)." against ".cpu_in(cpu_facts)."\n".study_in(facts)
x_title = x_title.", each at its best size"
load "plots/curves.gp"
