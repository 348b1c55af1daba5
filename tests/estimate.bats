# shellcheck disable=SC2016 # quoted code is meant for another shell
load helpers

ANSWER=trials,hits,probability,low,high

@test "the count is the sweep's, for any number of shards" {
  for shards in 1 7; do
    succeeds make estimate TRIALS=4M SHARDS=$shards RUN=s$shards
    same "$(fields data/s$shards/estimate.csv trials,hits)" 4194304,943326
  done
  says "Exact value: 0.225014207"
}

@test "a count passes 2^32" {
  without gnuplot
  succeeds make estimate TRIALS=4294968320 THREADS=1 RUN=a
  same "$(fields data/a/estimate.csv hits)" 966457595
}

@test "any positive count works, and no other" {
  without gnuplot
  succeeds make estimate TRIALS=1 RUN=one
  succeeds make estimate TRIALS=1.001e3 SHARDS=3 RUN=a
  succeeds make estimate TRIALS=1001 RUN=b
  same "$(fields data/a/estimate.csv trials,hits)" "$(fields data/b/estimate.csv trials,hits)"
  refuses "outside 1 to" make estimate TRIALS=0
  refuses "outside 1 to" make estimate TRIALS=1e19
  refuses "whole number" make estimate TRIALS=1.5
  refuses "more than the 2 trials" make estimate TRIALS=2 SHARDS=3
}

@test "shards may be counted on a mix of processors" {
  without gnuplot
  fake_gpus "7.0 V100" "8.0 A100"
  succeeds make estimate TRIALS=4M SHARDS=5 SHARD=2 BACKENDS=openmp RUN=a
  succeeds make estimate RUN=a
  says "4 shard(s) on: V100,A100"
  same "$(fields data/a/estimate.csv hits)" 943326
}

@test "a lost or damaged shard is named, and a rerun counts only that" {
  without gnuplot
  succeeds make estimate TRIALS=4M SHARDS=4 RUN=a
  rm data/a/estimate.csv data/a/shards/2.txt
  truncate -s 27 data/a/shards/4.txt
  refuses "missing or unfinished: 2 4" make estimate RUN=a SHARD=none
  [[ ! -e data/a/estimate.csv ]]
  succeeds make status
  says "Shards done: 2 of 4"
  succeeds make estimate RUN=a
  says "Counting 2097152 trials"
  same "$(fields data/a/estimate.csv hits)" 943326
  refuses "made with estimate_shards '4'" make estimate RUN=a SHARDS=5
  refuses "made with estimate_trials" make estimate RUN=a SHARD=none TRIALS=1M SHARDS=1
}

# write_shard NUMBER "FIRST END REACHED HITS": as run a would have saved it.
write_shard() { echo "$2 a CPU $(grep -ho 'study=.*' data/a/shards/"$1".txt)" >shard && mv shard data/a/shards/"$1".txt; }

@test "a shard goes on from where it stopped" {
  without gnuplot
  succeeds make estimate TRIALS=16M RUN=a
  write_shard 1 "0 16777216 4194304 943326"
  succeeds make estimate RUN=a
  says "Counting 12582912 trials"
  same "$(fields data/a/estimate.csv hits)" 3775677
}

@test "totals are exact up to 2^62, and one that cannot be right is refused" {
  without gnuplot
  succeeds make estimate TRIALS=2 SHARDS=2 RUN=a
  sed -i "s/^estimate_trials: .*/estimate_trials: $((1 << 62))/" data/a/machine.txt
  write_shard 1 "0 $((1 << 61)) $((1 << 61)) 518847436184712345"
  write_shard 2 "$((1 << 61)) $((1 << 62)) $((1 << 62)) 518847436184712346"
  succeeds make estimate RUN=a SHARD=none
  same "$(fields data/a/estimate.csv trials,hits)" 4611686018427387904,1037694872369424691
  sed -i 's/ 5188/ 5189/' data/a/shards/1.txt
  refuses "too far from the scenario's exact value" make estimate RUN=a SHARD=none
}

@test "the unscrambled Sobol directions are cuRAND's" {
  needs nvcc
  echo '#include <curand.h>' >probe.cpp
  nvcc -E probe.cpp &>/dev/null || skip "no cuRAND"
  nvcc -std=c++11 -cudart none tests/sobol/against_curand.cpp src/sampling/sobol.cpp src/util/text.cpp -lcurand -o against
  LD_LIBRARY_PATH+=:$(dirname "$(readlink -f "$(command -v nvcc)")")/../lib64 succeeds ./against
  says "14592 of 14592"
}

@test "Sobol's count is one for any shards, threads and mix of processors" {
  without gnuplot
  succeeds make estimate METHOD=sobol TRIALS=5e6 THREADS=1 RUN=a
  says "TRIALS=5000000 is rounded to 4194304"
  same "$(fields data/a/estimate.csv trials,hits,method)" 4194304,943556,sobol
  fake_gpus "7.0 V100" "8.0 A100"
  succeeds make estimate METHOD=sobol TRIALS=4M SHARDS=7 SHARD=3 BACKENDS=openmp RUN=b
  succeeds make status RUN=b
  says "Shards done: 1 of 7 (METHOD=sobol); missing: 1 2 4 5 6 7"
  succeeds make estimate RUN=b
  says "6 shard(s) on: V100,A100"
  same "$(fields data/b/estimate.csv "$ANSWER,method")" "$(fields data/a/estimate.csv "$ANSWER,method")"
  cmp data/{a,b}/estimate-error.csv
  refuses "made with sobol_trials" make estimate RUN=b TRIALS=8M
}

@test "a run holds both methods, and draws their errors on one graph" {
  needs gnuplot
  succeeds make estimate METHOD=sobol TRIALS=4M RUN=a
  same "$(distinct data/a/estimate-error.csv method)" "plain-predicted sobol"
  succeeds make estimate METHOD=plain TRIALS=4M RUN=a
  same "$(fields data/a/estimate.csv hits,method)" "943556,sobol 943326,plain"
  same "$(distinct data/a/estimate-error.csv method)" "plain sobol"
  same "$(row_count data/a/estimate-error.csv)" 26
  grep -qx "plain,4194304,0.000399573,0.000107762" data/a/estimate-error.csv
  grep -q sobol plots/a/estimate-error.svg
}

@test "a cap is said plainly, and a larger one or a tighter tolerance goes on from there" {
  without gnuplot
  for method in plain sobol; do
    succeeds make estimate METHOD=$method TOLERANCE=0.1% RUN=whole-$method
    refuses "not reached: at the cap of 65536 trials" make estimate METHOD=$method TOLERANCE=1e-9 TRIALS=64K RUN=x
    grep -q "^note: The tolerance was not reached" data/x/estimate-$method.txt
    refuses "at the cap of 131072 trials" make estimate RUN=x TRIALS=128K
    says "Counting from trial 65536 "
    refuses "already has 131072 trials" make estimate RUN=x TRIALS=64K
    succeeds make estimate RUN=x TOLERANCE=0.1%
    says "Counting from trial 131072 "
    same "$(fields data/x/estimate.csv "$ANSWER,sigmas,shards" method=$method)" "$(fields data/whole-$method/estimate.csv "$ANSWER,sigmas,shards")"
    [[ $(<data/x/estimate-$method.txt) != *note:* ]]
  done
  succeeds make status RUN=x
  says "Trials counted for TOLERANCE=0.1% (METHOD=sobol): $(fields data/whole-sobol/estimate.csv trials)"
}

@test "a tolerance builds on a fixed count, and stops at one place on any processors" {
  without gnuplot
  succeeds make estimate METHOD=sobol TOLERANCE=5e-5 RUN=a
  fake_gpus "7.0 V100" "8.0 A100"
  succeeds make estimate METHOD=sobol TRIALS=64K SHARDS=3 RUN=b
  refuses "stopped short of the tolerance" make estimate RUN=b TOLERANCE=5e-5 SHARD=none
  succeeds make estimate RUN=b TOLERANCE=5e-5
  says "Counting from trial 131072 until the half-width is within 5e-5 on: V100,A100" # the quick worker has seen that it is long
  same "$(fields data/b/estimate.csv "$ANSWER")" "$(fields data/a/estimate.csv "$ANSWER")"
}

@test "a bad method or tolerance is refused, and leaves no run" {
  refuses "METHOD must be plain or sobol" make estimate METHOD=halton
  refuses "TOLERANCE must be above 0" make estimate TOLERANCE=1
  refuses "TOLERANCE must be above 0" make estimate TOLERANCE='1e-3; true'
  refuses "SHARD needs a fixed number" make estimate TOLERANCE=1% SHARD=1
  [[ ! -e data ]]
}

@test "an event that never happens is not 0 within 1%" {
  without gnuplot
  refuses "there was no hit" make estimate RANGES=halflen=0 METHOD=sobol TOLERANCE=1% TRIALS=1M RUN=a
  same "$(fields data/a/estimate.csv hits,low)" 0,0
}

@test "Sobol points reach a normal's tail beyond its last stratum" {
  without gnuplot
  # 13.4 hits are expected, give or take 3.3. The last stratum's midpoint alone would give none.
  succeeds make estimate SCENARIO=tests/problems/one_tail.h PROJECT1=1 METHOD=sobol TRIALS=128M RUN=a
  hits=$(fields data/a/estimate.csv hits)
  ((hits >= 4 && hits <= 23))
}

@test "the good cards finish the work when one is broken or dies" {
  fake_gpus "7.0 V100" "7.0 V100" "7.0 V100"
  without gnuplot
  FAKE_BROKEN_DEVICE=0 succeeds make estimate TRIALS=4M RUN=a
  says "going on without V100"
  same "$(fields data/a/estimate.csv hits)" 943326
  FAKE_BROKEN_DEVICE=1 refuses "no processor is left" make estimate TRIALS=4M DEVICE=1 RUN=b

  FAKE_DYING_DEVICE=2 succeeds make estimate TRIALS=4M RUN=c
  says "going on without V100"
  same "$(fields data/c/estimate.csv hits)" 943326
}

@test "a failed check is reported as that, and never as a missing shard" {
  fake_gpus "7.0 V100"
  without gnuplot
  succeeds make estimate TRIALS=4M SHARDS=2 SHARD=1 RUN=a
  FAKE_WRONG_COUNT=1 refuses "the check failed" make estimate RUN=a SHARD=2
  says "the check failed on V100: counted 5 hits"
  refuses "shard 2 failed its check on V100" make estimate RUN=a SHARD=none
  never_says missing
  succeeds make status
  says "Shards done: 1 of 2; failed their check: 2"
  succeeds make estimate RUN=a

  # One shard too high and one too low, with the right total.
  write_shard 1 "0 2097152 2097152 481663"
  write_shard 2 "2097152 4194304 4194304 461663"
  refuses "shards/1.txt: 481663 hits" make estimate RUN=a
  never_says missing
}

@test "adding up refuses another study than the run's" {
  without gnuplot
  succeeds make estimate TRIALS=1M RUN=a
  succeeds make estimate RUN=a SHARD=none SCENARIO=snowball
  refuses "made with scenario 'snowball'" make estimate RUN=a SHARD=none SCENARIO=golf
  refuses "made with seed '475'" make estimate RUN=a SHARD=none SEED=1
  refuses "names none with METHOD=sobol" make estimate RUN=a SHARD=none METHOD=sobol
}

@test "an interrupted estimate stops its workers, and keeps what it had counted" {
  without gnuplot
  succeeds make estimate TRIALS=1 RUN=built
  SEED=4242 TOLERANCE=1e-8 THREADS=1 RUN=a bash scripts/cmd/estimate.sh >log 2>&1 3>&- &
  eventually test -f data/a/shards/open.txt
  pgrep -f -- "estimate-plain --threads=1 --seed=4242"
  kill $!
  wait $! || true
  grep -q "goes on from here" log
  eventually bash -c '! pgrep -f -- "estimate-plain --threads=1 --seed=424[2]"'
  read -r _ _ reached _ <data/a/shards/open.txt
  ((reached > 0))
  succeeds make estimate RUN=a TOLERANCE=1e-3
  (($(fields data/a/estimate.csv trials) >= reached))
}

@test "a GPU counts Sobol points as the CPU does, also with tails and with many inputs" {
  needs_gpu
  # The first two have whole bands for the fast kernel, and ragged ends where the shards meet.
  for study in snowball:4G tests/problems/rp22.h:512M tests/scenarios/most.h:1M; do
    for backend in cuda openmp; do
      succeeds make estimate METHOD=sobol SCENARIO="${study%:*}" TRIALS="${study#*:}" SHARDS=3 BACKENDS=$backend RUN=$backend
    done
    cmp data/{cuda,openmp}/estimate-error.csv
    same "$(fields data/cuda/estimate.csv "$ANSWER")" "$(fields data/openmp/estimate.csv "$ANSWER")"
    rm -r data
  done
}

@test "compute-sanitizer finds nothing in the Sobol kernels" {
  needs_gpu
  needs compute-sanitizer
  succeeds make estimate METHOD=sobol TRIALS=1M BACKENDS=cuda RUN=a
  for tool in memcheck racecheck initcheck synccheck; do
    succeeds compute-sanitizer --tool $tool --target-processes all --error-exitcode 1 \
      make estimate METHOD=sobol TRIALS=100000 BACKENDS=cuda
    says "Hits: "
  done
}

@test "a run that counts to a tolerance has no shard to ask for, and keeps its count" {
  without gnuplot
  succeeds make estimate TOLERANCE=1e-3 RUN=a
  cp -R data/a before
  refuses "SHARD needs a fixed number of trials" make estimate RUN=a SHARD=1 TRIALS=1000
  diff -r before data/a
}

@test "a new method is one header and a line in the list" {
  needs gnuplot typst
  own_build
  # Plain sampling in replicates, with none of the overloads that make it fast.
  sed '/^\/\/ A subsequence is serial/,/^}  \/\/ namespace plain/c }' src/analysis/methods/plain.h |
    sed 's/namespace plain/namespace batched/' >src/analysis/methods/batched.h
  sed -i '/{"plain"/a {"batched", kReplicates, 0.5, 0.5},' src/analysis/method.h
  succeeds make estimate outcomes report METHOD=batched TRIALS=64K RUN=a
  says "batched, Student's interval from 32 replicates"
  same "$(columns data/a/outcomes-convergence.csv hits | tail -n 1)" "$(fields data/a/estimate.csv hits)"
}

@test "trials with no value are reported, and one count has one interval" {
  without gnuplot
  succeeds make estimate outcomes SCENARIO=tests/scenarios/root.h METHOD=sobol TRIALS=4K RUN=a
  says "No value: 0.0013"
  says "comes from trials whose value is NaN"
  grep -q '^note: .*NaN' data/a/estimate-sobol.txt
  same "$(columns data/a/outcomes-summary.csv high statistic=probability | xargs printf %.8g)" "$(columns data/a/estimate.csv high | xargs printf %.8g)"
}

@test "two estimates that add up at once both keep their rows" {
  without gnuplot
  for method in plain sobol; do succeeds make estimate METHOD=$method TRIALS=4K RUN=a; done
  rm data/a/estimate.csv
  stand_in cp <<<'sleep 1; command -p cp "$@"' # between reading the rows and writing them
  make estimate RUN=a METHOD=plain SHARD=none 3>&- &
  succeeds make estimate RUN=a METHOD=sobol SHARD=none
  wait $!
  same "$(distinct data/a/estimate.csv method)" "plain sobol"
}

@test "an estimate that is stopped at once goes on as it was asked to" {
  without gnuplot
  stand_in nproc <<<'[[ ! -e stop ]] || kill "$(<stop)"; echo 2'
  run bash -c 'echo $$ >stop; METHOD=sobol TRIALS=4K SEED=9 RUN=a exec bash scripts/cmd/estimate.sh'
  rm stop
  succeeds make estimate RUN=a
  same "$(fields data/a/estimate.csv method,trials,seed)" sobol,4096,9
}

@test "a shard is added only to its own study, and one that is being counted is not called missing" {
  without gnuplot
  for run in a=1 b=2 c=1; do succeeds make estimate TRIALS=64K SHARDS=2 "RUN=${run%=*}" "SEED=${run#*=}"; done
  cp data/b/shards/2.txt data/a/shards
  refuses "shards/2.txt was counted for another run" make estimate RUN=a SHARD=none
  sed '1s/ study=.*//' data/b/shards/2.txt >data/a/shards/2.txt
  refuses "shards/2.txt was counted for another run" make estimate RUN=a
  cp data/c/shards/2.txt data/a/shards
  succeeds make estimate RUN=a SHARD=none
  rm data/a/shards/2.txt
  refuses "another command is counting shard 2" flock data/a/shards/.2.lock make estimate RUN=a
}

@test "a run of another scenario's text is refused before anything is built" {
  without gnuplot
  own_build
  succeeds make estimate TRIALS=1K RUN=a
  echo "// edited" >>scenarios/snowball.h
  refuses "the scenario's file has changed" make estimate RUN=a
  same "$(find "$BUILD_DIR"/host-* -name describe | wc -l)" 1
}
