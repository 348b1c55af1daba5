# The few formulas that viewing and importing need, where there may be no compiler. The C++ is their
# definition, and tests/unit/formulas_test.cpp holds these to it.

# An end of Wilson's 95% interval: src/stats/intervals.cpp. `side` is -1 or 1.
function wilson_end(p, trials, side,    z2, end) {
  z2 = 1.959964 ^ 2 / trials
  end = (p + z2 / 2 + side * sqrt(z2 * p * (1 - p) + z2 * z2 / 4)) / (1 + z2)
  return end < 1e-30 ? 0 : end > 1 ? 1 : end
}

# Bernstein's bound at odds of 1e-9: src/stats/hit_count.cpp.
function is_plausible(seen, trials, expected, tolerance,    p, odds) {
  p = seen < expected - tolerance ? expected - tolerance : seen > expected + tolerance ? expected + tolerance : seen
  odds = log(2 / 1e-9)
  return (seen > p ? seen - p : p - seen) * trials <= odds / 3 + sqrt(odds * odds / 9 + 2 * odds * trials * p * (1 - p))
}
