# Which cells a sweep is to measure. Needs settings.sh and run.sh, and no compiler.
source scripts/measure/yours.sh

MAX_KNOB_CELLS=10000
PLAIN_LOOP_TRIALS=$((1 << 22)) # a few seconds, over all the thread counts

# Takes the sweep's variables from the user, then from the run, then from the defaults. THREADS stays
# empty unless given: its default depends on the machine that does the work.
load_sweep_settings() {
  recall_settings sweep
  use_defaults sweep
  check_backends
  check_yours
  BLOCKSIZES=$(parse_counts BLOCKSIZES "$BLOCKSIZES" 1024)
  THREADS=${THREADS:+$(parse_counts THREADS "$THREADS" 4096)}
  if is_project1_alone; then
    NUMTRIALS=$(parse_counts NUMTRIALS "$NUMTRIALS" "$MAX_TRIALS")
  else
    NUMTRIALS=$(parse_trial_counts "$NUMTRIALS")
  fi
  [[ -z $KNOB_NAMES ]] || check_cell_count
}

check_cell_count() {
  local name sizes=$BLOCKSIZES factors=() count
  has_cuda_source || sizes=${THREADS:-$(default_threads)}
  for name in $KNOB_NAMES; do factors+=("$(wc -w <<<"${VALUES_OF[$name]}")"); done
  factors+=("$(wc -w <<<"$sizes")" "$(wc -w <<<"$NUMTRIALS")")
  count=$(awk 'BEGIN { n = 1; for (i = 1; i < ARGC; i++) n *= ARGV[i]; printf "%.0f", n }' "${factors[@]}")
  at_most "$count" "$MAX_KNOB_CELLS" ||
    die "KNOBS and the lists make $count cells, and a sweep takes $MAX_KNOB_CELLS at most: shorten some"
}

# cells_at BACKEND SOURCE SIZE TRIALS: a cell for each setting of the user's source, if there is one.
cells_at() {
  local setting
  has_source "$1-$2" || return 0
  for setting in $(settings_of "$1-$2"); do say "$1 $2 $3 $4 $setting"; done
}

# The most of NUMTRIALS that the plain loop has time for, so that the GPU has a cell to set beside it.
plain_loop_trials() {
  local trials chosen=$PLAIN_LOOP_TRIALS
  for trials in $NUMTRIALS; do ((trials > PLAIN_LOOP_TRIALS)) || chosen=$trials; done
  say "$chosen"
}

# Prints "BACKEND SOURCE SIZE TRIALS SETTING" a cell, as src/sweep/plan.h describes.
planned_cells() {
  local size trials
  if has_word cuda "$BACKENDS" || [[ -z $BACKENDS && $(fact gpu) ]]; then
    for trials in $NUMTRIALS; do
      for size in $BLOCKSIZES; do
        say "cuda built-in $size $trials -"
        cells_at cuda kernels "$size" "$trials"
        cells_at cuda program "$size" "$trials"
      done
    done
  fi
  wants_backend openmp || return 0
  for trials in $NUMTRIALS; do
    for size in $THREADS; do
      is_project1_alone || say "openmp built-in $size $trials -"
      cells_at openmp program "$size" "$trials"
    done
  done
  is_project1_alone || for size in $THREADS; do say "openmp plain $size $(plain_loop_trials) -"; done
}

# joined NAME: that list with the run's. An empty BACKENDS means both already.
joined() {
  local saved
  saved=$(saved_setting "$1")
  if [[ -z $(saved_setting NUMTRIALS) ]]; then
    say "${!1}"
  elif [[ $1 != BACKENDS || ($saved && ${!1}) ]]; then
    words_of "$saved ${!1}" | sort -n | uniq | paste -sd ' ' -
  fi
}

# The run's plan only grows: measuring one more cell must not make it forget an unfinished sweep.
# Call it in a subshell, for it changes the lists.
widen_to_run() {
  KNOBS="$(saved_setting KNOBS) $KNOBS"
  check_knobs
  BACKENDS=$(joined BACKENDS) BLOCKSIZES=$(joined BLOCKSIZES) NUMTRIALS=$(joined NUMTRIALS) THREADS=$(joined THREADS)
}
