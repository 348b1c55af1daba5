# The forgiving reader, for text that we did not write. Our own files have a strict one.
source scripts/lib/text.sh

# run_reader COLUMNS_CSV: reads stdin with the awk programs of this folder.
run_reader() {
  local part programs=()
  for part in lines numbers units headings labelled headed bare guess grid read write_rows; do
    programs+=(-f "scripts/import/$part.awk")
  done
  # Some awks take quadratic time over one huge line, and the reader refuses a long one anyway.
  sed 's/\r*$//; s/\r/\n/g' | cut -b 1-20001 | COLUMN_LIST=$1 awk "${programs[@]}"
}

read_table() {
  local text=$SCRATCH/text.$BASHPID
  [[ ! -f $1 || ! -r $1 ]] || (($(wc -c <"$1") <= 50000000)) || die "$1 is over 50 MB, which is too large for a table of timings"
  as_text "$1" >"$text"
  (($(tr -dc '\000' <"$text" | wc -c) == 0)) || die "$1 is not text. From a spreadsheet, save it as CSV."
  SOURCE_FILE=$1 run_reader "$2" <"$text" || exit
}

# read_foreign FILE: prints its rows in the form of results.csv, helped by FIELDS and DECIMAL. FIELDS
# overrules a header, unless the file can be read only by the header.
read_foreign() {
  local reading=(read_table "$1" scripts/view/migrate/columns.csv) rows=$SCRATCH/by-fields
  export READING=foreign FIELDS=${FIELDS:-} DECIMAL=${DECIMAL:-}
  if [[ $FIELDS ]] && (FIELDS_OVERRULE=1 "${reading[@]}") >"$rows" 2>"$rows.notes"; then
    cat "$rows" && cat "$rows.notes" >&2
  else
    FIELDS_OVERRULE='' "${reading[@]}"
  fi
}

# read_saved_results FILE COLUMNS_CSV: the same for a run's results.csv, after a spreadsheet or a person
# rewrote it.
read_saved_results() { READING=saved RUN_ORIGIN=$(fact origin) FIELDS='' DECIMAL='' read_table "$1" "$2"; }
