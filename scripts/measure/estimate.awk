# Checks the total of an estimate, and prints it as estimate.csv or `in_words`.

END {
  p = hits / trials
  expected = fact["reference"] + 0
  if (has_reference() && !is_plausible(p, trials, expected, fact["reference_tolerance"])) {
    printf "error: the shards add up to a probability of %.9g, too far from the %s, %s, to be chance\n",
      p, reference_name(), fact["reference"] > "/dev/stderr"
    exit 1
  }
  if (fact["reference_kind"] == "exact" && expected > 0 && expected < 1)
    sigmas = sprintf("%.2f", (p - expected) / sqrt(expected * (1 - expected) / trials))

  if (in_words) {
    print "Hits: " hits
    print_probability(p, trials)
    if (sigmas != "") print "Difference: " sigmas " standard errors"
  } else {
    print "trials,hits,probability,low,high,reference,reference_kind,sigmas,scenario,seed,shards"
    printf "%s,%s,%.12g,%.12g,%.12g,%s,%s,%s,%s,%s,%s\n", trials, hits, p, interval_end(p, trials, -1),
      interval_end(p, trials, 1), fact["reference"], fact["reference_kind"], sigmas, fact["scenario"], fact["seed"], shards
  }
}
