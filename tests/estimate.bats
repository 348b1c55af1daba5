load helpers

@test "the count is the sweep's, for any number of shards" {
  for shards in 1 7; do
    succeeds make estimate TRIALS=4M SHARDS=$shards RUN=s$shards
    same "$(cells data/s$shards/estimate.csv 1,2)" 4194304,943326
  done
  says "Exact value: 0.225014207"
}

@test "any positive count works, and no other" {
  succeeds make estimate TRIALS=1 RUN=one
  succeeds make estimate TRIALS=1.001e3 SHARDS=3 RUN=a
  succeeds make estimate TRIALS=1001 RUN=b
  same "$(cells data/a/estimate.csv 1,2)" "$(cells data/b/estimate.csv 1,2)"
  refuses "outside 1 to" make estimate TRIALS=0
  refuses "outside 1 to" make estimate TRIALS=1e19
  refuses "whole number" make estimate TRIALS=1.5
  refuses "more than the 2 trials" make estimate TRIALS=2 SHARDS=3
}

@test "shards may be counted on a mix of processors" {
  fake_gpus "7.0 V100" "8.0 A100"
  succeeds make estimate TRIALS=4M SHARDS=5 SHARD=2 BACKENDS=openmp RUN=a
  succeeds make estimate RUN=a
  says "4 shard(s) on: V100,A100"
  same "$(cells data/a/estimate.csv 2)" 943326
}

@test "a lost or damaged shard is named, and a rerun counts only that" {
  succeeds make estimate TRIALS=4M SHARDS=4 RUN=a
  rm data/a/estimate.csv data/a/shards/2.txt
  truncate -s 27 data/a/shards/4.txt
  refuses "missing or unfinished: 2 4" make estimate RUN=a SHARD=none
  [[ ! -e data/a/estimate.csv ]]
  succeeds make status
  says "Shards done: 2 of 4"
  succeeds make estimate RUN=a
  says "Counting 2097152 trials"
  same "$(cells data/a/estimate.csv 2)" 943326
  refuses "made with estimate_shards '4'" make estimate RUN=a SHARDS=5
  refuses "made with estimate_trials" make estimate RUN=a SHARD=none TRIALS=1M SHARDS=1
}

@test "a shard goes on from where it stopped" {
  succeeds make estimate TRIALS=16M RUN=a
  echo "0 16777216 4194304 943326 a CPU" >data/a/shards/1.txt
  succeeds make estimate RUN=a
  says "Counting 12582912 trials"
  same "$(cells data/a/estimate.csv 2)" 3775677
}

@test "totals are exact up to 2^62, and one that cannot be right is refused" {
  succeeds make estimate TRIALS=2 SHARDS=2 RUN=a
  sed -i "s/^estimate_trials: .*/estimate_trials: $((1 << 62))/" data/a/machine.txt
  echo "0 $((1 << 61)) $((1 << 61)) 518847436184712345 a CPU" >data/a/shards/1.txt
  echo "$((1 << 61)) $((1 << 62)) $((1 << 62)) 518847436184712346 a CPU" >data/a/shards/2.txt
  succeeds make estimate RUN=a SHARD=none
  same "$(cells data/a/estimate.csv 1,2)" 4611686018427387904,1037694872369424691
  sed -i 's/ 5188/ 5189/' data/a/shards/1.txt
  refuses "too far from the exact value" make estimate RUN=a SHARD=none
}
