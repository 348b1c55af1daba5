# The viewing half: tables, the summary and graphs from a run's files, with no compiler.
#
#   results.csv -> cells.csv -> points -> table-*.csv and curves/*.csv -> plots/*.gp
source scripts/import/reader.sh
source scripts/view/open.sh
source scripts/view/migrate/migrate.sh
source scripts/view/draw.sh

VIEW_DIR=''

pivot_cells() {
  local cells=$VIEW_DIR/cells.csv beside=()
  if has_file plain-cells.csv; then beside=("$VIEW_DIR/plain-cells.csv"); fi
  rm -rf "$VIEW_DIR/curves" && mkdir "$VIEW_DIR/curves"
  view_awk points -f scripts/view/side_by_side.awk pass=survey "$cells" pass=place "$cells" pass=beside ${beside[@]+"${beside[@]}"} |
    view_awk pivot
  if has_file speedup.txt; then view_awk speedup "$VIEW_DIR/speedup.csv" | view_awk pivot; fi
}

# keep_derived FOLDER FILE...: copies those there. Each is renamed into place, and so is never half there.
keep_derived() {
  local staged=$1/.partial.$HOSTNAME.$BASHPID status=0
  mkdir -p "$staged" && cp "${@:2}" "$staged" && mv -f "$staged"/* "$1" || status=1
  rm -rf "$staged"
  ((status == 0)) || cannot_write "$1"
}

write_tables() {
  pivot_cells
  compgen -G "$VIEW_DIR/table-*.csv" >/dev/null || die "no cell of $RUN_DIR has a value: the status column of results.csv says why"
  keep_derived "$RUN_DIR" "$VIEW_DIR"/table-*.csv
  keep_derived "$RUN_DIR/curves" "$VIEW_DIR"/curves/*
  if has_file model.csv; then keep_derived "$RUN_DIR" "$VIEW_DIR/model.csv"; fi
}

derive_tables() {
  open_run_for_viewing
  require_cells
  write_tables
}

print_summary() { view_awk summary "$VIEW_DIR/cells.csv"; }

# take_cpu_from RUN: in the view alone, that run's OpenMP timings replace this one's.
take_cpu_from() {
  local own=$VIEW_DIR own_run=$RUN scenario name
  scenario=$(fact scenario)
  check_run_name OPENMP "$1"
  local RUN=$1 RUN_DIR
  find_run
  open_run_for_viewing
  require_cells
  grep -q '^openmp,' "$VIEW_DIR/cells.csv" || die "OPENMP: the run '$RUN' has no OpenMP rows"
  [[ -z $scenario || -z $(fact scenario) || $scenario == "$(fact scenario)" ]] ||
    die "OPENMP: '$RUN' is a run of $(fact scenario), and '$own_run' of $scenario"

  for name in cells.csv kernels.csv; do [[ -f $own/$name ]] || head -n 1 "$VIEW_DIR/$name" >"$own/$name"; done
  write_file "$own/cells.csv" view_awk replace_cpu_rows "$own/cells.csv" "$VIEW_DIR/cells.csv"
  sed -i '/^openmp,/d' "$own/kernels.csv"
  sed -n '/^openmp,/p' "$VIEW_DIR/kernels.csv" >>"$own/kernels.csv"
  rm -f "$own"/plain-*.csv
  cp "$VIEW_DIR/cpu-machine.txt" "$own"
  if has_file plain-cells.csv; then cp "$VIEW_DIR"/plain-*.csv "$own"; fi
  VIEW_DIR=$own
  pivot_cells
}
