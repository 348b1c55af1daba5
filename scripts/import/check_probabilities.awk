# Says how another program's probabilities differ from the reference that FACTS gives for TABLE, or
# nothing if they fit it.

BEGIN {
  FS = ","
  for (i = split(ENVIRON["FACTS"], lines, "\n"); i > 0; i--) if (split(lines[i], pair, ": ") > 1) fact[pair[1]] = pair[2]
  decimals = 2
}

NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }

NR > 1 && $column["probability"] != "" {
  seen[++checked] = $column["probability"] + 0
  trials[checked] = $column["numtrials"] + 0
  # 22.50% has lost its zero by now, so the longest of them shows how they were rounded.
  digits = sprintf("%.12f", seen[checked])
  sub(/0*$/, "", digits)
  if (length(digits) - 2 > decimals) decimals = length(digits) - 2
}

END {
  for (i = 1; i <= checked; i++) {
    if (is_plausible(seen[i], trials[i], fact["reference"] + 0, fact["reference_tolerance"] + 0.5 * 10 ^ -decimals)) continue
    if (!misfits++ || trials[i] > trials[worst]) worst = i
  }
  if (misfits)
    printf "%d of %d probabilities do not fit the %s for the %s ranges, %.4g%%: one is %.4g%% from %.0f trials.\n",
      misfits, checked, fact["reference_kind"] == "exact" ? "exact value" : "stated reference", ENVIRON["TABLE"],
      100 * fact["reference"], 100 * seen[worst], trials[worst]
}
