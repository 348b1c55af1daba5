# KERNELS: a user's own kernel from one file.
load helpers

ONE_CELL=(BACKENDS=cuda BLOCKSIZES=32 NUMTRIALS=1K)

@test "a user's kernel joins every cell, at every setting, and resumes" {
  needs gnuplot
  fake_gpus "7.0 V100"
  echo 'int sizes[] = {BLOCKSIZE, NUMTRIALS, STEP};' >"my kernel.cu"
  FAKE_FAILING_BLOCK=16 refuses "FAILED: cuda, block size 16" \
    make sweep KERNELS="my kernel.cu" KNOBS=STEP=1,2 BACKENDS=cuda BLOCKSIZES=8,16 NUMTRIALS=1K RUN=a
  rm "$FAKE_LOG.gpu"
  succeeds make sweep RUN=a
  same "$(cut -d ' ' -f 1 "$FAKE_LOG.gpu" | cut -d - -f 1-4 | sort | xargs)" "kernels-1024-16-1 kernels-1024-16-2 montecarlo-16-1024"
  same "$(fields data/a/kernels.csv kernel,source)" "classic,built-in tuned,built-in fused,built-in mine,kernels"
  same "$(fields data/a/results.csv blocksize,hits,STEP kernel=mine)" "8,247,1 8,247,2 16,247,1 16,247,2"
  grep -q -e '-DNUMTRIALS=1024 -DBLOCKSIZE=16 -DSTEP=2 ' "$FAKE_LOG.nvcc"
  [[ -s data/a/table-cuda-mine.csv && -s plots/a/cuda-mine-vs-blocksize.png ]]
  echo '// changed' >>"my kernel.cu"
  refuses "my_kernel.cu has changed" make sweep RUN=a
}

@test "WHERE and TIMEOUT hold for a user's kernel, and not for ours" {
  fake_gpus "7.0 V100"
  without gnuplot
  echo 'int sizes[] = {BLOCKSIZE, NUMTRIALS, STEP};' >mine.cu
  succeeds make sweep KERNELS=mine.cu KNOBS=STEP=1,2 "${ONE_CELL[@]}" BLOCKSIZES=8,16 WHERE="BLOCKSIZE * STEP == 16" RUN=a
  same "$(fields data/a/results.csv blocksize,STEP kernel=mine)" "8,2 16,1"
  same "$(fields data/a/results.csv blocksize kernel=fused)" "8 16"
  FAKE_HANGING_BLOCK=8 refuses "still running after TIMEOUT=1" make sweep RUN=a BLOCKSIZES=8 KNOBS=STEP=1 WHERE=1 TIMEOUT=1
}

@test "a user's kernel may not take the name of one of ours" {
  fake_gpus "7.0 V100"
  echo 'int sizes[] = {BLOCKSIZE, NUMTRIALS};' >mine.cu
  FAKE_KERNEL_NAME=fused refuses "two kernels are named 'fused'" make sweep KERNELS=mine.cu "${ONE_CELL[@]}"
}

@test "the example builds and lists itself, and a compile error points at the user's line" {
  needs nvcc
  without gnuplot
  export FAKE_GPUS="8.0 A100" # enough to build for, and not to run on
  run make sweep KERNELS=examples/ballot.cu "${ONE_CELL[@]}" RUN=a
  same "$(fields data/a/kernels.csv kernel)" "classic tuned filtered fused ballot"
  sed 's/__popc/__pop/' examples/ballot.cu >mine.cu
  refuses "mine.cu($(grep -n __pop mine.cu | cut -d : -f 1)): error" make sweep KERNELS=mine.cu "${ONE_CELL[@]}"
}

@test "a cell reads none of the standard headers that are slow to compile" {
  needs nvcc
  nvcc -std=c++11 -DLIBRARY_IS_LINKED -M montecarlo.cu >headers
  grep -q harness.cuh headers
  same "$(grep -E '/(string|vector|functional|algorithm|memory)( |$)' headers)" ""
}

@test "GPU: the example counts what ours do, and a count that is off by one gives no row" {
  needs_gpu
  succeeds make sweep KERNELS=examples/ballot.cu BACKENDS=cuda BLOCKSIZES=8,100 NUMTRIALS=4M RUN=a
  same "$(fields data/a/results.csv hits kernel=ballot)" "943326 943326"
  sed 's/atomicAdd(total, hits)/atomicAdd(total, hits + (mc::threadInGrid() == 0))/' examples/ballot.cu >mine.cu
  refuses "counted 943327 hits where the host counts 943326" make sweep KERNELS=mine.cu BACKENDS=cuda BLOCKSIZES=8 NUMTRIALS=4M RUN=b
  same "$(distinct data/b/results.csv kernel)" "classic filtered fused tuned"
}
