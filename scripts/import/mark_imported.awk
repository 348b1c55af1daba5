# Marks rows as imported, and as rows of `scenario`.

NR == 1 { print; next }

$column["scenario"] != "" && $column["scenario"] != scenario {
  print "error: the file has rows of the scenario " $column["scenario"] ", not " scenario ": set SCENARIO" > "/dev/stderr"
  refused = 1
  exit 1
}

{
  repeats += seen[$column["backend"], $column["kernel"], $column["blocksize"], $column["threads"], $column["numtrials"]]++ > 0
  $column["scenario"] = scenario
  $column["origin"] = "imported"
  print
}

END {
  if (refused) exit 1
  if (NR < 2) {
    print "error: the file has a header but no rows" > "/dev/stderr"
    exit 1
  }
  if (repeats) print "note: " repeats " row(s) repeat a cell. All are kept; tables and graphs use the fastest." > "/dev/stderr"
}
