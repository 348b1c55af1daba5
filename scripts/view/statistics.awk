# How far a measured probability can be trusted. Needs facts.awk.

function abs(x) { return x < 0 ? -x : x }

# Wilson's 95% interval, which stays sound with few trials or no hits. `side` is -1 or 1.
function interval_end(p, trials, side,    z2, end) {
  z2 = 1.959964 ^ 2 / trials
  end = (p + z2 / 2 + side * sqrt(z2 * p * (1 - p) + z2 * z2 / 4)) / (1 + z2)
  return end < 1e-30 ? 0 : end > 1 ? 1 : end
}

# The test of isPlausible in src/study/checks.cpp, for where there is no compiler.
function is_plausible(seen, trials, expected, tolerance,    p, odds) {
  p = seen < expected - tolerance ? expected - tolerance : seen > expected + tolerance ? expected + tolerance : seen
  odds = log(2 / 1e-9)
  return abs(seen - p) * trials <= odds / 3 + sqrt(odds * odds / 9 + 2 * odds * trials * p * (1 - p))
}

function has_reference() { return fact["reference"] != "" }
function reference_name() { return fact["reference_kind"] == "exact" ? "exact value" : "stated reference" }

function print_probability(p, trials) {
  printf "Probability: %.9g (95%% interval %.9g to %.9g) from %s trials\n", p,
    interval_end(p, trials, -1), interval_end(p, trials, 1), trials
  if (!has_reference()) print "There is no exact value or stated reference for these ranges to check it against."
  else print (fact["reference_kind"] == "exact" ? "Exact value: " : "Stated reference: ") fact["reference"]
}
