# shellcheck disable=SC2016 # quoted code is meant for awk
# Correlated, measured and discrete inputs, and the samples that show them.
load helpers

near() { awk "BEGIN { exit !(($1 - ($2)) ^ 2 < $3 ^ 2) }" || { echo "$1 is not within $3 of $2" && false; }; }

# rank_correlation FILE COLUMN COLUMN, by their numbers
rank_correlation() {
  ranks() { sed 1d "$1" | cut -d , -f "$2" | nl -ba | LC_ALL=C sort -k 2,2g | nl -ba | sort -k 2,2n | cut -f 1; }
  paste <(ranks "$1" "$2") <(ranks "$1" "$3") | awk '{ sum += ($1 - $2) ^ 2 } END { print 1 - 6 * sum / (NR ^ 3 - NR) }'
}

@test "correlated inputs have their rank correlations, keep their distributions, and are one group" {
  needs gnuplot
  succeeds make outcomes SCENARIO=tests/scenarios/joined.h TRIALS=64K SAMPLES=64K SENSITIVITY=hit RUN=a
  local samples=data/a/outcomes-samples.csv
  same "$(head -n 1 $samples)" "a,held,z[0],z[1],z[2],die,coin,cut,in.value,value,hit"
  near "$(rank_correlation $samples 1 4)" -0.5 0.012
  near "$(rank_correlation $samples 3 5)" 0.4 0.012
  near "$(rank_correlation $samples 1 3)" 0 0.015
  read -r low six heads hits < <(awk -F , 'NR > 1 { low += $1 < 0.1; six += $6 == 6; heads += $7; hits += $11 }
    END { print low / 65536, six / 65536, heads / 65536, hits }' $samples)
  near "$low" 0.1 0.005
  near "$six" 1/6 0.006
  near "$heads" 0.3 0.007

  # The samples are the very trials that were tallied, and a band holds the values that it stands for.
  same "$hits" "$(columns data/a/outcomes-convergence.csv hits | tail -n 1)"
  near "$(columns data/a/outcomes-inputs.csv hits 'input=z[1]' | tail -n 1)" "$(awk -F , 'NR > 1 && $4 > 2.2399 { n += $11 } END { print n }' $samples)" 3

  same "$(fields data/a/outcomes-sensitivity.csv input)" "a+z die+cut coin value"
  says "reported together as one group: a+z, die+cut"
  says "These indices are of the hit"
  [[ -s plots/a/outcomes-samples.png ]]
  succeeds make sweep SCENARIO=tests/scenarios/joined.h NUMTRIALS=64K THREADS=1 RUN=a
  same "$(distinct data/a/results.csv hits)" "$hits"
  refuses "was made with correlations" make estimate RUN=a CORRELATIONS="cut:die=0.2"
}

@test "a header's correlations keep its reference, and others drop it" {
  without gnuplot
  succeeds make estimate SCENARIO=tests/problems/correlated.h TRIALS=8M METHOD=sobol RUN=a
  near "$(fields data/a/estimate.csv probability)" 5.2925299e-4 5e-6
  says "Stated reference"
  succeeds make exact SCENARIO=tests/problems/correlated.h CORRELATIONS="s:r = 0.5"
  says "Rank correlations: s:r=0.5"
  says "no stated reference for these ranges and correlations"
  succeeds make exact RANGES=halflen=20 CORRELATIONS=sv:halflen=0.5
  says "these are left out: sv:halflen=0.5"
  says "Exact probability"
}

@test "bad CORRELATIONS are refused, and an impossible set by its inputs' names" {
  refuses "The inputs are: tx txv" make sweep CORRELATIONS="speed:tx=0.5"
  refuses "not a number from -1 to 1" make sweep CORRELATIONS="sv:tx=80"
  refuses "as in a:b=0.8" make sweep CORRELATIONS="sv:tx=0,8"
  refuses "given twice" make sweep CORRELATIONS="sv:tx=0.1 tx:sv=0.2"
  refuses "copula, which joins inputs, cannot give the correlations among tx, ty, sv, halflen together" \
    make exact CORRELATIONS="tx:ty=0.6 txv:theta=0.9 tx:sv=0.6 tx:halflen=0.6"
  compiles() { "${CXX:-g++}" -std=c++11 -fsyntax-only "-DRANK_CORRELATIONS=$1" src/tools/outcome_alone.cpp; }
  refuses "two different inputs" compiles '{"sv","sv",0.5},'
  refuses "does not have" compiles '{"sv[1]","tx",0.5},'
  succeeds compiles '{"sv","tx",1},{"ty","tx",-1},{"ty","sv",-1},'
  refuses "input ty is one of a set" compiles '{"sv","tx",1},{"ty","tx",0.5},'
  [[ ! -e data ]]
}

@test "measured values are drawn with equal chances, and the run is tied to them" {
  without gnuplot
  local ranges=(SCENARIO=tests/scenarios/one.h "RANGES=x=empirical(my, \"loads\".csv, load)")
  printf 'id;Load (kN)\r\n1;9,5\r\n2;10,5\r\n3;\r\n4;10,5\r\n' >'my, "loads".csv'
  succeeds make estimate "${ranges[@]}" TRIALS=1M RUN=a
  says "x: 3 value(s) from 9.5 to 10.5"
  says "1 row(s) with no value left out"
  near "$(fields data/a/estimate.csv probability)" 2/3 0.002
  cp data/a/estimate.csv before.csv

  printf 'load\n10.5\n10.5\n9.5\n' >'my, "loads".csv'
  succeeds make estimate TRIALS=1M RUN=a
  printf 'Last (µm),load\r\n1,9.5\r\n2,10.5\r\n3,10.5\r\n' | iconv -f UTF-8 -t UTF-16 >'my, "loads".csv'
  succeeds make estimate TRIALS=1M RUN=a
  printf 7 >>'my, "loads".csv'
  refuses "as text; save it as CSV" make estimate TRIALS=1M RUN=a
  printf 'load\n10.5\n10.5\n\x969.5\n' >'my, "loads".csv' # Windows' dash, which must not be dropped
  refuses "line 4 has" make estimate TRIALS=1M RUN=a
  printf 'load\n10.5\n9.5\n' >'my, "loads".csv'
  refuses "was made with measured_data" make estimate TRIALS=1M RUN=a
  says "The values of an empirical input have changed"
  printf 'load\n10.5\nbroken\n1\n' >'my, "loads".csv'
  refuses "line 3 has 'broken'" make estimate TRIALS=1M RUN=a
  same "$(fields data/a/estimate.csv hits)" "$(fields before.csv hits)"
  refuses "cannot read 'absent.csv'" make exact RANGES="sv=empirical(absent.csv)"
  refuses "write name=empirical(file)" make exact RANGES="sv=truncated(empirical(before.csv),1,2)"
}

@test "an impossible input, and empirical in a header, are each one plain line" {
  refuses "needs a chance" make estimate RANGES="sv=bernoulli(25)"
  same "$(grep '^  ' <<<"$output")" "  input sv needs a chance of 0, 1, or from 1e-12 to 1 - 1e-12"
  sed 's/normal(10, 4)/empirical("throws.csv")/' tests/scenarios/one.h >mine.h
  refuses "empirical works in RANGES only" make exact SCENARIO=mine.h
  same "$(grep -c '^  ' <<<"$output")" 1
}

@test "a header's own kPi, normalCdf and min are the ones used" {
  succeeds make exact SCENARIO=tests/scenarios/own_pi.h
  says "Exact probability: 0.096"
}

@test "the Python in docs/outcomes.md reads a run, and halflen matters to the hit alone" {
  needs python3
  without gnuplot
  succeeds make outcomes TRIALS=256K SAMPLES=1000 RUN=mine
  says "These indices are of the value. SENSITIVITY=hit"
  same "$(fields data/mine/outcomes-sensitivity.csv total input=halflen)" 0
  succeeds python3 <(sed -n '/^```python/,/^```$/{/^```/!p;}' docs/outcomes.md)
  says "snowball $(columns data/mine/outcomes-samples.csv hit | grep -c 1) hits"
  succeeds make outcomes TRIALS=256K SENSITIVITY=hit RUN=mine
  near "$(fields data/mine/outcomes-sensitivity.csv total input=halflen)" 0.16 0.03
}

@test "bad SAMPLES and SENSITIVITY are refused before a run is made" {
  refuses "SENSITIVITY must be value or hit" make outcomes SENSITIVITY=hits
  refuses "outside 1 to 1048576" make outcomes SAMPLES=2M
  refuses "with no hit" make outcomes SENSITIVITY=hit SCENARIO=tests/outcomes/ishigami.h
  [[ ! -e data ]]
}

@test "GPU: correlated and measured inputs give the CPU's outcomes and counts" {
  needs_gpu
  seq 1 5000 | sed 's/$/e-3/' >loads.csv
  local study=(SCENARIO=tests/scenarios/joined.h "RANGES=a=empirical(loads.csv) value=empirical(loads.csv)") file
  for backend in cuda openmp; do succeeds make outcomes "${study[@]}" TRIALS=2M BACKENDS=$backend RUN=$backend; done
  for file in data/cuda/outcomes*; do cmp "$file" "data/openmp/${file##*/}"; done
  succeeds make sweep "${study[@]}" BLOCKSIZES=100 NUMTRIALS=1M THREADS=2 RUN=a
  same "$(row_count data/a/results.csv) $(distinct data/a/results.csv hits | wc -w)" "6 1"
}
