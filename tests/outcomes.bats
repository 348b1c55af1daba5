#!/usr/bin/env bats
# `make outcomes`. Its statistics have unit tests; these run whole scenarios.
load helpers

# holds FILE ROW COLUMN TRUTH WIDEST: that row's interval, which follows the column, is no wider than
# WIDEST, and the figure is within twice its half-width of the truth.
holds() {
  awk -F , -v row="$2" -v at="$3" -v truth="$4" -v widest="$5" '
    $1 == row {
      print
      width = $(at + 2) - $(at + 1)
      held = width > 0 && width <= widest && $at - truth <= width && truth - $at <= width
    }
    END { exit !held }' "$1"
}

same_outcomes() {
  local path
  for path in "data/$1"/outcomes*; do cmp "$path" "data/$2/${path##*/}" || return; done
}

@test "outcomes account for every trial and every hit" {
  needs gnuplot
  succeeds make outcomes TRIALS=4M RUN=a
  sum() { awk -F , -v trials="$2" 'NR > 1 { n += $trials; hits += $(trials + 1) } END { print n "," hits }' "$1"; }
  same "$(sum data/a/outcomes-histogram.csv 4)" 4194304,943326
  same "$(sum data/a/outcomes-inputs.csv 3)" $((6 * 4194304)),$((6 * 943326))
  same "$(tail -n 1 data/a/outcomes-convergence.csv | cut -d , -f 1,2)" 4194304,943326
  same "$(awk -F , '$1 == "bin" && $5 > 0 && ($3 < -30 || $2 > 30)' data/a/outcomes-histogram.csv)" ""
  [[ -s plots/a/outcomes-histogram.png && -s plots/a/outcomes-inputs.png && -s plots/a/outcomes-convergence.png ]]
  [[ -s plots/a/outcomes-cumulative.png && -s plots/a/outcomes-sensitivity.png ]]
  same "$(cells data/a/outcomes-summary.csv 1)" "mean deviation p1 p5 p10 p50 p90 p95 p99 no_value probability"
}

@test "outcomes keep the counts of format 1" {
  without gnuplot
  old=tests/format1/outcomes
  succeeds make outcomes TRIALS="$(tail -n 1 $old/outcomes-convergence.csv | cut -d , -f 1)" RUN=a
  cmp data/a/outcomes-inputs.csv $old/outcomes-inputs.csv
  same "$(cells data/a/outcomes-convergence.csv 1,2)" "$(cells $old/outcomes-convergence.csv 1,2)"
}

@test "outcomes draw with no reference, with one trial, and with nothing random" {
  needs gnuplot
  succeeds make outcomes TRIALS=1e5 SCENARIO=tests/scenarios/sixteen.h RUN=a
  grep -qF ",\"'=1+1, \"\"m\"\"\"" data/a/outcomes-inputs.csv
  succeeds make outcomes TRIALS=1
  succeeds make outcomes TRIALS=1000 RANGES="tx=0 txv=20 ty=45 sv=20 theta=-30 halflen=20"
  says "Graphs:"
  says "No trial has a value"
}

@test "outcomes have the same digits on any number of threads, by either method" {
  without gnuplot
  for method in plain sobol; do
    for threads in 1 3; do
      succeeds make outcomes TRIALS=300001 METHOD=$method THREADS=$threads RUN=$method$threads
    done
    same_outcomes ${method}1 ${method}3
  done
  says "using 262144 trials"
  grep -qx "method: sobol" data/sobol1/outcomes.txt
}

@test "outcomes of Ishigami's function: moments, indices, and an axis that fits" {
  without gnuplot
  for method in plain sobol; do
    succeeds make outcomes SCENARIO=tests/outcomes/ishigami.h TRIALS=2M METHOD=$method RUN=a
    if [[ $method == plain ]]; then widest=0.02; else widest=0.003; fi
    holds data/a/outcomes-summary.csv mean 2 3.5 $widest
    holds data/a/outcomes-summary.csv deviation 2 3.7208316 $widest
    holds data/a/outcomes-summary.csv p50 2 3.5 0.02
    while read -r input first total; do
      holds data/a/outcomes-sensitivity.csv "$input" 2 "$first" $widest
      holds data/a/outcomes-sensitivity.csv "$input" 5 "$total" $widest
    done <<<$'x 0.313905 0.557589\ny 0.442411 0.442411\nz 0 0.243684'
    same "$(awk -F , '($1 == "bin") != ($4 > 0) && NR > 1' data/a/outcomes-histogram.csv)" ""
  done
  grep -qx "has_hit: no" data/a/outcomes.txt
  never_says "probability"
}

@test "outcomes of a European call: its price, and percentiles of a value that is often 0" {
  without gnuplot
  succeeds make outcomes SCENARIO=tests/outcomes/european_call.h TRIALS=1M RUN=plain
  holds data/plain/outcomes-summary.csv mean 2 10.450584 0.06
  holds data/plain/outcomes-summary.csv p99 2 60.968150 0.6
  grep -qx "p10,0,0,0" data/plain/outcomes-summary.csv
  succeeds make outcomes SCENARIO=tests/outcomes/european_call.h TRIALS=1M METHOD=sobol RUN=sobol
  holds data/sobol/outcomes-summary.csv mean 2 10.450584 0.001
  holds data/sobol/outcomes-summary.csv p99 2 60.968150 0.02
}

@test "outcomes of an Asian call: 87 steps, which count as one input" {
  without gnuplot
  succeeds make outcomes SCENARIO=examples/asian_call.h TRIALS=128K RUN=plain
  holds data/plain/outcomes-summary.csv mean 2 5.16774 0.03
  succeeds make outcomes SCENARIO=examples/asian_call.h TRIALS=128K METHOD=sobol RUN=sobol
  holds data/sobol/outcomes-summary.csv mean 2 5.16774 0.003
  same "$(cells data/sobol/outcomes-sensitivity.csv 1)" z
  holds data/sobol/outcomes-sensitivity.csv z 5 1 0.05
}

@test "outcomes that are refused or cannot finish leave the run's files as they were" {
  without gnuplot
  refuses "METHOD must be plain or sobol" make outcomes METHOD=halton RUN=a
  [[ ! -e data/a ]]
  succeeds make outcomes TRIALS=1000 RUN=a
  cp -R data/a data/before
  stand_in cp <<<'exit 1'
  refuses "data/a" make outcomes TRIALS=2000 RUN=a
  same_outcomes before a
}

@test "GPU: outcomes equal the CPU's" {
  needs_gpu
  while read -r name trials scenario; do
    for method in plain sobol; do
      for backend in cuda openmp; do
        succeeds make outcomes TRIALS="$trials" SCENARIO="$scenario" METHOD=$method BACKENDS=$backend RUN="$name-$backend"
      done
      same_outcomes "$name-cuda" "$name-openmp"
    done
  done <<<$'light 50000001 snowball\nheavy 300001 tests/scenarios/most.h'
}

@test "GPU: outcomes of a scenario that uses the platform's maths are refused" {
  needs_gpu
  refuses "the platform's own maths" make outcomes TRIALS=1M SCENARIO=tests/scenarios/platform.h RUN=a
  [[ ! -e data/a/outcomes.txt ]]
}

@test "GPU: memcheck and racecheck are clean on the outcomes' kernels" {
  needs_gpu
  needs compute-sanitizer
  succeeds make outcomes TRIALS=1 BACKENDS=cuda BUILD_DIR=own
  for tool in memcheck racecheck; do
    for method in plain sobol; do
      succeeds compute-sanitizer --tool $tool --error-exitcode 1 own/cuda-*/outcomes --trials 5000 --method $method
    done
  done
}
