# The comparisons in bench.csv and turnaround.csv.

function compare(ours, baseline) {
  if (ours in rate && baseline in rate)
    printf "%-25s %9.0f  %-24s %9.0f  %6.3fx\n", ours, rate[ours], baseline, rate[baseline], rate[ours] / rate[baseline]
}

BEGIN { FS = "," }
FNR > 1 && NF > 3 { rate[$1] = $3 + 0 }
FNR > 1 && NF == 3 { seconds[$1] = $3 + 0 }

END {
  printf "\n%-22s %12s  %-21s %12s  %7s\n", "ours", "MegaTrials/s", "baseline", "MegaTrials/s", "ratio"
  compare("tuned", "cub")
  compare("tuned", "cub-scalar")
  compare("tuned", "read-only")
  compare("tuned-block-8", "tuned")
  compare("fused", "curand-xorwow")
  compare("fused", "curand-philox")
  compare("openmp-classic", "plain-loop")
  compare("openmp-tuned", "plain-loop")
  compare("openmp-fused", "plain-loop")
  compare("openmp-fused-all-threads", "openmp-fused-one-thread")
  if ("make-sweep" in seconds)
    printf "24 cells from clean: make sweep %.1f s, the course's loop %.1f s, %.2fx sooner\n",
      seconds["make-sweep"], seconds["course-loop"], seconds["course-loop"] / seconds["make-sweep"]
}
