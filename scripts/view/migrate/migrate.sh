# Gives the copy in $VIEW_DIR what a run has today, and an older, imported or hand-made one lacks. The
# run's measured files are never touched.

has_column() { [[ ,$(head -n 1 "$VIEW_DIR/$1"), == *,"$2",* ]]; }

# migrate_file WANTED SOURCE
migrate_file() { WANTED=$1 write_file "$VIEW_DIR/$1" view_awk migrate/answers -f scripts/view/formulas.awk "$VIEW_DIR/$2"; }

migrate_answers() {
  if has_file estimate.csv && ! has_file estimate-error.csv && ! has_file estimate-axes.csv; then
    migrate_file estimate-error.csv estimate.csv
  fi
  if has_file bench.csv && ! has_column bench.csv side; then migrate_file bench.csv bench.csv; fi
  if has_file outcomes-convergence.csv && ! has_file outcomes.txt && ! has_column outcomes-convergence.csv low; then
    migrate_file outcomes-convergence.csv outcomes-convergence.csv
  fi
}

# columns.csv here is the list of a run that has none. It never changes. Format 3 at first gave its measures no notation.
migrate_columns() {
  local knob
  if has_file columns.csv; then
    [[ $(fact format) != 3 ]] || sed -i -E 's/^([^,]*,measure,.*),,(m..)?,$/\1,figures,\2,/' "$VIEW_DIR/columns.csv"
    return
  fi
  say "$(<scripts/view/migrate/columns.csv)" >"$VIEW_DIR/columns.csv"
  for knob in $(fact knobs); do say "$knob,knob,,,,,,"; done >>"$VIEW_DIR/columns.csv"
}

# Format 1 kept its plan as lists in settings.txt, and always timed these three kernels.
plan_of_format1() {
  local backends trials size kernel
  backends=$(saved_setting BACKENDS)
  [[ $backends ]] || backends="openmp $([[ -z $(fact gpu) ]] || say cuda)"
  say backend,kernel,blocksize,threads,numtrials
  for kernel in classic tuned fused; do
    for trials in $(saved_setting NUMTRIALS); do
      if has_word cuda "$backends"; then for size in $(saved_setting BLOCKSIZES); do say "cuda,$kernel,$size,,$trials"; done; fi
      if has_word openmp "$backends"; then for size in $(saved_setting THREADS); do say "openmp,$kernel,,$size,$trials"; done; fi
    done
  done
}

migrate_plan() { [[ -f $VIEW_DIR/plan.csv ]] || plan_of_format1 >"$VIEW_DIR/plan.csv"; }

migrate_kernels() { has_file kernels.csv || cp scripts/view/migrate/kernels.csv "$VIEW_DIR"; }
