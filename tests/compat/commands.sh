#!/usr/bin/env bash
# For `make compat`: every command, in a copy of the project, with the old $CXX and $NVCC.
source scripts/lib/start.sh

# prints WORDS COMMAND_AND_VARIABLES...: it must succeed, and say so.
prints() {
  local output
  if ! output=$(make "${@:2}" "CXX=$CXX" "NVCC=$NVCC" 2>&1) || [[ $output != *"$1"* ]]; then
    die "\`make ${*:2}\` did not succeed with '$1':"$'\n'"$output"
  fi
  say "make ${*:2}"
}

prints "make sweep" help help-all
prints "CUDA 11.2" doctor
prints "Exact probability: 0.225014207" exact
prints "2 right" check PROGRAM="examples/project5.cu examples/project1.cpp" RUN=checked
prints "Exact value" sweep PROGRAM=examples/project1.cpp THREADS=1 NUMTRIALS=64K RUN=program
prints "Best: 0.25 ms, at N=4" sweep PROGRAM=tests/compat/quarter.cpp AXES=N=1..4 WHERE="N != 3" RUN=axes
prints "Cells done: 3 of 3" status RUN=axes
prints "sbatch" submit DRY_RUN=1 RUN=queued

# A seed has one count, whatever the compiler.
prints "Hits: 943326" estimate TRIALS=4M RUN=answers
prints "32 replicates" estimate METHOD=sobol TRIALS=64K RUN=answers
prints "Reliability index" estimate METHOD=importance TRIALS=256K RUN=answers
prints "Outcomes of 65536 trials" outcomes TRIALS=64K SAMPLES=100 RUN=answers
printf '%s\n' speed 12 19 27 >"$SCRATCH/speeds.csv"
prints "halflen=20: " estimate AXES=halflen=20 "RANGES=sv=empirical($SCRATCH/speeds.csv)" TRIALS=64K RUN=along
prints "plain-loop" bench PARTS=openmp RUN=bench

say "Number of Trials = 1024, Blocksize = 32, MegaTrials/Second = 31.5" >"$SCRATCH/output.txt"
prints "Imported 1 CUDA" import "FILE=$SCRATCH/output.txt" RUN=imported
for run in h100 axes answers; do prints "report.pdf" report RUN=$run; done
