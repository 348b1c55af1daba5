# ENERGY=1.
load helpers

CELLS=(BACKENDS=cuda "BLOCKSIZES=8,32" "NUMTRIALS=1K,4K" RUN=a)

build_nvml() { "${CXX:-g++}" -std=c++11 -shared -fPIC tests/doubles/libnvidia-ml.cpp -o "$1/libnvidia-ml.so.1"; }

fake_card_with_counter() {
  fake_gpus "7.0 V100"
  make_once nvml build_nvml
  LD_LIBRARY_PATH=$SHARED/nvml:$LD_LIBRARY_PATH
}

@test "energy is measured only if asked for, can be added to a run, and is drawn" {
  needs gnuplot
  fake_card_with_counter
  succeeds make sweep "${CELLS[@]}"
  same "$(distinct data/a/results.csv watts,nanojoules_per_trial)" ,
  same "$(find data/a plots/a -name '*energy*' -o -name '*joules*')" ""
  succeeds make sweep RUN=a ENERGY=1
  same "$(row_count data/a/results.csv)" 12
  same "$(distinct data/a/results.csv blocksize,watts,nanojoules_per_trial)" "32,232.0,25.5 8,208.0,100.5"
  same "$(fields data/a/curves/cuda-energy.csv blocksize,classic,fused)" "8,100.5,100.5 32,25.5,25.5"
  grep -q 'Energy at 4K trials' plots/a/cuda-energy.svg
  grep -q 'Power (W)' plots/a/cuda-power.svg

  # The run remembers it.
  rm "$FAKE_LOG.gpu"
  succeeds make sweep RUN=a BLOCKSIZES=8,16 NUMTRIALS=1K
  same "$(grep -c . "$FAKE_LOG.gpu") $(distinct data/a/results.csv watts blocksize=16)" "1 216.0"
}

@test "a MIG slice is not given the whole card's energy" {
  without gnuplot
  fake_card_with_counter
  FAKE_NVML_MIG=1 succeeds make sweep ENERGY=1 "${CELLS[@]}"
  says "no energy was measured: this GPU is a MIG slice"
  same "$(distinct data/a/results.csv watts)" ""
}

@test "with no counter the columns are empty, a note says why, and a resume measures nothing again" {
  without gnuplot
  fake_card_with_counter
  FAKE_NVML_STATUS=3 succeeds make sweep ENERGY=1 "${CELLS[@]}"
  says "no energy was measured: this card has no energy counter"
  grep -q '^note: no energy was measured: this card' data/a/machine.txt
  same "$(distinct data/a/results.csv watts,nanojoules_per_trial)" ,
  rm "$FAKE_LOG.gpu"
  FAKE_NVML_STUCK=1 succeeds make sweep RUN=a
  says "energy counter stands still"
  [[ ! -e $FAKE_LOG.gpu ]]

  succeeds make sweep ENERGY=1 BACKENDS=openmp THREADS=1 NUMTRIALS=1K RUN=b
  says "ENERGY=1 is ignored"
  same "$(grep -c ^note: data/b/machine.txt)" 0
  refuses "ENERGY must be 0 or 1, not 'yes'" make sweep ENERGY=yes RUN=c
  [[ ! -e data/c ]]
}

@test "a counter that fails in the middle of a sweep is told of, and a resume fills the gap" {
  without gnuplot
  fake_card_with_counter
  FAKE_BLOCK_WITHOUT_ENERGY=32 succeeds make sweep ENERGY=1 "${CELLS[@]}"
  says "some rows have no energy"
  FAKE_DISTURBED_BLOCK=32 succeeds make sweep RUN=a
  says "some rows have no energy"
  same "$(distinct data/a/results.csv disturbed)" no
  succeeds make sweep RUN=a
  never_says "no energy"
  same "$(distinct data/a/results.csv blocksize,watts)" "32,232.0 8,208.0"
}

@test "GPU: a kernel's and a program's energy is their watts over their rate" {
  needs_gpu
  succeeds make sweep ENERGY=1 PROGRAM=examples/project5.cu BACKENDS=cuda BLOCKSIZES=128 NUMTRIALS=16M RUN=a
  [[ $output != *"no energy was measured"* ]] || skip "this card has no counter"
  # shellcheck disable=SC2016 # awk's
  same "$(with_names data/a/results.csv '{ share = $nanojoules_per_trial * $rate / 1000 / $watts
    print ($watts > 10 && $watts < 2000 && share > 0.7 && share < 1.4) }' | xargs)" "1 1 1 1 1"
}

@test "GPU: a counter that stands still costs a row only its energy" {
  needs_gpu
  make_once nvml build_nvml
  succeeds make montecarlo NUMTRIALS=4M
  FAKE_NVML_ANY_CARD=1 FAKE_NVML_STUCK=1 LD_LIBRARY_PATH=$SHARED/nvml:$LD_LIBRARY_PATH \
    ./montecarlo --csv --energy >rows.csv 2>warnings
  grep -q "no energy was measured: .*stands still" warnings
  same "$(fields rows.csv hits,watts)" 943326,
}
