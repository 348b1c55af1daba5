# Gives the copy in $VIEW_DIR what format 2 has and format 1, an import or a hand-made run lacks.
# Only this folder knows a kernel's name or a formula; the run's measured files are never touched.

has_column() { [[ ,$(head -n 1 "$VIEW_DIR/$1"), == *,"$2",* ]]; }

# migrate_file WANTED SOURCE
migrate_file() { WANTED=$1 write_file "$VIEW_DIR/$1" view_awk migrate/columns "$VIEW_DIR/$2"; }

migrate_answers() {
  if has_file estimate.csv && ! has_file estimate-error.csv; then migrate_file estimate-error.csv estimate.csv; fi
  if has_file bench.csv && ! has_column bench.csv side; then migrate_file bench.csv bench.csv; fi
  if has_file outcomes-convergence.csv && ! has_file outcomes.txt && ! has_column outcomes-convergence.csv low; then
    migrate_file outcomes-convergence.csv outcomes-convergence.csv
  fi
}

migrate_kernels() { has_file kernels.csv || cp scripts/view/migrate/kernels.csv "$VIEW_DIR"; }

# Format 1 derived its model at every viewing, so that it followed an edited results.csv.
needs_model() {
  has_file limits.csv && grep -q '^cuda,classic,' "$VIEW_DIR/cells.csv" &&
    [[ $(fact format) =~ ^1?$ || ! -f $RUN_DIR/model.csv ]]
}

migrate_sweep() {
  has_file probability.csv || migrate_file probability.csv results.csv
  if needs_model; then view_awk migrate/model "$VIEW_DIR/cells.csv" >"$VIEW_DIR/model.csv"; fi
}
