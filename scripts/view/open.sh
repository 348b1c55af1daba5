# Opens a run for viewing: $VIEW_DIR is a scratch copy of it in today's format, with cells.csv added.

# view_awk PROGRAM ARGUMENT...
view_awk() { VIEW_DIR=$VIEW_DIR awk -f scripts/view/library.awk -f "scripts/view/$1.awk" "${@:2}"; }

# has_file NAME: whether the view has it, with more than a header.
has_file() { has_rows "$VIEW_DIR/$1"; }

has_cells() { has_file cells.csv; }

# Whether its rows are rates of trials. The forgiving reader, the probability and the model know no others.
has_trials() { grep -q '^numtrials,axis,NUMTRIALS,' "$VIEW_DIR/columns.csv"; }

read_saved_rows() {
  if has_trials; then
    read_saved_results "$1" "$VIEW_DIR/columns.csv"
  else
    as_text "$1" | sed '1s/^\xef\xbb\xbf//; s/\r/\n/g; s/"//g' | awk '/[^, \t]/'
  fi
}

# read_rows NAME: that file of the run, which has results.csv's form unless someone rewrote it.
read_rows() {
  local path=$RUN_DIR/$1 copy=$VIEW_DIR/$1 fault
  if has_trials && view_awk strict "$path" >/dev/null && { [[ ! -s $path ]] || read -r _ <"$path"; }; then
    cp "$path" "$copy"
  else
    read_saved_rows "$path" >"$copy" || exit
    fault=$(view_awk strict "$copy") || die "$path: $fault$(has_trials || say ". It must keep its headings, its commas and its decimal points.")"
  fi
}

# make_cells ROWS CELLS
make_cells() {
  view_awk cells "$VIEW_DIR/kernels.csv" pass=survey "$VIEW_DIR/$1" pass=keep "$VIEW_DIR/$1" |
    sort -t , -k 1,1n -k 2,2n -k 3,3g -k 4,4g | cut -d , -f 5- >"$VIEW_DIR/$2"
}

# An import says so itself. In a measured run a repeat means that a column has been lost.
warn_of_repeats() {
  local repeats=$(($(wc -l <"$VIEW_DIR/results.csv") - $(wc -l <"$VIEW_DIR/cells.csv")))
  ((repeats <= 0)) || [[ $(fact origin) == imported ]] ||
    warn "$repeats row(s) of $RUN_DIR/results.csv repeat a cell; tables and graphs use the fastest"
}

open_sweep() {
  read_rows results.csv
  has_file results.csv || return 0
  migrate_kernels
  make_cells results.csv cells.csv
  warn_of_repeats
  if has_trials && ! has_file probability.csv; then migrate_file probability.csv results.csv; fi
  if has_file limits.csv; then view_awk model "$VIEW_DIR"/{limits,cells}.csv >"$VIEW_DIR/model.csv"; fi
  [[ -f $RUN_DIR/plain-loop.csv ]] || return 0
  read_rows plain-loop.csv
  make_cells plain-loop.csv plain-cells.csv
}

# Copies all but the timings, less the carriage returns that a trip through Windows leaves.
copy_run() {
  local files=("$RUN_DIR"/!(results|cells|table-*).@(csv|txt))
  : >"$VIEW_DIR/machine.txt"
  [[ ! -f ${files[0]} ]] || VIEW_DIR=$VIEW_DIR awk '
    FNR == 1 { close(copy); copy = FILENAME; sub(/.*\//, "", copy); copy = ENVIRON["VIEW_DIR"] "/" copy }
    { gsub(/\r/, ""); print > copy }' "${files[@]}"
  say "$(<"$VIEW_DIR/machine.txt")" >"$VIEW_DIR/cpu-machine.txt"
}

start_view() {
  VIEW_DIR=$(mktemp -d "$SCRATCH/view.XXXXXX")
  copy_run
  migrate_columns
  migrate_answers
}

open_run_for_viewing() {
  start_view
  if [[ -f $RUN_DIR/results.csv ]]; then open_sweep; fi
}

require_cells() {
  [[ -f $RUN_DIR/results.csv ]] || die "$RUN_DIR has no results.csv; \`make sweep RUN=$RUN\` makes one"
  has_cells || die "$RUN_DIR/results.csv has no rows yet"
}
