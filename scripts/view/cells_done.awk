# Reads results.csv, then with `planned` set plan.csv. A cell is done when it has every planned row.

function cell_id() { return get("backend") "," get(axis_of_row(1)) "," get(axis_of_row(2)) "," setting_of_row() }

!planned {
  measured[cell_id(), series_id()] = 1
  rows++
  disturbed += is_unsound("disturbed")
  failed += is_unsound("check")
}

planned {
  cells += !seen[cell_id()]++
  if (!((cell_id(), series_id()) in measured)) unfinished += !lacking[cell_id()]++
}

END {
  if (cells) printf "Cells done: %d of %d\n", cells - unfinished, cells
  else printf "Rows: %d (the run has no plan to count them against)\n", rows
  if (disturbed) printf "Rows marked as disturbed: %d; `make sweep RUN=%s` measures them again\n", disturbed, run
  if (failed) printf "Rows marked for a wrong probability: %d\n", failed
}
