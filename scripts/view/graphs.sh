# For the commands that do not yet source view.sh.

require_gnuplot() { have gnuplot || die "there is no gnuplot here; \`make setup\` installs it"; }

chart_file() { run_awk "counts facts statistics $1" FS=, "${@:3}" "$RUN_DIR/$2"; }

draw_all() (
  source scripts/view/view.sh
  derive_tables
  [[ -z ${OPENMP:-} ]] || take_cpu_from "$OPENMP"
  draw_all "$GRAPH_DIR" svg
)

draw_if_possible() (
  source scripts/view/view.sh
  [[ -z ${ROWS:-} ]] || derive_tables
  draw_if_possible
)
