# Copies rows to RESULTS as imported rows of `scenario`. Prints how many
# are CUDA's, how many OpenMP's, and how many have a probability.

function refuse(cause) {
  print "error: " cause > "/dev/stderr"
  refused = 1
  exit 1
}

# Gives 1 if the value is new.
function count_distinct(what, value, most) {
  if (seen[what, value]++) return 0
  if (distinct[what]++ == most) print "warning: over " most " different " what " are kept, but may be too many to draw" > "/dev/stderr"
  return 1
}

BEGIN { FS = OFS = "," }
NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }

NR > 1 {
  if ($column["scenario"] != "" && $column["scenario"] != scenario)
    refuse("the file has rows of the scenario " $column["scenario"] ", not " scenario ": set SCENARIO")
  size = $column["blocksize"] "/" $column["threads"]
  count_distinct("kernels", $column["kernel"], 16)
  count_distinct("sizes", size, 256)
  count_distinct("numbers of trials", $column["numtrials"], 256)
  repeats += !count_distinct("cells", $column["kernel"] " " size " " $column["numtrials"], 10000)
  rows[$column["backend"]]++
  probabilities += $column["probability"] != ""
  $column["scenario"] = scenario
  $column["origin"] = "imported"
}

{ print > ENVIRON["RESULTS"] }

END {
  if (refused) exit 1
  if (NR < 2) refuse("the file has no rows with a rate")
  if (repeats) print "note: " repeats " row(s) repeat a cell. All are kept; tables and graphs use the fastest." > "/dev/stderr"
  printf "%d %d %d\n", rows["cuda"], rows["openmp"], probabilities
}
