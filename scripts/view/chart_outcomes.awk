# The three tables of `make outcomes`, for their graphs. Probabilities go out in percent.

NR == 1 { next }

chart == "histogram" {
  total += $4
  if ($1 != "bin") outside[$1] = $4
  else {
    middle[++bins] = ($2 + $3) / 2
    trials[bins] = $4
    hits[bins] = $5
  }
}

chart == "inputs" && $1 ~ /^[A-Za-z_][A-Za-z0-9_]*$/ {
  if (!($1 in bands)) name[++inputs] = $1
  band = ++bands[$1]
  if (band == 1) first[$1] = $2 + 0
  last[$1] = $2 + 0
  share[$1, band] = $3 > 0 ? 100 * $4 / $3 : "?"
}

# With a reference, the band is where 95% of estimates fall; without, the estimate's own interval.
chart == "convergence" {
  centre = has_reference() ? fact["reference"] + 0 : $2 / $1
  if (NR == 2) print "# " (has_reference() ? reference_name() : "none")
  print $1 + 0, 100 * $2 / $1, 100 * interval_end(centre, $1, -1), 100 * interval_end(centre, $1, 1), 100 * centre
}

END {
  if (chart == "histogram") {
    printf "# Not shown: %.3g%% of trials to the left, %.3g%% to the right, %.3g%% with no value\n",
      100 * outside["below"] / total, 100 * outside["above"] / total, 100 * outside["none"] / total
    for (bin = 1; bin <= bins; bin++) printf "%.9g %.6g %.6g\n", middle[bin], 100 * trials[bin] / total, 100 * hits[bin] / total
  }
  if (chart == "inputs" && inputs) {
    printf "x"
    for (i = 1; i <= inputs; i++) printf " \"%s (%.3g to %.3g)\"", name[i], first[name[i]], last[name[i]]
    print ""
    for (band = 1; band <= bands[name[1]]; band++) {
      printf "%.6g", 100 * (band - 0.5) / bands[name[1]]
      for (i = 1; i <= inputs; i++) printf " %s", share[name[i], band]
      print ""
    }
  }
}
