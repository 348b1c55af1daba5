# Builds and measures a sweep's cells, and keeps their rows. Needs plan.sh, build.sh and mirror.sh.
# A cell is five words: BACKEND SOURCE SIZE TRIALS SETTING.
source scripts/measure/program.sh

# sweep_tool COMMAND ARGUMENT...: src/sweep/main.cpp lists them.
sweep_tool() { "$LIBRARY_DIR/sweep" "$1" "$RUN_DIR" "${@:2}"; }

# missing_cells ROUND: each cell that the run still lacks, followed by the kernels that it lacks.
missing_cells() { planned_cells | sweep_tool missing "$1"; }

binary_for() {
  local cell=$3-$4 setting=${5//=/+}
  [[ $setting == - ]] || cell+=@${setting//,/@}
  case $1-$2 in
    cuda-built-in) say "$CUDA_DIR/montecarlo-$cell" ;;
    cuda-kernels) say "$KERNELS_DIR/kernels-$cell" ;;
    cuda-program) say "$CUDA_PROGRAM_DIR/program-$cell" ;;
    openmp-built-in) say "$HOST_DIR/openmp" ;;
    openmp-plain) say "$HOST_DIR/plain_loop" ;;
    openmp-program) say "$OPENMP_PROGRAM_DIR/program-$cell" ;;
  esac
}

label_of() {
  local size="threads $3"
  [[ $1 != cuda ]] || size="block size $3"
  case $2 in
    built-in) printf '%s' "$1" ;;
    plain) printf '%s' "plain loop" ;;
    kernels | program) printf '%s' "${FILE_OF[$1-$2]##*/}" ;;
  esac
  say ", $size, $4 trials$([[ $5 == - ]] || say ", ${5//,/, }")"
}

# Of the GPU's code, what can be compiled while the library still is, before the run says which cells
# it lacks. The bound keeps a resumed sweep from compiling much in vain.
build_head_start() {
  local size trials
  # shellcheck disable=SC2046 # a list of plain paths
  build "$CUDA_LIBRARY_DIR"/src/{gpu/harness,tools/limits}.o $(
    for trials in $NUMTRIALS; do for size in $BLOCKSIZES; do say "$CUDA_DIR/cell-$size-$trials.o"; done; done |
      sed -n "1,$((2 * OMP_NUM_THREADS))p"
  )
}

# build_cells OTHER...: those programs, and the binaries of the missing cells. Nothing is measured
# meanwhile, for a busy host halves the rate of a first launch.
build_cells() {
  local cell binaries
  binaries=$(missing_cells 1 | while read -ra cell; do binary_for "${cell[@]}"; done | awk '!seen[$0]++')
  [[ $binaries$* ]] || return 0
  say "Building on $OMP_NUM_THREADS cores"
  # shellcheck disable=SC2086 # a list of plain paths
  build "$@" $binaries || warn "not everything could be built"
}

start_results() {
  local results=$RUN_DIR/results.csv
  [[ -s $results ]] || write_file "$results" sweep_tool header || cannot_write "$RUN_DIR"
  if [[ $(sed -n 1p "$results") != "$(sweep_tool header)"* || $(tail -c 1 "$results") ]] || grep -q $'\r' "$results"; then
    die "another program has rewritten $results. It can be drawn but not added to: choose another RUN."
  fi
}

print_plan() { (widen_to_run && planned_cells | sweep_tool plan); }

save_plan() {
  write_file "$RUN_DIR/plan.csv" print_plan || cannot_write "$RUN_DIR"
  (widen_to_run && save_settings list)
}

# kernels_in BINARY BACKEND SOURCE
kernels_in() {
  local name
  if [[ $3 == program ]]; then
    name=$(kernel_name "$2-$3")
    printf '%s\n' kernel,description "$name,is the program $name.${FILE_OF[$2-$3]##*.}"
  else
    "$1" --list
  fi
}

# Asks the first binary of each source which kernels it has, if the run has not yet.
list_kernels() {
  local cell binary listed=''
  while read -ra cell; do
    if [[ ${cell[5]} != all ]] || has_word "${cell[0]}-${cell[1]}" "$listed"; then continue; fi
    binary=$(binary_for "${cell[@]}")
    [[ -x $binary ]] || continue
    kernels_in "$binary" "${cell[@]}" >"$SCRATCH/list" || die "its kernels could not be listed"
    write_file "$RUN_DIR/kernels.csv" sweep_tool kernels "${cell[*]:0:5}" <"$SCRATCH/list" || exit
    listed+=" ${cell[0]}-${cell[1]}"
  done < <(missing_cells 1)
  [[ -z $listed ]] || save_plan
}

# A file is replaced, not appended to, so that neither a kill nor a full disk can leave half a row.
keep_rows() {
  local file changed=$SCRATCH/changed
  rm -rf "$changed" && mkdir "$changed"
  sweep_tool add "$1" "$changed" <"$SCRATCH/rows" || return
  for file in {results,plain-loop,rounds,probability,model}.csv; do
    [[ ! -f $changed/$file ]] || write_file "$RUN_DIR/$file" cat "$changed/$file" ||
      die "cannot write to $RUN_DIR: is the disk full? The rows so far are whole."
  done
}

# measure_cell CELL... KERNELS: prints its rows.
measure_cell() {
  local binary
  binary=$(binary_for "$@")
  [[ -x $binary ]] || { say "its program could not be built" >&2 && return 1; }
  case $1-$2 in
    *-program) measure_program "$binary" "$1" "$3" "$4" "${*:1:5}" ;;
    cuda-*) "$binary" --csv --kernel "$6" --seed "$SEED" --device "$GPU_NUMBER" ;;
    openmp-built-in) "$binary" --csv --kernel "$6" --seed "$SEED" --threads "$3" --trials "$4" ;;
    openmp-plain) "$binary" --csv --seed "$SEED" --threads "$3" --trials "$4" ;;
  esac
}

# One cause is told once, however many cells share it.
report_failure() {
  [[ -s $SCRATCH/cause ]] || say "its program crashed or was killed" >"$SCRATCH/cause"
  sed -i 's/^error: //' "$SCRATCH/cause"
  if cmp -s "$SCRATCH/cause" "$SCRATCH/last-cause"; then
    grep -q 'could not be built' "$SCRATCH/cause" || say "FAILED: $1: likewise" >&2
    return
  fi
  say "FAILED: $1: $(<"$SCRATCH/cause")" >&2
  cp "$SCRATCH/cause" "$SCRATCH/last-cause"
}

# measure_cells FILE [ROUND]: those that fail are added to $SCRATCH/failed.
measure_cells() {
  local cell label status number=0 total
  total=$(grep -c . "$1") || return 0
  while read -ra cell; do
    label=$(label_of "${cell[@]}") status=0
    [[ ${2:-} && ! -t 1 && $number -gt 0 ]] || progress "[$((number + 1))/$total${2:+, round $2}] $label"
    number=$((number + 1))
    # In a subshell, or what the script says on Ctrl-C would go to the cell's files too.
    (measure_cell "${cell[@]}") >"$SCRATCH/rows" 2>"$SCRATCH/cause" </dev/null 9>&- || status=$?
    keep_rows "${cell[*]:0:5}" || status=$?
    [[ ! -f $SCRATCH/note ]] || note "$(cat "$SCRATCH/note" && rm "$SCRATCH/note")"
    ((status != 0)) || continue
    say "${cell[*]:0:5}" >>"$SCRATCH/failed"
    end_progress
    report_failure "$label"
  done <"$1"
  end_progress
}
