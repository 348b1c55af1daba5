# bench.csv as bars: place, rate, whether it is ours, and a label. A gap divides the comparisons.

NR > 1 && $1 ~ /^[a-z0-9-]+$/ {
  place += $2 == last_trials || NR == 2 ? 1 : 1.6
  last_trials = $2
  printf "%g %s %d \"%s, %s trials\"\n", place, $3 + 0, $1 ~ /^(tuned|fused|openmp)/, $1, short_count($2)
}
