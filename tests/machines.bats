# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
load helpers

@test "an old card under an old driver gets the old toolkit" {
  fake_gpus "3.5 GTX TITAN Black"
  fake_toolkits 10.1 11.7 13.0
  FAKE_DRIVER=10010 succeeds make doctor
  says "CUDA 10.1 from"
  says "-arch=sm_35"
  says "the products agree"
}

@test "a V100 never gets CUDA 13, even when that is on PATH" {
  fake_gpus "7.0 V100"
  fake_toolkits 10.1 11.7 13.0
  PATH=$SHARED/cuda-13.0/bin:$PATH succeeds make doctor
  says "CUDA 11.7 from"
  FAKE_REJECTS_GCC=11.7 succeeds make doctor
  says "CUDA 10.1 from"
}

@test "CUDA_PATH, NVCC and ARCH override the choice" {
  fake_gpus "7.0 V100"
  fake_toolkits 10.1 11.7
  succeeds make doctor "CUDA_PATH=$SHARED/cuda-10.1" ARCH=6.0
  says "CUDA 10.1 from"
  says "-arch=sm_60"
  ARCH=x86_64 succeeds make doctor "NVCC=$SHARED/cuda-10.1/bin/nvcc"
  says "CUDA 10.1 from"
  refuses "ARCH must be like" make sweep ARCH=volta
  refuses "no C++ compiler 'nothing++'" make sweep CXX=nothing++
}

@test "when no toolkit suits, the message says what was found and what is needed" {
  fake_gpus "3.5 GTX TITAN Black"
  fake_toolkits 10.1 11.7 13.0
  FAKE_DRIVER=10010 FAKE_REJECTS_GCC=10.1 refuses "no CUDA toolkit suits" make sweep
  says "(CUDA 13.0): no longer builds for compute 3.5"
  says "(CUDA 11.7): too new for the driver"
  says "unsupported GNU version"
  says "Needed: CUDA 9.0 or later, before 12.0"
}

@test "each architecture is given the toolkits that build for it" {
  fake_gpus "8.7 Orin"
  fake_toolkits 11.2 11.4
  succeeds make doctor
  says "CUDA 11.4 from"
  FAKE_GPUS="11.0 Thor" refuses "Needed: CUDA 13.0 or later" make doctor
}

@test "a lone toolkit that rejects the compiler is caught before the build" {
  fake_gpus "7.0 V100"
  FAKE_REJECTS_GCC=11.7 refuses "no CUDA toolkit suits" make sweep
  says "unsupported GNU version"
}

@test "a faulty driver or a stale CUDA_PATH is an error, not a machine without a GPU" {
  fake_gpus "7.0 V100"
  FAKE_DRIVER_ERROR=802 refuses "nvidia-fabricmanager" make doctor
  FAKE_DRIVER_ERROR=803 refuses "does not match the kernel's driver" make sweep NUMTRIALS=1K
  CUDA_PATH=/gone refuses "no nvcc at '/gone/bin/nvcc'" make sweep NUMTRIALS=1K
  [[ -z $(ls data) ]]
}

@test "doctor and setup start without a compiler" {
  stand_in micromamba <<<'echo "$*" >>"$FAKE_LOG"'
  without g++ apt-get
  refuses "there is no 'g++'" make doctor
  says scheduler
  refuses "could not install: g++" make setup
  grep -qw gxx "$FAKE_LOG"
}

@test "the sweep takes an idle GPU, or notes that the one it was given is shared" {
  fake_gpus "7.0 first" "7.0 second" "7.0 third"
  without gnuplot
  sweep() { succeeds make sweep BACKENDS=cuda BLOCKSIZES=8 NUMTRIALS=1K "$@"; }
  export FAKE_BUSY=0
  sweep
  says "Using GPU 1, second"
  never_says "another process"
  CUDA_VISIBLE_DEVICES=0,2 sweep
  says "Using GPU 1, third"
  sweep DEVICE=0 RUN=a
  grep -q "^note: another process" data/a/machine.txt
  refuses "the visible GPUs are" make sweep DEVICE=3
}

@test "doctor gives a remedy for what is missing" {
  without gnuplot sbatch qsub
  succeeds make doctor
  says "make submit"
  says "make setup"
  says "module load slurm"
}

@test "setup installs only what is missing, from conda-forge where apt cannot" {
  stand_in micromamba <<'END'
echo "$*" >>"$FAKE_LOG"
mkdir -p .tools/env/bin && for name in gnuplot typst; do ln -s /bin/true .tools/env/bin/$name; done
END
  without apt-get gnuplot typst
  succeeds make setup GOALS=sweep
  succeeds make setup GOALS=sweep
  same "$(sed 's/.*--channel //' "$FAKE_LOG")" "conda-forge gnuplot typst"
}

@test "setup replaces a tool that is too old, and the newer one is then used" {
  stand_in micromamba <<'END'
echo "$*" >>"$FAKE_LOG"
mkdir -p .tools/env/bin && echo 'echo Bats 1.12.0' >.tools/env/bin/bats && chmod +x .tools/env/bin/bats
END
  stand_in bats <<<'echo Bats 1.2.1'
  without apt-get
  run make setup
  grep -qw bats-core "$FAKE_LOG"
  same "$(bash -c 'source scripts/lib/start.sh && bats --version')" "Bats 1.12.0"
}

@test "setup never runs a micromamba with the wrong checksum" {
  stand_in curl <<<'echo "touch ran"'
  without apt-get micromamba mamba conda gnuplot
  refuses "wrong checksum" make setup
  [[ ! -e .tools/micromamba && ! -e ran ]]
}

@test "setup fetches micromamba if need be, and without it a sweep still measures" {
  stand_in curl <<<'echo "$*" >>"$FAKE_LOG"; exit 6'
  without apt-get micromamba mamba conda gnuplot
  refuses "cannot download micromamba" make setup
  succeeds make setup sweep NUMTRIALS=1K THREADS=1
  says "could not install: gnuplot"
  [[ ! -e .tools/micromamba ]]
}

@test "the course's nvcc line builds by itself, and explains a missing GPU" {
  needs nvcc
  succeeds nvcc -DBLOCKSIZE=128 -DNUMTRIALS=1048576 -o montecarlo montecarlo.cu
  same "$output" ""
  succeeds ./montecarlo --help
  for flag in --csv --kernel --seed --device; do says $flag; done
  refuses "not 'quick'" ./montecarlo --kernel quick
  refuses "--seed needs a whole number" ./montecarlo --seed -1
  refuses "unknown option" ./montecarlo --fast
  refuses "No GPU is visible" ./montecarlo
  FAKE_DRIVER=9000 refuses "older than the toolkit" ./montecarlo
}

@test "the course's nvcc line refuses bad sizes when it compiles" {
  needs nvcc
  refuses "Nearest=1000448" nvcc -DNUMTRIALS=1000000 -c montecarlo.cu
  refuses "NUMTRIALS must be a positive multiple" nvcc -DNUMTRIALS=-1024 -c montecarlo.cu
  refuses "BLOCKSIZE must be" nvcc -DBLOCKSIZE=0 -c montecarlo.cu
  refuses "BLOCKSIZE must be" nvcc -DBLOCKSIZE=1025 -c montecarlo.cu
}

@test "the course's nvcc line takes a header with a constant named pow" {
  needs nvcc
  sed 's/^struct Inputs/constexpr float pow = 2;\n&/; s/ - in.distx/ - pow * in.distx/' scenarios/golf.h >scenarios/mine.h
  succeeds nvcc -std=c++17 -DSCENARIO=mine -DLIBRARY_IS_LINKED -c montecarlo.cu
}
