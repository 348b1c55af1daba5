load helpers

# counts HITS NAME=VALUE...: all three kernels count that in 4M trials, and pass the sweep's own check.
counts() {
  without gnuplot
  rm -rf data
  succeeds make sweep NUMTRIALS=4M THREADS=2 RUN=a "${@:2}"
  same "$(cells data/a/results.csv 8)" "$1 $1 $1"
}

@test "the snowball on its PROJECT1 table" {
  counts 1220396 PROJECT1=1
  says "Exact value: 0.290937441"
}

@test "castle on both tables" {
  counts 367650 SCENARIO=castle
  says "Stated reference: 0.0874"
  counts 972403 SCENARIO=castle PROJECT1=1
  says "Stated reference: 0.232"
}

@test "golf on both tables" {
  counts 3515469 SCENARIO=golf
  says "Stated reference: 0.838"
  counts 2392228 SCENARIO=golf PROJECT1=1
  says "Stated reference: 0.5699"
}

@test "pins on both tables" {
  counts 3134321 SCENARIO=pins
  says "Stated reference: 0.7472"
  counts 1126164 SCENARIO=pins PROJECT1=1
  says "Stated reference: 0.2687"
}

@test "one input or sixteen, normal inputs, and NaN as a miss" {
  counts 1431036 SCENARIO=tests/scenarios/one.h
  counts 1484861 SCENARIO=tests/scenarios/sixteen.h
  says "no exact value or stated reference"
}

@test "RANGES reaches the exact value, the kernels and the record" {
  counts 1969593 RANGES="sv=10:40 theta=20:60"
  says "Exact value: 0.469711067"
  grep -q '^ranges: .*sv=10:40 theta=20:60' data/a/machine.txt
  counts 377604 RANGES="theta=-200:170,halflen=20,txv=-30:5"
  counts 6 RANGES="halflen=0.0001"
}

@test "bad RANGES are refused before the build" {
  export BUILD_DIR=build
  refuses "The inputs are: tx txv ty sv theta halflen" make sweep RANGES="speed=1:2"
  refuses "minimum is above the maximum" make sweep RANGES="sv=40:10"
  for value in nan inf 1e999 1:1e39 0x10; do refuses "not a finite number" make sweep RANGES="sv=$value"; done
  refuses "given twice" make sweep RANGES="sv=1 sv=2"
  refuses "name=min:max" make sweep RANGES="sv=1:2:3"
  refuses "castle golf pins snowball" make sweep SCENARIO=cannon
  [[ ! -e build ]]
}

@test "a stated reference is not used for other ranges" {
  succeeds make exact SCENARIO=golf RANGES=radius=1
  says "no stated reference for these ranges"
}

@test "the steps in docs/scenarios.md lead from an empty file to both graphs" {
  needs gnuplot
  export HOME="$BATS_TEST_TMPDIR/my home"
  mkdir "$HOME"
  block() { awk -v fence="\`\`\`$1" '$0 == fence && !seen++ { on = 1; next } /^```/ { on = 0 } on' docs/scenarios.md; }
  block cpp >"$HOME/darts.h"
  NUMTRIALS=1K,1M succeeds bash -e <(block sh)
  says "Stated reference: 0.4"
  [[ -s plots/darts/openmp-classic-vs-numtrials.png && -s plots/darts/openmp-classic-vs-threads.png ]]
}

@test "a mistake in a header gives a short error" {
  mistake() {
    sed "$2" scenarios/golf.h >mine.h
    refuses "$1" make sweep SCENARIO=mine.h
    ((${#lines[@]} <= 7))
  }
  mistake "mine.h:17" 's/in.distx/in.distance/'
  mistake "minimum above its maximum" 's/uniform(9, 11)/uniform(11, 9)/'
  mistake "nothing but INPUT lines" 's/^struct Inputs {/& Value extra;/'
  mistake "scenario::outcome needs PORTABLE" 's/PORTABLE //'
  mistake "deleted function" 's/return {.*/return {overshoot < 0, overshoot};/'
  mistake "not a percentage" 's/0.8380/83.8/'
  mistake "random numbers of its own" 's/in.distx/rand()/'
  mistake "a scenario is one file" '1i #include "shared.h"'
  mistake "kTitle" '/kTitle/d'
  refuses "no PROJECT1 table" make exact SCENARIO=tests/scenarios/one.h PROJECT1=1
  [[ ! -e data ]]
}

@test "a wrong reference fails the check and writes no row" {
  without gnuplot
  sed 's/0.8380/0.8/' scenarios/golf.h >mine.h
  refuses "too far from the scenario's stated reference" make sweep SCENARIO=mine.h NUMTRIALS=1M THREADS=1 RUN=a
  same "$(wc -l <data/a/results.csv)" 1
}

@test "the platform's own maths is named" {
  succeeds make exact SCENARIO=tests/scenarios/platform.h
  says "platform's own maths (tanf)"
}

@test "outcomes account for every trial and every hit" {
  needs gnuplot
  succeeds make outcomes TRIALS=4M RUN=a
  sum() { awk -F , -v trials="$2" 'NR > 1 { n += $trials; hits += $(trials + 1) } END { print n "," hits }' "$1"; }
  same "$(sum data/a/outcomes-histogram.csv 4)" 4194304,943326
  same "$(sum data/a/outcomes-inputs.csv 3)" $((6 * 4194304)),$((6 * 943326))
  same "$(tail -n 1 data/a/outcomes-convergence.csv)" 4194304,943326
  same "$(awk -F , '$1 == "bin" && $5 > 0 && ($3 < -30 || $2 > 30)' data/a/outcomes-histogram.csv)" ""
  [[ -s plots/a/outcomes-histogram.png && -s plots/a/outcomes-inputs.png && -s plots/a/outcomes-convergence.png ]]
}

@test "outcomes draw with no reference, with one trial, and with nothing random" {
  needs gnuplot
  succeeds make outcomes TRIALS=1e5 SCENARIO=tests/scenarios/sixteen.h RUN=a
  grep -qF ",\"'=1+1, \"\"m\"\"\"" data/a/outcomes-inputs.csv
  succeeds make outcomes TRIALS=1
  succeeds make outcomes TRIALS=1000 RANGES="tx=0 txv=20 ty=45 sv=20 theta=-30 halflen=20"
  says "Graphs:"
}
