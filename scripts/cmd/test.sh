#!/usr/bin/env bash
# `make test`: the unit tests, and the commands as a user runs them, a file to a core. Tests that need
# a GPU or Slurm count as skipped where there is none. TESTS names some files, or is `unit` for none.
source scripts/lib/start.sh
source scripts/lib/toolkit.sh

have bats || die "there is no bats here; use \`make setup test\`"
# Every test finds the library built there. Name a folder to keep it from one `make test` to the next.
export TESTS_SHARED=${TESTS_SHARED:-$SCRATCH/shared}
BUILD_DIR=$TESTS_SHARED/build
SEED='' configure_default_build
programs=(unit_tests)
if find_gpus && choose_gpu && prepare_toolkit; then
  programs+=(gpu_tests)
  export TESTS_HAVE_GPU=1
fi
tell_make TESTS_DIR "$BUILD_DIR/tests-$({ cat tests/{unit,gpu}/* && say "$HOST_DIR $CUDA_DIR"; } | digest)"
programs=("${programs[@]/#/$TESTS_DIR/}")
CPATH=$PWD/.tools/env/include${CPATH:+:$CPATH} build "${programs[@]}" "$LIBRARY_DIR"/{sweep,estimate} \
  "$HOST_DIR"/{describe,openmp,plain_loop,outcomes,{estimate,outcomes}-{plain,sobol}} ||
  die "the tests do not build; if doctest is missing, use \`make setup test\`"

# run_tests PROGRAM_OR_FILE: its lines are printed together, when it ends.
# shellcheck disable=SC2317 # xargs calls it
run_tests() {
  local lines status=0 runner=(bats --tap --timing --print-output-on-failure)
  [[ $1 == *.bats ]] || runner=(env)
  lines=$("${runner[@]}" "$1" 2>&1) || status=1
  printf '# %s\n%s\n' "${1##*/}" "$lines"
  return "$status"
}
export -f run_tests

# The two slowest files start first.
chosen=${TESTS:-$(say tests/{scenarios,sweep}.bats tests/!(scenarios|sweep).bats)}
status=0
# shellcheck disable=SC2016,SC2086 # a list of plain files, and code for another shell
printf '%s\n' ${chosen#unit} "${programs[@]}" | xargs -P "$(usable_cores)" -I FILE bash -c 'run_tests "$1"' - FILE |
  tee "$SCRATCH/log" || status=1

awk '/test cases:/ { passed += $6; failed += $9 }
  /^not ok / { failed++ }
  /^ok / { if (/ # skip/) skipped++; else passed++ }
  END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }' "$SCRATCH/log"
exit "$status"
