# Prints the first file's rows but the CPU's, then the second's CPU rows in the first's columns.

FILENAME == ARGV[1] && get("backend") != "openmp" { print }

FILENAME == ARGV[2] && get("backend") == "openmp" {
  for (i = 1; i <= wanted_count; i++) printf "%s%s", get(wanted[i]), (i < wanted_count ? "," : "\n")
}

BEGIN {
  getline header < ARGV[1]
  wanted_count = split(header, wanted, ",")
  print header
}
