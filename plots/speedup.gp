# Speedup against the number of workers, with Amdahl's law as fitted to the curve that gains most.
script = "speedup"
load "plots/find-curves.gp"
x_is = "linear"
y_is = "linear"
starts_at_zero = 0
fitted(key) = after(key.": ", run."/speedup.txt")
F = real(fitted("parallel_fraction"))
fewest = real(fitted("fewest"))
time_with(n) = 1 - F + F / n
also = ', (x >= fewest ? time_with(fewest) / time_with(x) : NaN) with lines linetype 1 linecolor rgb "black" linewidth 1'.\
  ' title sprintf("Amdahl''s law, F = %.3f", F)'
load "plots/curves.gp"
