# Which cells a sweep is to measure, and which of them its run still lacks. Needs settings.sh, run.sh.

# Takes the sweep's variables from the user, then from the run, then from the defaults.
load_sweep_settings() {
  # shellcheck disable=SC2086 # lists of names
  recall_settings $STUDY_VARIABLES $MATRIX_VARIABLES
  check_matrix
}

# with_saved NAME: that list joined with the run's. An empty BACKENDS means both already.
with_saved() {
  local saved
  saved=$(saved_setting "$1")
  if [[ -z $(saved_setting NUMTRIALS) ]]; then
    say "${!1}"
  elif [[ $saved && ${!1} ]]; then
    words_of "$saved ${!1}" | sort -n | uniq | paste -sd ' ' -
  fi
}

# The run's plan only grows: measuring one more cell must not make it forget an unfinished sweep.
save_plan() {
  # shellcheck disable=SC2086 # a list of names
  BACKENDS=$(with_saved BACKENDS) BLOCKSIZES=$(with_saved BLOCKSIZES) NUMTRIALS=$(with_saved NUMTRIALS) \
    THREADS=$(with_saved THREADS) save_settings $MATRIX_VARIABLES
}

# Prints "BACKEND SIZE TRIALS" a cell, where SIZE is the block size or the thread count.
planned_cells() {
  local size trials
  if has_word cuda "$BACKENDS" || [[ -z $BACKENDS && $(fact gpu) ]]; then
    for trials in $NUMTRIALS; do for size in $BLOCKSIZES; do say "cuda $size $trials"; done; done
  fi
  if wants_backend openmp; then
    for trials in $NUMTRIALS; do for size in $THREADS; do say "openmp $size $trials"; done; done
  fi
}

# Prints "BACKEND SIZE TRIALS KERNEL,KERNEL" for each planned cell that lacks a kernel's row.
missing_cells() {
  { [[ ! -f $RUN_DIR/results.csv ]] || read_results "$RUN_DIR/results.csv"; } >"$SCRATCH/done.csv"
  planned_cells | run_awk "columns cells missing" "$SCRATCH/done.csv" FS=' ' planned=1 -
}
