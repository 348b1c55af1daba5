#!/usr/bin/env bats
# shellcheck disable=SC2016 # quoted code is meant for awk
# `make outcomes`. Its statistics have unit tests; these run whole scenarios.
load helpers

# holds FILE ROW COLUMN TRUTH WIDEST: the interval of that statistic or input is no wider than WIDEST,
# and the figure is within twice its half-width of the truth.
holds() {
  local value low high key=input ends=$3_
  [[ $3 != value ]] || key=statistic ends=''
  IFS=, read -r value low high < <(columns "$1" "$3,${ends}low,${ends}high" "$key=$2")
  echo "$2: $value, from $low to $high"
  awk "BEGIN { width = $high - ($low); exit !(width > 0 && width <= $5 && ($value - $4) ^ 2 <= width ^ 2) }"
}

same_outcomes() {
  local path
  for path in "data/$1"/outcomes*; do cmp "$path" "data/$2/${path##*/}" || return; done
}

@test "outcomes account for every trial and every hit" {
  needs gnuplot
  succeeds make outcomes TRIALS=4M RUN=a
  sum() { with_names "$1" '{ all += $trials; all_hits += $hits } END { print all, all_hits }'; }
  same "$(sum data/a/outcomes-histogram.csv)" 4194304,943326
  same "$(sum data/a/outcomes-inputs.csv)" $((6 * 4194304)),$((6 * 943326))
  same "$(columns data/a/outcomes-convergence.csv trials,hits | tail -n 1)" 4194304,943326
  same "$(with_names data/a/outcomes-histogram.csv '$kind == "bin" && $hits > 0 && ($high < -30 || $low > 30)')" ""
  [[ -s plots/a/outcomes-histogram.png && -s plots/a/outcomes-inputs.png && -s plots/a/outcomes-convergence.png ]]
  [[ -s plots/a/outcomes-cumulative.png && -s plots/a/outcomes-sensitivity.png ]]
  same "$(fields data/a/outcomes-summary.csv statistic)" "mean deviation p1 p5 p10 p50 p90 p95 p99 no_value probability"
}

@test "outcomes keep the counts of format 1" {
  without gnuplot
  old=tests/format1/outcomes
  succeeds make outcomes TRIALS="$(columns $old/outcomes-convergence.csv trials | tail -n 1)" RUN=a
  cut -d , -f 1-5 data/a/outcomes-inputs.csv | cmp - $old/outcomes-inputs.csv
  same "$(fields data/a/outcomes-convergence.csv trials,hits)" "$(fields $old/outcomes-convergence.csv trials,hits)"
}

@test "a band that mixes values of a discrete input is named so, and whole numbers print whole" {
  needs typst gnuplot pdftotext
  cat >dice.h <<'END'
namespace scenario {
constexpr char kTitle[] = "A die";
constexpr char kOutcome[] = "score";
struct Inputs {
  INPUT(broken, "", bernoulli(0.02));
  INPUT(die, "", integers(1, 6));
};
PORTABLE Outcome outcome(Inputs in) { return {in.die, in.broken == 1}; }
}
END
  succeeds make outcomes report SCENARIO=dice.h TRIALS=1e5 SAMPLES=100 RUN=a
  [[ $output =~ broken\ +0\ \(at\ 0\)\ to\ 0.6[0-9]*\ \(at\ a\ mix\ of\ 0\ to\ 1\) && $output =~ p90\ +6\ +6\ to\ 6 ]]
  same "$(columns data/a/outcomes-inputs.csv value,low,high input=broken | uniq | xargs)" "0,0,0 ,0,1"
  same "$(columns data/a/outcomes-inputs.csv value,low,high input=die | uniq | sed -n 1,3p | xargs)" "1,1,1 ,1,2 2,2,2"
  grep -q "a mix of several values" plots/a/outcomes-inputs.svg
  grep -q "spread around each whole number" plots/a/outcomes-samples.svg
  output=$(pdftotext data/a/report.pdf - | tr '\n' ' ')
  says "at a mix of 0 to 1"
  says "run from 1 to 6."
}

@test "outcomes draw with no reference, with one trial, and with nothing random" {
  needs gnuplot
  succeeds make outcomes TRIALS=1e5 SCENARIO=tests/scenarios/sixteen.h RANGES=n=0:1 RUN=a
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
    holds data/a/outcomes-summary.csv mean value 3.5 $widest
    holds data/a/outcomes-summary.csv deviation value 3.7208316 $widest
    holds data/a/outcomes-summary.csv p50 value 3.5 0.02
    while read -r input first total; do
      holds data/a/outcomes-sensitivity.csv "$input" first "$first" $widest
      holds data/a/outcomes-sensitivity.csv "$input" total "$total" $widest
    done <<<$'x 0.313905 0.557589\ny 0.442411 0.442411\nz 0 0.243684'
    same "$(with_names data/a/outcomes-histogram.csv '($kind == "bin") != ($trials > 0)')" ""
  done
  grep -qx "has_hit: no" data/a/outcomes.txt
  never_says "probability"
}

@test "outcomes of a European call: its price, and percentiles of a value that is often 0" {
  without gnuplot
  succeeds make outcomes SCENARIO=tests/outcomes/european_call.h TRIALS=1M RUN=plain
  holds data/plain/outcomes-summary.csv mean value 10.450584 0.06
  holds data/plain/outcomes-summary.csv p99 value 60.968150 0.6
  grep -qx "p10,0,0,0" data/plain/outcomes-summary.csv
  succeeds make outcomes SCENARIO=tests/outcomes/european_call.h TRIALS=1M METHOD=sobol RUN=sobol
  holds data/sobol/outcomes-summary.csv mean value 10.450584 0.001
  holds data/sobol/outcomes-summary.csv p99 value 60.968150 0.02
}

@test "outcomes of an Asian call: 87 steps, which count as one input" {
  without gnuplot
  succeeds make outcomes SCENARIO=examples/asian_call.h TRIALS=128K RUN=plain
  holds data/plain/outcomes-summary.csv mean value 5.16774 0.03
  succeeds make outcomes SCENARIO=examples/asian_call.h TRIALS=128K METHOD=sobol RUN=sobol
  holds data/sobol/outcomes-summary.csv mean value 5.16774 0.003
  same "$(fields data/sobol/outcomes-sensitivity.csv input)" z
  holds data/sobol/outcomes-sensitivity.csv z total 1 0.05
}

@test "outcomes that are refused or cannot finish leave the run's files as they were" {
  without gnuplot
  refuses "not 'halton'" make outcomes METHOD=halton RUN=a
  [[ ! -e data/a ]]
  succeeds make outcomes TRIALS=1000 RUN=a
  cp -R data/a data/before
  stand_in cp <<<'exit 1'
  refuses "data/a" make outcomes TRIALS=2000 RUN=a
  same_outcomes before a
}

@test "outcomes that are killed go on from there, to the same digits" {
  without gnuplot
  # Slowed down, so that there is a time at which some of the work is saved and some is not.
  fake_gpus "7.0 V100"
  succeeds make outcomes METHOD=sobol TRIALS=256K SENSITIVITY=hit SAMPLES=10 RUN=whole
  set -m
  FAKE_SLOW_DEVICE=0 make outcomes BACKENDS=cuda METHOD=sobol TRIALS=256K SENSITIVITY=hit SAMPLES=10 RUN=a &>log 3>&- &
  set +m
  eventually test -s data/a/unfinished-outcomes-sobol-262144.txt
  kill -KILL -- -$!
  wait $! || true
  succeeds make status RUN=a
  says "Outcomes of 262144 trials (METHOD=sobol): unfinished"
  cp -R data/a data/tampered

  succeeds make outcomes RUN=a
  says "Going on with 262144 trials"
  same_outcomes whole a
  [[ ! -e data/a/unfinished-outcomes-sobol-262144.txt ]]

  # What was saved is used, and not run again.
  sed -i -E '1s/(:[0-9]+ [0-9.]+) 0 /\1 1 /' data/tampered/unfinished-*
  refuses "gave other values" make outcomes RUN=tampered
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
  refuses "the platform's own maths" make outcomes TRIALS=1M SCENARIO=tests/scenarios/platform.h BACKENDS=cuda RUN=a
  [[ ! -e data/a/outcomes.txt ]]
}

@test "GPU: memcheck and racecheck are clean on the outcomes' kernels" {
  needs_gpu
  needs compute-sanitizer
  for method in plain sobol; do
    succeeds make outcomes TRIALS=1 METHOD=$method BACKENDS=cuda # so that no compiler runs under it
    for tool in memcheck racecheck; do
      succeeds compute-sanitizer --tool $tool --target-processes all --error-exitcode 1 \
        make outcomes TRIALS=5000 METHOD=$method BACKENDS=cuda
    done
  done
}
