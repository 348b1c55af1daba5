# The forgiving reader, for text that we did not write. Our own files have a strict one.
source scripts/common/text.sh

IMPORTED_COLUMNS="scenario backend kernel blocksize threads numtrials seed hits probability megatrials_per_second
  spread samples warm_megatrials_per_second first_launch_megatrials_per_second
  with_transfers_megatrials_per_second gigabytes_per_second occupancy lane_use origin"
MEASURED_ONLY_COLUMNS="clock_mhz disturbed check timer"
MAX_INPUT_BYTES=50000000

# run_reader WRITER: reads stdin with the awk programs of this folder, of which the last prints.
run_reader() {
  local part programs=()
  for part in lines numbers headings labelled headed bare guess grid read "$1"; do
    programs+=(-f "scripts/import/$part.awk")
  done
  # Some awks take quadratic time over one huge line, and the reader refuses a long one anyway.
  sed 's/\r*$//; s/\r/\n/g' | cut -b 1-20001 |
    IMPORTED_COLUMNS=$IMPORTED_COLUMNS MEASURED_ONLY_COLUMNS=$MEASURED_ONLY_COLUMNS awk "${programs[@]}"
}

read_table() {
  local text=$SCRATCH/text.$BASHPID
  [[ ! -f $1 || ! -r $1 ]] || (($(wc -c <"$1") <= MAX_INPUT_BYTES)) ||
    die "$1 is over 50 MB, which is too large for a table of timings"
  as_text "$1" >"$text"
  (($(tr -dc '\000' <"$text" | wc -c) == 0)) || die "$1 is not text. From a spreadsheet, save it as CSV."
  SOURCE_FILE=$1 run_reader write_rows <"$text" || exit
}

# read_foreign FILE: prints its rows in the form of results.csv, helped by FIELDS and DECIMAL.
read_foreign() {
  READING=foreign KNOB_COLUMNS='' FIELDS=${FIELDS:-} DECIMAL=${DECIMAL:-} read_table "$1"
}

# read_saved_results FILE: the same for a run's results.csv, after a spreadsheet or a person rewrote it.
read_saved_results() {
  # shellcheck disable=SC2034 # fact reads it
  local RUN_DIR=${1%/*}
  READING=saved KNOB_COLUMNS=$(fact knobs) RUN_ORIGIN=$(fact origin) FIELDS='' DECIMAL='' read_table "$1"
}

# read_program_output FILE BACKEND SIZE TRIALS: what a user's program printed for that cell, as
# "RATE PROBABILITY HALF_LAST_DIGIT PRINTED_SIZE PRINTED_TRIALS", with - for what it left out.
read_program_output() {
  tr -d '\000' <"$1" |
    READING=program SOURCE_FILE="its output" CELL_BACKEND=$2 CELL_SIZE=$3 CELL_TRIALS=$4 \
      KNOB_COLUMNS='' FIELDS='' DECIMAL=. run_reader write_cell
}
