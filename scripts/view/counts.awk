# Counts as people write them.

# 4194304 is 4M.
function short_count(count,    unit) {
  count += 0
  for (unit = 0; unit < 4 && count >= 1024 && count % 1024 == 0; unit++) count /= 1024
  return sprintf("%.0f", count) (unit ? substr("KMGT", unit, 1) : "")
}
