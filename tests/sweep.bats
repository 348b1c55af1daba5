# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
# shellcheck disable=SC2030,SC2031 # each test has its own variables
load helpers

@test "with no GPU the sweep says so, runs OpenMP and draws it" {
  needs gnuplot
  succeeds make sweep NUMTRIALS=1K,4M THREADS="1 3" RUN=a
  says "no GPU"
  says "Exact value: 0.225014207"
  same "$(distinct data/a/results.csv backend,numtrials,hits)" "openmp,1024,247 openmp,4194304,943326"
  same "$(row_count data/a/results.csv)" 12
  same "$(fields data/a/table-openmp-fused.csv threads)" "1 3"
  same "$(fields data/a/columns.csv name | tr " " ,)" "$(head -n 1 data/a/results.csv)"
  [[ -s plots/a/openmp-tuned-vs-threads.png && -s plots/a/openmp-classic-vs-numtrials.svg ]]
  [[ ! -e plots/a/gpu-vs-cpu.png ]]
}

@test "asking for CUDA without a GPU, or without nvcc, is an error" {
  refuses "no GPU" make sweep BACKENDS=cuda
  fake_gpus "7.0 V100"
  fake_toolkits
  refuses "no nvcc" make sweep BACKENDS=cuda
  [[ -z $(ls data) ]]
  without gnuplot
  succeeds make sweep NUMTRIALS=1K THREADS=1
  says "Note: no nvcc"
  says "No gnuplot"
  same "$(distinct data/*/results.csv backend)" openmp
}

@test "a GPU sweep builds a binary a cell, and draws every graph" {
  needs gnuplot
  fake_gpus "7.0 V100 \`touch ran\` \"@x"
  succeeds make sweep BLOCKSIZES=8,48 NUMTRIALS="1K 2^12" THREADS=1 RUN=a
  same "$(row_count data/a/results.csv)" 18
  same "$(cut -d ' ' -f 1 "$FAKE_LOG.gpu" | sort | xargs)" "limits montecarlo-48-1024 montecarlo-48-4096 montecarlo-8-1024 montecarlo-8-4096"
  same "$(sort -u "$FAKE_LOG.policy")" passive
  for graph in cuda-{classic,tuned,fused}-vs-{numtrials,blocksize} gpu-vs-cpu limit-map predicted-vs-measured; do
    [[ -s plots/a/$graph.png ]]
  done
  grep -qF 'V100 `touch ran`' plots/a/gpu-vs-cpu.svg
  [[ ! -e ran ]]
}

@test "only what a change outdates is built again" {
  fake_gpus "7.0 V100"
  without gnuplot
  sweep() { : >"$FAKE_LOG.nvcc" && succeeds make sweep BACKENDS=cuda NUMTRIALS=1K "$@"; }
  compiled() { grep -o 'DBLOCKSIZE=[0-9]*' "$FAKE_LOG.nvcc" | cut -d = -f 2 | sort -n | xargs; }
  sweep BLOCKSIZES=5
  sweep BLOCKSIZES=5,6
  same "$(compiled)" 6
  sweep BLOCKSIZES=5,6 ARCH=sm_60
  same "$(compiled)" "5 6"
  echo '// changed' >>montecarlo.cu
  sweep BLOCKSIZES=5,6
  same "$(compiled)" "5 6"
  same "$(find data -name results.csv | wc -l)" 4
}

@test "no cell is compiled that a resumed run has, nor before a user's code is refused" {
  fake_gpus "7.0 V100"
  without gnuplot
  own_build
  succeeds make sweep BACKENDS=cuda NUMTRIALS=1K BLOCKSIZES=11,12 RUN=a
  sed -i '/,12,/d' data/a/results.csv
  rm -r "$BUILD_DIR"/cuda-* "$FAKE_LOG.nvcc"
  succeeds make sweep RUN=a
  same "$(grep -o 'DBLOCKSIZE=[0-9]*' "$FAKE_LOG.nvcc")" DBLOCKSIZE=12
  : >"$FAKE_LOG.nvcc"
  sed 's/^PORTABLE //' scenarios/golf.h >mine.h
  refuses "needs PORTABLE" make sweep BACKENDS=cuda NUMTRIALS=1K BLOCKSIZES=11 SCENARIO=mine.h
  [[ ! -s $FAKE_LOG.nvcc ]]
}

@test "bad values are refused before anything is built, and never run" {
  export BUILD_DIR=build
  refuses "the nearest is 1000448" make sweep NUMTRIALS=1000000
  refuses "the nearest is 1024" make sweep NUMTRIALS=1K,100
  refuses "outside 1 to" make sweep NUMTRIALS=0
  refuses "outside 1 to" make sweep NUMTRIALS=18446744073709552640
  refuses "outside 1 to 1024" make sweep BLOCKSIZES=1025
  refuses "not a positive whole number" make sweep BLOCKSIZES=-8
  refuses "SEED must be" make sweep SEED=18446744073709551616
  refuses "PROJECT1 must be 0 or 1" make sweep PROJECT1=yes
  refuses "plain name" make sweep RUN=../up
  for value in '$(shell touch ran)' '`touch ran`' '8;touch ran' 'a[$(touch ran)]' "8'; touch ran; '" '*'; do
    for name in BLOCKSIZES NUMTRIALS THREADS BACKENDS PROJECT1 SEED DEVICE RUN SCENARIO RANGES; do
      refuses "error: $name" make sweep "$name=$value"
    done
  done
  [[ ! -e ran && ! -e build && ! -e data ]]
}

@test "a cell that fails is named, the rest go on, and a rerun measures only it" {
  fake_gpus "7.0 V100"
  without gnuplot
  FAKE_FAILING_BLOCK=16 refuses "FAILED: cuda, block size 16, 1024 trials: classic: an illegal memory" \
    make sweep BACKENDS=cuda BLOCKSIZES=8,16,32 NUMTRIALS=1K SEED=5 RUN=a
  same "$(distinct data/a/results.csv blocksize)" "32 8"
  cp data/a/results.csv before
  sed -i '/,tuned,8,/d' data/a/results.csv
  rm "$FAKE_LOG.gpu"
  succeeds make sweep RUN=a
  same "$(cut -d ' ' -f 1,4,6 "$FAKE_LOG.gpu" | sort | xargs)" "montecarlo-16-1024 classic,tuned,fused 5 montecarlo-8-1024 tuned 5"
  same "$(grep ,32, data/a/results.csv)" "$(grep ,32, before)"
  succeeds make sweep RUN=a BLOCKSIZES=64
  succeeds make status
  says "Cells done: 4 of 4"
}

@test "tables that do not fit are skipped with both sizes, and fused goes on" {
  without gnuplot
  succeeds make sweep NUMTRIALS=1K THREADS=1 # a compiler needs more room than is left below
  refuses "need 0.47 GB of host memory" bash -c 'ulimit -v 250000 && make sweep NUMTRIALS=1K,16M THREADS=1 RUN=a'
  same "$(fields data/a/results.csv kernel,hits)" "classic,247 tuned,247 fused,247 fused,3775677"
}

@test "a run refuses another device, seed, range or source" {
  fake_gpus "7.0 V100"
  without gnuplot
  succeeds make sweep BACKENDS=cuda BLOCKSIZES=8 NUMTRIALS=1K RUN=a
  cp -R data/a before
  FAKE_GPUS="7.0 TITAN V" refuses "made with gpu 'V100'" make sweep RUN=a BLOCKSIZES=16
  refuses "made with seed '475'" make sweep RUN=a SEED=1
  refuses "made with ranges" make sweep RUN=a PROJECT1=1
  echo '// changed' >>montecarlo.cu
  refuses "made with source" make sweep RUN=a
  says "The project's code or the scenario's file has changed"
  diff -r before data/a
}

@test "a resumed sweep says how much is left, and when nothing is" {
  without gnuplot
  succeeds make sweep NUMTRIALS=1K THREADS=1 RUN=a
  never_says Resuming
  succeeds make sweep RUN=a
  says "Resuming a: every cell is measured already. A sweep under a new RUN times them again."
  succeeds make sweep NUMTRIALS=1K,2K RUN=a
  says "Resuming a: 2 of 3 cells left to measure."
  succeeds make sweep NUMTRIALS=4K RUN=a
  says "Resuming a: 2 of 4 cells left to measure."
  cp data/a/{results,rounds}.csv && sed -i '2,$d' data/a/results.csv
  succeeds make sweep RUN=a
  says "Resuming a: 3 of 4 cells left to measure."
}

@test "an editor's backup file does not stop a resume" {
  without gnuplot
  succeeds make sweep NUMTRIALS=1K THREADS=1 RUN=a
  touch src/util/text.h~ src/util/.text.h.swp 'src/util/#text.h#'
  succeeds make sweep NUMTRIALS=2K RUN=a
  same "$(distinct data/a/results.csv numtrials)" "1024 2048"
}

@test "a running sweep locks its run, and kill -9 or Ctrl-C leaves whole rows" {
  fake_gpus "7.0 V100"
  without gnuplot
  for signal in KILL INT; do
    rm -f "$FAKE_LOG.gpu"
    set -m
    succeeds make sweep BACKENDS=cuda BLOCKSIZES=8 NUMTRIALS=1K RUN=$signal
    FAKE_HANGING_BLOCK=16 make sweep BACKENDS=cuda BLOCKSIZES=16,32 NUMTRIALS=1K RUN=$signal &>log 3>&- &
    set +m
    eventually grep -q montecarlo-16 "$FAKE_LOG.gpu"
    refuses "another command is writing" make sweep RUN=$signal
    kill -$signal -- -$!
    wait $! || true
    same "$(fields data/$signal/results.csv blocksize,origin)" "8,measured 8,measured 8,measured"
    succeeds make sweep RUN=$signal
    same "$(row_count data/$signal/results.csv)" 9
  done
  grep -q "make sweep RUN=INT" log
}

@test "a full disk stops the sweep and leaves whole rows" {
  without gnuplot
  succeeds make sweep NUMTRIALS=1K THREADS=1 RUN=a
  cp data/a/results.csv before
  "${CXX:-g++}" -shared -fPIC tests/doubles/full_disk.cpp -ldl -o "$BATS_TEST_TMPDIR/full_disk.so"
  LD_PRELOAD=$BATS_TEST_TMPDIR/full_disk.so refuses "results.csv: No space left on device" make sweep NUMTRIALS=1K,2K RUN=a
  cmp before data/a/results.csv
}

@test "make clean keeps results" {
  mkdir -p data/a build
  touch data/a/results.csv montecarlo
  succeeds make clean
  [[ -e data/a/results.csv && ! -e build && ! -e montecarlo ]]
}

@test "a decimal-comma locale changes nothing" {
  localedef -i de_DE -f UTF-8 "$BATS_TEST_TMPDIR/de_DE.UTF-8" || skip "no German locale"
  export LOCPATH=$BATS_TEST_TMPDIR
  same "$(LC_ALL=de_DE.UTF-8 locale decimal_point)" ,
  succeeds env LC_ALL=de_DE.UTF-8 make sweep NUMTRIALS=4M THREADS=1 RUN=a
  says "Probability: 0.22491 (95% interval 0.22451 to 0.22531)"
}

@test "a clone with autocrlf, and the tarball without git, both sweep" {
  [[ -e $ROOT/.git ]] || skip "not a git checkout"
  # Of the files as they are now, committed or not.
  git init -q now
  (cd "$ROOT" && git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read) | tar -x -C now
  git -C now add -A -f
  git -C now -c user.name=test -c user.email=test@example.invalid commit -q -m now
  git clone -q -c core.autocrlf=true now clone
  cd clone
  succeeds make dist
  tar -xzf montecarlo-*.tar.gz -C "$BATS_TEST_TMPDIR"
  cd "$BATS_TEST_TMPDIR"/montecarlo-*
  without git gnuplot
  succeeds make sweep NUMTRIALS=1K THREADS=1 RUN=a
  grep -qx "version: $(cat VERSION)" data/a/machine.txt
}

@test "more threads than cores, and threads that waited for a core, are noted in the run" {
  needs taskset
  without gnuplot
  one_core() { taskset -c "$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')" "$@"; }
  succeeds one_core make sweep NUMTRIALS=1K THREADS=1 RUN=a
  never_says warning
  with_names data/a/results.csv 'NR == 1 { $threads = 3; $rate = 0.1; print }' >slow
  cat slow >>data/a/results.csv
  succeeds make sweep RUN=a
  grep -q "^note: OpenMP threads had to wait" data/a/machine.txt
  succeeds make sweep NUMTRIALS=1K THREADS=1 RUN=b
  with_names data/b/plain-loop.csv '{ $threads = 3; $rate = 0.1; print }' >slow
  cat slow >>data/b/plain-loop.csv
  succeeds make sweep RUN=b
  says "OpenMP threads had to wait"
  succeeds one_core make sweep RUN=a THREADS=1,2
  says "warning: THREADS goes up to 2 and only 1 core(s) were usable"
  grep -q "^note: THREADS goes up to 2" data/a/machine.txt
}

@test "a CPU row comes from five rounds, and the plain loop has a file of its own" {
  without gnuplot
  OMP_THREAD_LIMIT=1 succeeds make sweep NUMTRIALS=1K,2K THREADS=2 RUN=a
  says "ignoring OMP_THREAD_LIMIT"
  says "round 5"
  same "$(distinct data/a/results.csv kernel)" "classic fused tuned"
  (($(columns data/a/results.csv samples | sort -n | head -n 1) >= 5 * 3))
  same "$(fields data/a/plain-loop.csv kernel,threads,numtrials,check)" plain-loop,2,2048,probability
  [[ ! -e data/a/rounds.csv ]]
}

@test "cells that share a start, and its tables, keep their own threads and counts" {
  without gnuplot
  succeeds make sweep NUMTRIALS=4M,16M THREADS=1,2 RUN=a
  says "[1/6, round 1] openmp, 4 cells"
  never_says "[2/6, round 1]"
  same "$(fields data/a/results.csv threads,hits kernel=classic)" "1,943326 1,3775677 2,943326 2,3775677"
  same "$(fields data/a/plain-loop.csv threads,numtrials)" "1,4194304 2,4194304"
}

@test "a shared start that fails is noted, even if its cells then pass one by one" {
  without gnuplot
  own_build
  succeeds make sweep NUMTRIALS=1K THREADS=1 RUN=a
  local program=("$BUILD_DIR"/host-*/openmp)
  mv "${program[0]}" real
  printf '%s\n' '#!/bin/sh' 'case "$*" in *--then*) echo "counted twice" >&2; exit 1; esac' 'exec ./real "$@"' >"${program[0]}"
  chmod +x "${program[0]}"
  succeeds make sweep NUMTRIALS=1K,2K THREADS=1 RUN=b
  same "$(row_count data/b/results.csv)" 6
  grep -qx "note: CPU cells that passed one by one had failed in one start: counted twice" data/b/machine.txt
  same "$(grep -c "had failed in one start" <<<"$output")" 1

  # Only in the first round, when a cell on the GPU fails too.
  sed -i 's/ in / in *--repeat*) ;; /' "${program[0]}"
  fake_gpus "7.0 V100"
  FAKE_FAILING_BLOCK=8 refuses "had failed in one start" make sweep NUMTRIALS=1K,2K THREADS=1 BLOCKSIZES=8 RUN=c
}

@test "a round that counts differently stops the sweep, which can then be resumed" {
  without gnuplot
  succeeds make sweep NUMTRIALS=1K THREADS=1 RUN=a
  { head -n 1 data/a/results.csv && with_names data/a/results.csv '$kernel == "tuned" { $hits = 248; print }'; } >data/a/rounds.csv
  sed -i /,tuned,/d data/a/results.csv
  refuses "tuned on 1 thread(s) counted 248 hits in 1024 trials once, and 247 another time" make sweep RUN=a
  succeeds make sweep RUN=a
  grep -q "^note: tuned on 1 thread(s) counted 248 hits" data/a/machine.txt
  same "$(fields data/a/results.csv hits kernel=tuned)" 247
}

@test "a disturbed row is kept and marked, and measured again on resuming" {
  fake_gpus "7.0 V100"
  without gnuplot
  FAKE_DISTURBED_BLOCK=16 succeeds make sweep BACKENDS=cuda BLOCKSIZES=8,16 NUMTRIALS=1K RUN=a
  says "3 row(s) were disturbed"
  same "$(distinct data/a/results.csv blocksize,clock_mhz,disturbed)" "16,1500,neighbour 8,1500,no"
  same "$(fields data/a/model.csv blocksize)" 8
  rm "$FAKE_LOG.gpu"
  succeeds make sweep RUN=a
  never_says disturbed
  same "$(cut -d ' ' -f 1 "$FAKE_LOG.gpu")" montecarlo-16-1024
  same "$(fields data/a/results.csv disturbed)" "no no no no no no"
}

@test "another scenario compiles only what sees the scenario, and replaces no finished file" {
  without gnuplot
  own_build
  succeeds make sweep NUMTRIALS=1K THREADS=1
  find "$BUILD_DIR" -type f -printf '%i %p\n' | sort >before
  sed "1i // $BATS_TEST_TMPDIR" scenarios/golf.h >mine.h
  succeeds make sweep NUMTRIALS=1K THREADS=1 SCENARIO=mine.h
  find "$BUILD_DIR" -type f -printf '%i %p\n' | sort >after
  same "$(comm -13 before after | sed -n 's|.*/src/||p' | sort | xargs)" \
    "description.bundle.o timing/cpu/kernels.o timing/cpu/plain_loop.o timing/cpu/table_kernel.o tools/outcome_alone.o"
  same "$(comm -23 before after)" ""
}

@test "a full TMPDIR, a killed compiler and a read-only data folder are named as the cause" {
  without gnuplot
  real=$(readlink -f "$(command -v g++)")
  compiler_says() { stand_in g++ <<<"[[ \$* != *' -c '* ]] || { echo '$1' >&2; exit 1; }; exec $real \"\$@\""; }
  compiler_says "fatal error: error writing to /tmp/cc.s: No space left on device"
  BUILD_DIR=build refuses "ran out of disk space" make sweep
  never_says scenario
  compiler_says "g++: fatal error: Killed signal terminated program cc1plus"
  BUILD_DIR=build refuses "the compiler was killed" make sweep
  never_says scenario

  # root may write anywhere, so for root it is the file system that is read-only.
  mkdir -m 555 data
  read_only=()
  if ((EUID == 0)); then
    read_only=(unshare --mount bash -c 'mount --bind -o ro data data && "$@"' -)
    "${read_only[@]}" true || skip "cannot mount"
  fi
  ln -sf "$real" "$OWN_COMMANDS/g++"
  refuses "cannot write to data: it is read-only" "${read_only[@]}" make sweep NUMTRIALS=1K THREADS=1
}

@test "one make is one run" {
  needs gnuplot typst
  mkdir data && cp -R tests/format1/cpu data/other && touch -d tomorrow data/other/*
  succeeds make estimate outcomes report TRIALS=4K
  same "$(find data -mindepth 1 -maxdepth 1 | wc -l)" 2
  [[ ! -e data/other/report.pdf ]]
  run=$(dirname data/*/report.pdf)
  [[ -s $run/estimate.csv && -s $run/outcomes.txt ]]
}

@test "a CXX of two words works" {
  without gnuplot
  CXX="env g++" BUILD_DIR=build succeeds make exact
  says 0.225014207
}
