# These need a real GPU. A row is written only if its count equals the host's.
load helpers

setup() {
  copy_project
  needs_gpu
}

# agrees NAME=VALUE...: every kernel on both processors gives one count.
agrees() {
  rm -rf data
  succeeds make sweep BACKENDS=cuda,openmp BLOCKSIZES=100 NUMTRIALS=4M THREADS=2 RUN=a "$@"
  same "$(distinct data/a/results.csv backend)" "cuda openmp"
  same "$(distinct data/a/results.csv hits | wc -w)" 1
}

@test "GPU: doctor's test passes" {
  succeeds make doctor
  says "equal the CPU's"
}

@test "GPU: the course's nvcc line prints the course's line, and counts the same" {
  nvcc -DBLOCKSIZE=128 -DNUMTRIALS=4194304 -o montecarlo montecarlo.cu
  same "$(./montecarlo 2>/dev/null)" ""
  succeeds ./montecarlo
  [[ $output =~ ^Number\ of\ Trials\ =\ {4}4194304,\ Blocksize\ =\ {6}128,\ MegaTrials/Second\ =\ +[0-9]+\.[0-9]{4},\ Probability\ =\ \ 22\.49%$ ]]
  CUDA_LAUNCH_BLOCKING=1 ./montecarlo --csv --kernel all >rows.csv
  same "$(fields rows.csv hits)" "943326 943326 943326 943326"
  refuses "there is no GPU 99" ./montecarlo --device 99
}

@test "GPU: block sizes that are odd or do not divide the trials" {
  agrees BLOCKSIZES=1,7,8,33,48,1000,1024 NUMTRIALS=1025K
  agrees BLOCKSIZES=1,7,8,33,48,1000,1024 NUMTRIALS=1K SEED=18446744073709551615
}

@test "GPU: every shipped scenario, on both tables" {
  for scenario in $(distinct scenarios/catalogue.csv scenario); do
    agrees SCENARIO="$scenario"
    agrees SCENARIO="$scenario" PROJECT1=1
  done
}

@test "GPU: one input, sixteen inputs, NaN and any angle" {
  agrees SCENARIO=tests/scenarios/one.h
  agrees SCENARIO=tests/scenarios/sixteen.h
  agrees RANGES="theta=-200:170 halflen=20 txv=-30:5 ty=-50:50"
  [[ $(fields data/a/results.csv hits kernel=filtered) ]]
}

@test "GPU: a margin that is not the outcome's is named" {
  sed 's/-in.tx \* vy), vy, in.halflen/-in.tx * vy), vy, 2 * in.halflen/; /kReference\|kProject1Reference/d' scenarios/snowball.h >mine.h
  refuses "roughMargin must be that of its outcome" make sweep BACKENDS=cuda BLOCKSIZES=128 NUMTRIALS=1M SCENARIO=mine.h
}

@test "GPU: the platform's own maths is named as the cause of a difference" {
  refuses "the usual cause is a scenario that calls the platform's own maths" \
    make sweep BACKENDS=cuda BLOCKSIZES=128 NUMTRIALS=4M SCENARIO=tests/scenarios/platform.h
}

@test "GPU: counts pass 2^32, and tables that do not fit are skipped" {
  succeeds make estimate TRIALS=4294968320 SHARDS=7 BACKENDS=cuda RUN=a
  same "$(fields data/a/estimate.csv hits)" 966457595
  succeeds make montecarlo NUMTRIALS=2^40
  refuses "tuned: skipped: its tables need 17592.19 GB of GPU memory" ./montecarlo --kernel classic,tuned
}

@test "GPU: memcheck and racecheck are clean" {
  needs compute-sanitizer
  for tool in memcheck racecheck; do
    for size in 8 100; do
      succeeds make montecarlo BLOCKSIZE=$size NUMTRIALS=5K
      succeeds compute-sanitizer --tool $tool --error-exitcode 1 ./montecarlo --kernel all
    done
  done
}

@test "GPU: a binary for another card explains itself" {
  succeeds make doctor
  if [[ $output == *"compute 7."* ]]; then other=60; else other=75; fi
  nvcc -gencode arch=compute_$other,code=sm_$other -o montecarlo montecarlo.cu
  refuses "built for another model of GPU" ./montecarlo
}

@test "GPU: a row has its pinned copies and its kernel's resources" {
  succeeds make sweep BACKENDS=cuda BLOCKSIZES=128 NUMTRIALS=1K,4M RUN=a
  # shellcheck disable=SC2016 # awk's
  same "$(with_names data/a/results.csv '{ pinned = $with_pinned_transfers_megatrials_per_second
    print (pinned > 0 && pinned < $rate && $registers > 0) }' | sort -u)" 1
  # A block's sum keeps 8 bytes for each of its 4 warps.
  same "$(distinct data/a/results.csv kernel,local_bytes,shared_bytes)" "classic,0,0 filtered,0,32 fused,0,32 tuned,0,32"
}
