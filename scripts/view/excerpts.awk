# Into the folder `out`, the few rows that the report of a sweep with AXES needs: of cells.csv the
# best, and of speedup.csv the curve that Amdahl's law was fitted to.

BEGIN { read_facts(VIEW_DIR "/speedup.txt", fit) }

function keep(file) {
  if (!kept++) print header_line > (out "/" file)
  print > (out "/" file)
}

get("best_cell") == "yes" {
  keep("best-cell.csv")
  stem = series_id()
}

"speedup" in column && !("best_cell" in column) && setting_beside(fit["axis"]) == fit["setting"] { keep("best-speedups.csv") }

END { if (stem != "") print "stem: " stem "\nrows: " (FNR - 1) >> (out "/names.txt") }
