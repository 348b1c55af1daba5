#!/usr/bin/env bash
# `make report`: the PDF, from a run's files alone. Everything reaches typst as data in a file, never
# as markup.
source scripts/common/start.sh
source scripts/common/run.sh
source scripts/view/results.sh
source scripts/view/graphs.sh

WORK=$SCRATCH/report

# add_text NAME COMMAND...: typst takes only valid UTF-8, and needs every file to exist.
add_text() { "${@:2}" | { iconv -c -f UTF-8 -t UTF-8 || true; } | tr -d '\000-\010\013-\037' >"$WORK/$1"; }

print_if_there() { [[ ! -f $1 ]] || cat <"$1"; }

print_notes() { [[ ! -f $NOTES ]] || plain_text "$NOTES"; }

# Replaces this run's OpenMP rows with those of the run OPENMP.
borrow_cpu_rows() {
  local scenario
  check_run_name OPENMP "$OPENMP"
  RUN=$OPENMP RUN_DIR=data/$OPENMP ROWS='' load_rows
  grep -q '^[^,]*,openmp,' "$SCRATCH/$OPENMP.csv" || die "OPENMP: the run '$OPENMP' has no OpenMP rows"
  scenario=$(RUN_DIR=data/$OPENMP fact scenario)
  [[ -z $scenario || -z $(fact scenario) || $scenario == "$(fact scenario)" ]] ||
    die "OPENMP: '$OPENMP' is a run of $scenario, and '$RUN' of $(fact scenario)"
  { grep -v '^[^,]*,openmp,' "$ROWS" && grep '^[^,]*,openmp,' "$SCRATCH/$OPENMP.csv"; } >"$SCRATCH/both"
  ROWS=$SCRATCH/both CPU_RUN_DIR=data/$OPENMP
}

have typst || die "there is no typst here; \`make setup\` installs it"
require_gnuplot
find_run results.csv
NOTES=${NOTES:-} NOTES=${NOTES/#\~\//$HOME/}
[[ -z $NOTES || (-f $NOTES && -r $NOTES) ]] || die "NOTES: cannot read '$NOTES'"
NOTES=${NOTES:-$RUN_DIR/notes.txt}

mkdir "$WORK"
cp report/*.typ "$WORK"
derive_tables
analyse report_probability >"$WORK/probability.csv"
[[ -z ${OPENMP:-} ]] || borrow_cpu_rows
analyse report_rows >"$WORK/rows.csv"

add_text names.txt printf '%s\n' "run: $RUN" "cpu_run: ${OPENMP:-$RUN}"
add_text author.txt say "${AUTHOR:-}"
add_text notes.txt print_notes
add_text cpu-machine.txt print_if_there "${CPU_RUN_DIR:-$RUN_DIR}/machine.txt"
for file in machine.txt limits.csv model.csv outcomes-inputs.csv; do add_text "$file" print_if_there "$RUN_DIR/$file"; done

FORMATS=svg GRAPH_DIR=$WORK
draw_all
(cd "$WORK" && printf '%s\n' *.svg >graphs.txt)

typst compile "$WORK/report.typ" "$WORK/report.pdf" || die "typst could not set the report; it needs version 0.13 or later"
write_file "$RUN_DIR/report.pdf" cat "$WORK/report.pdf"
say "Report: $RUN_DIR/report.pdf"
