#!/usr/bin/env bash
# The whole study: build a binary for each cell in parallel, measure them one at a time, keep each
# row as it comes, then draw. `make help` lists the variables, which come in the environment.
cd "$(dirname "$0")" || exit
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/common/run.sh
source scripts/view/view.sh
source scripts/machine/gpu.sh
source scripts/machine/toolkit.sh
source scripts/measure/build.sh
source scripts/measure/plan.sh
source scripts/measure/mirror.sh
source scripts/measure/cells.sh

prepare() {
  configure_host_build
  start_build "$HOST_DIR"/{describe,src/cpu/kernels.o} "$LIBRARY_DIR/sweep" # while the GPU and its toolkit are found
  if has_cuda_source; then
    WITHOUT_GPU="Your CUDA code needs a GPU and a toolkit. On a login host, \`make submit\` reaches a GPU." \
      BACKENDS=${BACKENDS:-cuda openmp} prepare_gpu "$(fact gpu)"
  else
    prepare_gpu "$(fact gpu)" || true
  fi
  if [[ $CUDA_DIR ]]; then
    keep_driver_awake
    (build_head_start) 2>/dev/null || true # the build proper will meet any error again, and show it
  fi
  finish_build || blame_scenario
  load_description
  if wants_backend openmp; then require_openmp; fi
  prepare_yours
}

describe_cpu_cache() {
  local bytes
  bytes=$(getconf LEVEL3_CACHE_SIZE 2>/dev/null) || true
  [[ ! $bytes =~ ^[1-9][0-9]*$ ]] || say "cpu_cache_bytes: $bytes"
}

note_the_neighbours() {
  if [[ $CUDA_DIR ]] && (($(gpu_process_count) > 0)); then note "another process was using the GPU during the sweep"; fi
  if wants_backend openmp && ((${THREADS##* } > OMP_NUM_THREADS)); then
    note "THREADS goes up to ${THREADS##* } and only $OMP_NUM_THREADS core(s) were usable, so the larger counts shared cores"
  fi
}

has_rows() { (($(wc -l <"$RUN_DIR/$1") > 1)); }
lacks_limits() { [[ $CUDA_DIR && ! -f $RUN_DIR/limits.csv ]]; }

# measure_missing PATTERN [ROUND]: those of the missing cells that start so.
measure_missing() {
  missing_cells "${2:-1}" | sed -nE "/^$1/p" >"$SCRATCH/cells"
  measure_cells "$SCRATCH/cells" "${2:-}"
}

build_missing() {
  if lacks_limits; then build_cells "$CUDA_LIBRARY_DIR/limits"; else build_cells; fi
  list_kernels
}

measure_gpu() {
  if lacks_limits; then
    write_file "$RUN_DIR/limits.csv" "$CUDA_LIBRARY_DIR/limits" --device "$GPU_NUMBER" || warn "could not measure the card's limits"
  fi
  measure_missing cuda
}

# src/sweep/rounds.h says why there are rounds. A program's own rate is taken once, as it prints it.
measure_cpu() {
  local round
  measure_missing 'openmp program'
  for round in $(seq "$(sweep_tool rounds)"); do measure_missing 'openmp (built-in|plain)' "$round"; done
  if [[ -f $RUN_DIR/rounds.csv ]] && ! has_rows rounds.csv; then rm "$RUN_DIR/rounds.csv"; fi
}

show_findings() {
  local kind text
  derive_tables
  print_summary
  sweep_tool probability
  while read -r kind text; do
    case $kind in
      note) note "$text" ;;
      wrong) WRONG=$text && record_facts "note: $text" ;;
      disturbed) warn "$text row(s) were disturbed, and are marked; $RESUME when the GPU is quiet" ;;
    esac
  done < <(sweep_tool remarks scenarios/catalogue.csv)
  say "Results and tables: $RUN_DIR/"
  draw_if_possible
}

name_run
load_sweep_settings
check_study
THREADS=${THREADS:-$(default_threads)}
prepare

start_run "$(describe_machine && describe_cpu_cache && describe_yours)"
start_results
save_plan
RESUME="\`make sweep RUN=$RUN\` measures what is missing" WRONG=''
trap 'end_progress; warn "stopped. Finished rows are kept, and $RESUME."; exit 130' INT TERM

note_the_neighbours
: >"$SCRATCH/failed"
build_missing
measure_gpu
measure_cpu
if has_rows results.csv; then show_findings; fi

failed=$(sort -u "$SCRATCH/failed" | wc -l)
[[ -z ${PROGRAM:-}${KERNELS:-} ]] || RESUME+=". After an edit to your code, start a new run instead"
((failed == 0)) || die "$failed of $(planned_cells | wc -l) cells failed or were skipped; $RESUME"
! lacks_limits || die "the card's limits are missing; $RESUME"
[[ -z $WRONG ]] || die "its timings are kept and marked, but $WRONG"
[[ -z ${BATCH_JOB:-} ]] || : >"$(completion_mark "$BATCH_JOB")"
