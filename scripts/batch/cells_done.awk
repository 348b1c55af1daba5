# Reads results.csv, then with `planned` set plan.csv. A cell is done when it has every planned row.

function cell_id(    knobs, count, i, id) {
  count = split(knob_names, knobs, " ")
  for (i = 1; i <= count; i++) id = id "," get(knobs[i])
  return get("backend") "," get("blocksize") "," get("threads") "," get("numtrials") id
}

!planned {
  measured[cell_id(), get("kernel")] = 1
  rows++
  disturbed += get("disturbed") !~ /^(no)?$/
  failed += get("check") == "failed"
}

planned && get("kernel") != "plain-loop" {
  cells += !seen[cell_id()]++
  if (!((cell_id(), get("kernel")) in measured)) unfinished += !lacking[cell_id()]++
}

END {
  if (cells) printf "Cells done: %d of %d\n", cells - unfinished, cells
  else printf "Rows: %d (the run has no plan to count them against)\n", rows
  if (disturbed) printf "Rows marked as disturbed: %d; `make sweep RUN=%s` measures them again\n", disturbed, run
  if (failed) printf "Rows marked for a wrong probability: %d\n", failed
}
