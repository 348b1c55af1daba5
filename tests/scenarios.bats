load helpers

# counts HITS NAME=VALUE...: all three kernels count that in 4M trials, and pass the sweep's own check.
counts() {
  without gnuplot
  rm -rf data
  succeeds make sweep NUMTRIALS=4M THREADS=1 RUN=a "${@:2}"
  same "$(fields data/a/results.csv hits)" "$1 $1 $1"
}

@test "the snowball on its PROJECT1 table" {
  counts 1220396 PROJECT1=1
  says "Exact value: 0.290937441"
  grep -q '^story: A child throws a snowball' data/a/machine.txt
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

@test "one input or sixteen, normal inputs, and no value as a miss" {
  counts 1431036 SCENARIO=tests/scenarios/one.h
  counts 1484862 SCENARIO=tests/scenarios/sixteen.h
  says "no exact value or stated reference"
}

@test "128 inputs of every distribution" {
  without gnuplot
  succeeds make sweep NUMTRIALS=64K THREADS=1 RUN=a SCENARIO=tests/scenarios/most.h
  same "$(distinct data/a/results.csv hits)" 40280
  grep -qxF 'input: many[100]||-1:1' data/a/machine.txt
  never_says "platform's own"
}

@test "RP63's 100 normals keep their count" {
  counts 43 SCENARIO=tests/problems/rp63.h NUMTRIALS=128K
}

@test "a header's own lognormal, pow and floor are the ones used" {
  counts 2122129 SCENARIO=tests/scenarios/own_names.h
}

@test "a header whose constants clash with further names keeps its count" {
  counts 2017145 SCENARIO=tests/scenarios/own_constants.h
}

@test "pow and the inverse angles keep a double's digits, and are portable with a float" {
  succeeds make exact SCENARIO=tests/scenarios/doubles.h
  grep -qxF "Exact probability: 0.5" <<<"$output"
  never_says "platform's own"
}

@test "a float's spacing is warned of, and a line break in a header's text starts no new fact" {
  without gnuplot
  succeeds make estimate outcomes TRIALS=1e6 RUN=a SCENARIO=tests/scenarios/narrow.h
  same "$(row_count data/a/outcomes-inputs.csv)" 32
  says "a float holds the input 'x' only in steps of 0.062. Measure it from a nearer origin"
  grep -qr "^note: .*a float holds the input 'x'" data/a
  grep -qx 'title: Two lines seed: 1' data/a/machine.txt
  grep -qx 'outcome: x - cut  reference: 0.5' data/a/machine.txt
  grep -qxF 'input: x|a b note: c|1000000:1000001' data/a/machine.txt
}

@test "the catalogue and the list of distributions are what the compiler says" {
  succeeds bash scripts/dev/catalogue.sh
  diff -r scenarios "$ROOT/scenarios"
}

@test "RANGES takes every distribution, and reads back the ranges that a run records" {
  ranges() { make -s exact "$@" | sed -n '1s/^[a-z]*: //p'; }
  local written="tx=0.12345678901234566~2 txv=gumbel(25,3) ty=truncated(lognormal(45,2),40,1e+30)"
  written+=" sv=triangular(5,20,30) theta=weibull(2,40) halflen=exponential(20)"
  same "$(ranges RANGES="tx=normal(0.12345678901234566, 2),txv=gumbel(25,3) ty=truncated( lognormal(45, 2), 40, 1e30 )
    sv=triangular(5,20,30), theta=weibull(2,40) halflen=exponential(2e1)")" "$written"
  succeeds make exact RANGES="$written"
  says "snowball: $written"
  says "No exact value"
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
  refuses "There are: uniform(min,max)" make sweep RANGES="sv=cauchy(1,2)"
  refuses "write normal(mean,deviation)" make sweep RANGES="sv=normal(20)"
  refuses "not a finite number" make sweep RANGES="sv=normal(exp(1),2)"
  for value in 'normal(20,3' 'normal(20,3))' '' '1~2~3'; do refuses "error: RANGES" make sweep RANGES="sv=$value"; done
  refuses "castle castle2021 golf laser laser2019 pins snowball" make sweep SCENARIO=cannon
  [[ ! -e build ]]
}

@test "a stated reference is not used for other ranges" {
  succeeds make exact SCENARIO=golf RANGES=radius=1
  says "no stated reference for these ranges"
  succeeds make exact SCENARIO=golf RANGES=radius=5
  says "Stated reference: 0.838"
}

@test "the inputs of an edited or a new header come from the compiler" {
  sed -i 's/aftery/ramp/g' scenarios/golf.h
  refuses "The inputs are: beforey ramp distx radius" make exact SCENARIO=golf RANGES=aftery=10
  refuses 'did you mean RANGES="ramp=9:10"' make exact SCENARIO=golf ramp=9:10
}

@test "with no compiler, RANGES for a user's header is still held to its form" {
  checked() { CXX=no-compiler SCENARIO=examples/beam.h RANGES=$1 bash -c \
    'for part in lib/start lib/scenario; do source scripts/$part.sh; done; check_study; say "$OVERRIDES"'; }
  succeeds checked "force=normal(1,2)"
  same "$output" '{"force", normal(1.00000000000000000e+00, 2.00000000000000000e+00)}, '
  refuses "write name=min:max" checked 'my"name=1'
}

@test "the steps in docs/scenarios.md lead from an empty file to a report" {
  needs gnuplot typst
  export HOME="$BATS_TEST_TMPDIR/my home"
  mkdir "$HOME"
  block() { awk -v fence="\`\`\`$1" '$0 == fence && !seen++ { on = 1; next } /^```/ { on = 0 } on' docs/scenarios.md; }
  block cpp >"$HOME/darts.h"
  TRIALS=1M succeeds bash -e <(block sh)
  says "Stated reference: 0.4"
  [[ -s data/darts/report.pdf ]]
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

@test "impossible parameters are one compile error, which names the input" {
  impossible() {
    sed "s/INPUT(distx.*/$2;/; s/ - in.distx//" scenarios/golf.h >mine.h
    refuses "$1" "${CXX:-g++}" -std=c++11 -fsyntax-only -I. '-DSCENARIO_HEADER="mine.h"' src/tools/outcome_alone.cpp
    same "$(grep -c 'error:' <<<"$output")" 1
  }
  impossible "input load has a mean, deviation, shape or scale that must be positive" 'INPUT(load, "", lognormal(-1, 1))'
  impossible "input load has its mode outside" 'INPUTS(load, 3, "", triangular(0, 2, 1))'
  impossible "input load is truncated to less than" 'INPUT(load, "", truncated(exponential(1), -2, -1))'
  impossible "input load is truncated too narrowly" 'INPUT(load, "", truncated(normal(0, 1), -2e-9, 2e-9))'
  impossible "input load is spread too widely" 'INPUT(load, "", weibull(0.001, 1))'
  impossible "input load must have finite parameters" 'INPUT(load, "", gumbel(1e31, 1))'
  impossible "input load takes the scenario past 128 inputs" 'INPUTS(load, 1000, "", normal(0, 1))'
  refuses "input sv has a mean, deviation" make exact RANGES="sv=normal(20,-3)"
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
