# From outcomes-inputs.csv: how far each input moves the hit probability across its range.

NR > 1 && $3 > 0 {
  if (!($1 in least)) {
    name[++inputs] = $1
    least[$1] = 1
  }
  if ($4 / $3 < least[$1]) least[$1] = $4 / $3
  if ($4 / $3 > most[$1]) most[$1] = $4 / $3
}

END {
  if (inputs) print "Hit probability across each input's range:"
  for (i = 1; i <= inputs; i++) printf "  %-12s %7.3g%% to %.3g%%\n", name[i], 100 * least[name[i]], 100 * most[name[i]]
}
