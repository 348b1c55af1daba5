#!/usr/bin/env bash
# `make report`: the PDF, from a run's files alone. Everything reaches typst as data in a file, never
# as markup.
source scripts/lib/start.sh
source scripts/lib/text.sh
source scripts/view/view.sh

# What report/*.typ reads. typst cannot ask whether a file exists, so one that the run lacks is empty.
READ_BY_TYPST=({,cpu-}machine.txt {,plain-}cells.csv columns.csv kernels.csv limits.csv model.csv probability.csv slowness.csv
  estimate.csv estimate-{error,regions}.csv estimate-axes.txt formula.txt
  outcomes.txt outcomes-{summary,sensitivity,inputs,convergence}.csv)
WORK=$SCRATCH/report
MOST_ROWS=3000

text_if_there() { [[ ! -f $1 ]] || as_text "$1"; }

# For report/any-program.typ. It gets the best setting's tables, and not the cells, which may be many.
take_excerpts() {
  local file
  view_awk excerpts "out=$WORK" "$VIEW_DIR/cells.csv"
  if has_file speedup.txt; then view_awk excerpts "out=$WORK" "$VIEW_DIR/speedup.csv"; fi
  cp "$VIEW_DIR"/curves/*.csv "$WORK"
  for file in findings.txt speedup.txt; do text_if_there "$VIEW_DIR/$file" >"$WORK/$file"; done
  : >"$WORK/cells.csv"
}

thin_cells() {
  local cells=$VIEW_DIR/cells.csv
  { head -n 1 "$cells" && view_awk thin pass=survey "$cells" pass=keep "$cells"; } >"$WORK/cells.csv"
  say "all_rows: $(($(wc -l <"$cells") - 1))" >>"$WORK/names.txt"
}

have typst || die "there is no typst here; \`make setup\` installs it"
require_gnuplot
find_run results.csv estimate.csv outcomes-histogram.csv
NOTES=${NOTES:-} NOTES=${NOTES/#\~\//$HOME/}
[[ -z $NOTES || (-f $NOTES && -r $NOTES) ]] || die "NOTES: cannot read '$NOTES'"

mkdir "$WORK"
cp report/*.typ "$WORK"
text_if_there "${NOTES:-$RUN_DIR/notes.txt}" >"$WORK/notes.txt"
say "${AUTHOR:-}" >"$SCRATCH/AUTHOR"
(cd "$SCRATCH" && as_text AUTHOR) >"$WORK/author.txt"
printf '%s\n' "run: $RUN" "cpu_run: ${OPENMP:-$RUN}" >"$WORK/names.txt"

open_run_for_viewing
if has_cells; then
  write_tables
elif [[ ! -f $RUN_DIR/estimate.csv && ! -f $RUN_DIR/outcomes-histogram.csv ]]; then
  die "$RUN_DIR has no timings, estimate or outcomes to report; \`make sweep RUN=$RUN\` measures some"
fi
[[ -z ${OPENMP:-} ]] || has_trials || die "OPENMP: $RUN is a sweep with AXES, which has no CPU side to replace"
[[ -z ${OPENMP:-} ]] || take_cpu_from "$OPENMP"
for method in $(known_methods); do READ_BY_TYPST+=("estimate-$method.txt"); done
for file in "${READ_BY_TYPST[@]}"; do text_if_there "$VIEW_DIR/$file" >"$WORK/$file"; done
if ! has_trials; then
  take_excerpts
elif has_cells && (($(wc -l <"$WORK/cells.csv") > MOST_ROWS)); then
  thin_cells
fi

# A small canvas keeps the graphs' lettering legible on the page.
GRAPH_SIZE=840,440 draw_all "$WORK" svg
(cd "$WORK" && printf '%s\n' *.svg >graphs.txt)

# typst draws a box for a letter that no font has, and says so only when it is held to PDF/A.
say '#import "files.typ": text-of; #text-of("author.txt") #text-of("notes.txt")' >"$WORK/letters.typ"
if grep -q '[^[:print:][:space:]]' "$WORK"/{author,notes}.txt &&
  [[ $(typst compile --pdf-standard a-2b "$WORK/letters.typ" 2>&1) == *"could not be displayed"* ]]; then
  warn "no font here has some letters of AUTHOR or the notes, so they show as boxes; TYPST_FONT_PATHS names a folder of more fonts"
fi
typst compile "$WORK/report.typ" "$WORK/report.pdf" || die "typst could not set the report. This is $(typst --version), and it takes 0.13 or later."
write_file "$RUN_DIR/report.pdf" cat "$WORK/report.pdf" || die "cannot write to $RUN_DIR"
say "Report: $RUN_DIR/report.pdf"
