# Succeeds if a results.csv is as we write it, or else prints the first thing that is not.
# Names from it become file names and gnuplot values, so every cell must be a plain word or number.

function refuse(what) {
  print "line " FNR " " what
  exit 1
}

BEGIN {
  read_facts(ENVIRON["VIEW_DIR"] "/machine.txt", fact)
  split(fact["knobs"], knobs, " ")
}

FNR == 2 && FILENAME ~ /results\.csv$/ { for (k in knobs) if (!(knobs[k] in column)) refuse("has no " knobs[k]) }
NF != column_count { refuse("has " NF " cells under " column_count " headings") }
/[^A-Za-z0-9._+,-]/ { refuse("has a cell that is neither a plain word nor a number") }
get("backend") !~ /^(cuda|openmp)$/ { refuse("names no backend") }
get("kernel") == "" { refuse("names no kernel") }
get(size_name(get("backend"))) !~ /^[1-9][0-9]*$/ { refuse("has no " size_name(get("backend"))) }
get("numtrials") !~ /^[1-9][0-9]*$/ { refuse("has no numtrials") }
get("megatrials_per_second") !~ /^[0-9]+\.?[0-9]*([eE][-+]?[0-9]+)?$/ { refuse("has no megatrials_per_second") }
