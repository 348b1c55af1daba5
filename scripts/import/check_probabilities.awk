# Says whether another program's probabilities fit the reference of `table`, or else that of
# `other_table`. Exits with 3 if they do not fit.

# Printed probabilities are rounded, so allow half of the last digit shown.
function fits(text, trials, expected,    decimals) {
  decimals = index(text, ".") && text !~ /e/ ? length(text) - index(text, ".") : 0
  if (decimals > finest) finest = decimals
  return is_plausible(text + 0, trials, expected, fact["reference_tolerance"] + 0.5 * 10 ^ -(finest < 2 ? 2 : finest))
}

FNR > 1 && $column["probability"] != "" {
  seen[++checked] = $column["probability"] ""
  trials_of[checked] = $column["numtrials"] + 0
  fits(seen[checked], 1, 0)  # learns the file's precision: 22.50% has lost its zero by now
}

END {
  if (!has_reference()) exit
  for (i = 1; i <= checked; i++) {
    if (!fits(seen[i], trials_of[i], fact["reference"] + 0) && (!misfits++ || trials_of[i] > trials_of[worst])) worst = i
    if (other_reference != "" && !fits(seen[i], trials_of[i], other_reference + 0)) other_misfits++
  }
  if (!misfits) exit
  printf "%d of %d probabilities do not fit the %s for the %s ranges, %.4g%%: one is %.4g%% from %.0f trials.",
    misfits, checked, reference_name(), table, 100 * fact["reference"], 100 * seen[worst], trials_of[worst]
  if (other_reference != "" && !other_misfits)
    printf " They all fit the %s ranges (%.4g%%), so the program probably used that table.",
      other_table, 100 * other_reference
  print ""
  exit 3
}
