#!/usr/bin/env bash
# The whole study: build a binary for each cell in parallel, measure them one at a time, keep each
# row as it comes, then draw. `make help` lists the variables, which come in the environment.
cd "$(dirname "$0")" || exit
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/measure/build.sh
source scripts/machine/gpu.sh
source scripts/machine/toolkit.sh
source scripts/common/run.sh
source scripts/view/results.sh
source scripts/measure/plan.sh
source scripts/view/graphs.sh

program_for() {
  if [[ $1 == cuda ]]; then say "$CUDA_DIR/montecarlo-$2-$3"; else say "$HOST_DIR/openmp"; fi
}

needs_limits() { [[ $CUDA_DIR && ! -f $RUN_DIR/limits.csv ]]; }

build_missing() {
  local backend size trials programs
  programs=$(
    while read -r backend size trials _; do program_for "$backend" "$size" "$trials"; done <"$SCRATCH/missing"
    if needs_limits; then say "$CUDA_DIR/limits"; fi
  )
  [[ $programs ]] || return 0
  say "Building on $OMP_NUM_THREADS cores"
  # shellcheck disable=SC2086 # a list of plain paths
  build $programs || warn "not everything could be built"
}

note_if_gpu_is_shared() {
  (($(gpu_process_count) > 0)) || return 0
  [[ $(fact note) == *"another process"* ]] || warn "another process is using the GPU; timings may suffer"
  record_facts "note: another process was using the GPU during the sweep"
}

note_if_cpu_was_busy() {
  local note="OpenMP threads had to wait for cores (a busy machine, or too many THREADS), so some CPU timings are far too slow"
  analyse busy_cpu || return 0
  warn "$note"
  record_facts "note: $note"
}

# measure_cell BACKEND SIZE TRIALS KERNELS
measure_cell() {
  local program status=0 options=(--threads "$2" --trials "$3")
  program=$(program_for "$@")
  [[ $1 == openmp ]] || options=(--device "$GPU_NUMBER")
  [[ -x $program ]] || return 1
  "$program" --csv --kernel "$4" --seed "$SEED" "${options[@]}" >"$SCRATCH/rows" 2>"$SCRATCH/cause" </dev/null 9>&- ||
    status=$?
  append_rows "$SCRATCH/rows"
  return "$status"
}

measure_missing() {
  local backend size trials kernels label number=0 total next_look=0
  total=$(grep -c . "$SCRATCH/missing") || return 0
  while read -r backend size trials kernels; do
    if [[ $backend == cuda ]]; then label="block size $size"; else label="threads $size"; fi
    label="$backend, $label, $trials trials"
    progress "[$((++number))/$total] $label"
    if [[ $backend == cuda ]] && ((SECONDS >= next_look)); then
      note_if_gpu_is_shared
      next_look=$((SECONDS + 3))
    fi
    say "its program could not be built" >"$SCRATCH/cause"
    measure_cell "$backend" "$size" "$trials" "$kernels" && continue
    [[ -s $SCRATCH/cause ]] || say "its program crashed or was killed" >"$SCRATCH/cause"
    end_progress
    say "FAILED: $label: $(<"$SCRATCH/cause")" >&2
  done <"$SCRATCH/missing"
  end_progress
}

! is_on DRY_RUN || die "DRY_RUN is for \`make submit\`; a sweep has no dry run"
name_run
load_sweep_settings
check_study
THREADS=${THREADS:-$(default_threads)}

configure_host_build
build_checking_scenario "$HOST_DIR/describe" library & # while the GPU and its toolkit are found
builder=$!
prepare_gpu "$(fact gpu)" || true
wait "$builder"
load_description
if wants_backend openmp; then require_openmp; fi

start_run "$(describe_machine)"
start_results
save_plan
resume="\`make sweep RUN=$RUN\` measures what is missing"
trap 'end_progress; warn "stopped. Finished rows are kept, and $resume."; exit 130' INT TERM

missing_cells >"$SCRATCH/missing"
build_missing
if needs_limits; then
  write_file "$RUN_DIR/limits.csv" "$CUDA_DIR/limits" --device "$GPU_NUMBER" || warn "could not measure the card's limits"
fi
measure_missing

missing_cells >"$SCRATCH/missing"
failed=$(wc -l <"$SCRATCH/missing")
if has_rows; then
  derive_tables
  note_if_cpu_was_busy
  print_summary
  say "Results and tables: $RUN_DIR/"
  draw_if_possible
fi
((failed == 0)) || die "$failed of $(planned_cells | grep -c .) cells failed or were skipped; $resume"
! needs_limits || die "the card's limits are missing; $resume"
[[ -z ${BATCH_JOB:-} ]] || : >"$(completion_mark "$BATCH_JOB")"
