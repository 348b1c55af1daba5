#!/usr/bin/env bash
# `make montecarlo`: one binary, for the GPU that is present if there is one.
source scripts/lib/start.sh
source scripts/lib/toolkit.sh

# param NAME: its default in params.h.
param() { "$CXX" -std=c++11 -E -P -x c++ -include params.h - <<<"$1" | tail -n 1; }

require_compiler
BLOCKSIZE=$(parse_count BLOCKSIZE "${BLOCKSIZE:-$(param BLOCKSIZE)}" 1024)
NUMTRIALS=$(parse_trial_counts "${NUMTRIALS:-$(param NUMTRIALS)}")
[[ $NUMTRIALS != *' '* ]] || die "one binary takes one NUMTRIALS; \`make sweep\` takes a list"
check_backends
check_study

configure_host_build
prepare_scenario
if find_gpus; then choose_gpu; fi
choose_toolkit || die "$NO_CUDA"
configure_cuda_build
build "$CUDA_DIR/montecarlo-$BLOCKSIZE-$NUMTRIALS" || die "the build failed"
cp -f "$CUDA_DIR/montecarlo-$BLOCKSIZE-$NUMTRIALS" montecarlo
say "Built ./montecarlo with $TOOLKIT${CAPABILITY:+ for compute $CAPABILITY}: $NUMTRIALS trials in blocks of $BLOCKSIZE"
