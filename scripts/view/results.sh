# results.csv: adding to it, reading it in any shape, and the tables that follow from it.

MAX_INPUT_BYTES=50000000

start_results() {
  local results=$RUN_DIR/results.csv
  [[ -s $results ]] || write_file "$results" say "$(result_columns)" || die "cannot write to $RUN_DIR"
  if [[ $(sed -n 1p "$results") != "$(result_columns)" || $(tail -c 1 "$results") ]]; then
    die "another program has rewritten $results. It can be drawn but not added to: choose another RUN."
  fi
}

has_rows() { (($(wc -l <"$RUN_DIR/results.csv") > 1)); }

# The file is replaced, not appended to, so that neither a kill nor a full disk can leave half a row.
append_rows() {
  local rows
  rows=$(grep ',measured$' "$1") || return 0
  write_file "$RUN_DIR/results.csv" cat "$RUN_DIR/results.csv" - <<<"$rows" ||
    die "cannot write to $RUN_DIR: is the disk full? The rows so far are whole."
}

# Prints a text file as bytes that awk can take a line at a time.
plain_text() {
  local start
  start=$(head -c 2 <"$1" | od -An -tx1 | tr -d ' ')
  if [[ $start == fffe || $start == feff ]]; then
    iconv -f UTF-16 -t UTF-8 <"$1"
  elif (($(tr -dc '\000' <"$1" | wc -c) > 0)); then
    die "$1 is not text. From a spreadsheet, save it as CSV."
  elif (($(wc -l <"$1") == 0)); then
    tr '\r' '\n' <"$1"
  else
    cat <"$1"
  fi
}

# read_results FILE: the one reader. Prints the rows in results.csv's own form, or says what is wrong.
read_results() {
  [[ -f $1 && -r $1 ]] || die "cannot read '$1'"
  (($(wc -c <"$1") <= MAX_INPUT_BYTES)) || die "$1 is over 50 MB, which is too large for a table of timings"
  plain_text "$1" >"$SCRATCH/text" || die "cannot read '$1' as text"
  # Some awks take quadratic time over one huge line, and the reader refuses a long one anyway.
  cut -b 1-20001 "$SCRATCH/text" |
    SOURCE_FILE=$1 RESULT_COLUMNS=$(result_columns) FIELDS=${FIELDS:-} DECIMAL=${DECIMAL:-} \
      run_awk "read_text read_numbers read_headings read_guess read_rows" || exit
}

# Reads the run into $ROWS.
load_rows() {
  [[ -f $RUN_DIR/results.csv ]] || die "$RUN_DIR has no results.csv; \`make sweep RUN=$RUN\` makes one"
  ROWS=$SCRATCH/$RUN.csv
  read_results "$RUN_DIR/results.csv" >"$ROWS"
  (($(wc -l <"$ROWS") > 1)) || die "$RUN_DIR/results.csv has no rows yet"
}

# analyse "NAME..." [ASSIGNMENT...]: runs awk programs over $ROWS, with the run's facts at hand.
analyse() {
  run_awk "columns cells counts facts statistics $1" "${@:2}" "$ROWS"
}

# Prints "BACKEND KERNEL" for each pair that has rows.
list_series() { sed 1d "$ROWS" | cut -d , -f 2,3 | sort -u | tr , ' '; }

derive_tables() {
  local backend kernel
  load_rows
  while read -r backend kernel; do
    write_file "$RUN_DIR/table-$backend-$kernel.csv" analyse table "wanted=$backend $kernel"
  done < <(list_series)
  if [[ -f $RUN_DIR/limits.csv ]] && has_word classic "$(list_series | sed -n 's/^cuda //p' | xargs)"; then
    write_file "$RUN_DIR/model.csv" analyse model
  fi
}

print_summary() { analyse summary; }
