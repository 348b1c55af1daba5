# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
# A variable on the command line is used, or the user is told.
load helpers

@test "a variable that would give another study is refused, with the name that was meant" {
  export BUILD_DIR=build
  refuses "did you mean RANGES?" make exact RANGE=sv=10:40
  refuses 'did you mean RANGES="sv=10:40"?' make exact sv=10:40
  refuses "did you mean SCENARIO?" make exact scenario=golf
  refuses "did you mean SCENARIO?" make outcomes SENARIO=golf
  refuses "did you mean TRIALS?" make estimate NUMTRIALS=4K
  refuses "did you mean NUMTRIALS?" make sweep TRIALS=4K
  refuses "did you mean BLOCKSIZES?" make sweep BLOCKSIZE=8
  refuses "did you mean THREADS?" make sweep NUMT=4
  refuses 'did you mean `make submit`?' make sweep SUBMIT=1
  refuses 'did you mean `make submit`?' make sweep DRY_RUN=1
  refuses "did you mean BACKENDS?" make submit BACKEND=openmp
  refuses "did you mean RUNS?" make compare RUN=a
  refuses "did you mean SEED?" make setup sweep SEDE=1
  [[ ! -e build && ! -e data ]]
}

@test "any other unused variable gets a warning, and stays text" {
  succeeds make help 'CC=$(shell touch ran)' SEED=7
  says "does not use CC"
  says "does not use SEED"
  succeeds make exact ACCOUNT=mine
  says "does not use ACCOUNT"
  says "0.225014207"
  [[ ! -e ran ]]
}

@test "any goal may use a variable, and local.mk and the environment may hold others" {
  without gnuplot
  printf '%s\n' 'SEED = 7 # lucky' 'BLOCKSIZE = 64' 'DRY_RUN = 1' 'ACCOUNT = mine' >local.mk
  AUTHOR=me succeeds make exact sweep NUMTRIALS=1K THREADS=1 RUN=a
  never_says "does not use"
  same "$(distinct data/a/results.csv seed)" 7
}

@test "make help-all names every command and variable" {
  succeeds make help-all
  for word in $(sed -n '/^COMMANDS :=/,/^$/p' Makefile | tr -d '\\:=') clean; do
    [[ $word == @(COMMANDS|job-settings|help) ]] || says "make $word "
  done
  for word in $(every_variable); do says "  $word "; done
}

@test "the table's defaults are those of params.h" {
  in_table() { sed -n "s/^$1 *| [^|]*$2[^|]*| (\{0,1\}\([^ )]*\).*/\1/p" scripts/lib/variables.txt; }
  in_header() { g++ -E -P -x c++ -include params.h - <<<"$1" | tail -n 1; }
  same "$(in_table SCENARIO scenario)" "$(in_header SCENARIO)"
  same "$(in_table BLOCKSIZE montecarlo)" "$(in_header BLOCKSIZE)"
  same "$(in_table NUMTRIALS montecarlo)" "$(($(in_header NUMTRIALS) >> 20))M"
  grep -q "kDefaultSeed = $(in_table SEED sweep);" params.h
}

@test "lint refuses an include from a higher layer" {
  layers() { awk -f scripts/dev/layers.awk "$@"; }
  succeeds layers src/timing/gpu/harness.cpp src/util/text.cpp
  echo '#include "../../analysis/task.h"' >>src/timing/gpu/harness.cpp
  refuses "timing may not include from analysis" layers src/timing/gpu/harness.cpp
}
