# Reads results.csv, then with `planned` set plan.csv. A cell is done when it has every planned row.

function cell_id() { return get("backend") "," get(axis_of_row(1)) "," get(axis_of_row(2)) "," setting_of_row() }

!planned {
  measured[cell_id(), get("kernel")] = 1
  rows++
  disturbed += is_unsound("disturbed")
  wrong += is_unsound("check")
  failed += is_unsound("status")
}

planned {
  cells += !seen[cell_id()]++
  if (!((cell_id(), get("kernel")) in measured)) unfinished += !lacking[cell_id()]++
}

END {
  if (cells) printf "Cells done: %d of %d%s\n", cells - unfinished, cells, search == "" ? "" : ", beside those of the search"
  else if (search != "") printf "Cells done: %d of at most %d, in a search\n", rows, search
  else printf "Rows: %d (the run has no plan to count them against)\n", rows
  if (disturbed) printf "Rows marked as disturbed: %d; `make sweep RUN=%s` measures them again\n", disturbed, run
  if (wrong) printf "Rows marked for a wrong probability: %d\n", wrong
  if (failed) printf "Cells that failed: %d; the status column of results.csv says how\n", failed
}
