#!/usr/bin/env bash
# `make test`: the unit tests, then the commands as a user runs them. Tests that need a GPU or Slurm
# count as skipped where there is none. TESTS=tests/NAME.bats runs one file, and TESTS=unit none.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/measure/build.sh
source scripts/machine/gpu.sh
source scripts/machine/toolkit.sh

have bats || die "there is no bats here; use \`make setup test\`"
SCENARIO='' RANGES='' PROJECT1='' SEED=''
check_study
prepare_host_build
programs=(unit_tests)
if find_gpus && choose_gpu && prepare_toolkit; then
  programs+=(gpu_tests)
  export TESTS_HAVE_GPU=1
fi
TESTS_DIR=$BUILD_DIR/tests-$({ cat tests/{unit,gpu}/* && say "$HOST_DIR $CUDA_DIR"; } | digest)
programs=("${programs[@]/#/$TESTS_DIR/}")
CPATH=$PWD/.tools/env/include${CPATH:+:$CPATH} build "${programs[@]}" ||
  die "the tests do not build; if doctest is missing, use \`make setup test\`"

status=0
: >"$SCRATCH/bats"
for program in "${programs[@]}"; do "$program" 2>&1 | tee -a "$SCRATCH/unit" || status=1; done
# shellcheck disable=SC2086 # a list of files
[[ ${TESTS:-} == unit ]] || bats --tap --print-output-on-failure ${TESTS:-tests} | tee "$SCRATCH/bats" || status=1

awk '/test cases:/ { passed += $6; failed += $9 }
  /^not ok / { failed++ }
  /^ok / { if (/ # skip/) skipped++; else passed++ }
  END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }' "$SCRATCH/unit" "$SCRATCH/bats"
exit "$status"
