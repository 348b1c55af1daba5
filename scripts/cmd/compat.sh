#!/usr/bin/env bash
# `make compat`: every command with nvcc 11.2, g++ 7.3, make 4.2 and gnuplot 5.2 and 6, and the kernels with
# NVRTC 10.1. It fetches them into COMPAT_DIR (about 4 GB) the first time, and needs Debian's apt for nvcc.
source scripts/lib/start.sh
source scripts/lib/install.sh

tools=${COMPAT_DIR:-$PWD/.tools/compat}
mkdir -p "$tools"
[[ -d $tools/gcc ]] || conda_install "$tools/gcc" gxx_linux-64=7.3.0
[[ -d $tools/old ]] || conda_install "$tools/old" gnuplot=5.2.7 make=4.2
[[ -d $tools/new ]] || conda_install "$tools/new" gnuplot=6
[[ -d $tools/nvrtc ]] || conda_install "$tools/nvrtc" cudatoolkit=10.1.243
old_nvcc=$tools/nvcc/usr/lib/nvidia-cuda-toolkit/bin/nvcc
[[ -f ${old_nvcc%/*}/nvcc.profile && ! -e ${old_nvcc%/*}/gcc ]] || bash scripts/dev/old-nvcc.sh "$tools/nvcc" >/dev/null
old_cxx=$tools/gcc/bin/x86_64-conda_cos6-linux-gnu-g++

# In a copy, so that no run or graph of the user's changes.
copy_sources "$SCRATCH/project"
mkdir "$SCRATCH/project/data"
cp -R data/h100 "$SCRATCH/project/data"
ln -s "$PWD"/{.tools,examples,report,tests} "$SCRATCH/project"
cd "$SCRATCH/project"
PATH=$tools/old/bin:$PATH
make --version | sed -n 1p

for arch in sm_35 sm_70; do
  make montecarlo "NVCC=$old_nvcc" "CXX=$old_cxx" ARCH=$arch
  ./montecarlo --help >/dev/null
  printf '%s\n' src/{tools,program,analysis}/**/*.cu examples/*.cu |
    xargs -P "$(usable_cores)" -I FILE "$old_nvcc" -ccbin "$old_cxx" -std=c++11 -arch=$arch -Wno-deprecated-gpu-targets \
      -Isrc/program/stand-ins -I. -DLIBRARY_IS_LINKED -DMETHOD=sobol -c FILE -o /dev/null
done

# A user's program must link with our timer, and its launch must reach it. With no GPU, it only builds.
mkdir driver
"$old_cxx" -std=c++11 -shared -fPIC tests/doubles/libcuda.cpp -o driver/libcuda.so.1
FAKE_GPUS="7.0 V100" LD_LIBRARY_PATH=$PWD/driver make sweep PROGRAM=examples/project5.cu "NVCC=$old_nvcc" "CXX=$old_cxx" \
  BACKENDS=cuda BLOCKSIZES=128 NUMTRIALS=1M &>"$SCRATCH/complaints" || true
compgen -G 'build/cuda-program-*/program-1048576-128-*' >/dev/null || die "$(<"$SCRATCH/complaints")"
"$old_nvcc" -ccbin "$old_cxx" -Isrc/program/stand-ins -c examples/project5.cu -o project5.o
nm project5.o | grep 'U cudaLaunchKernel$' >/dev/null || die "nvcc 11.2 launches by another name"
"$old_cxx" -std=c++98 -fsyntax-only -x c++ "-I$tools/nvcc/usr/include" src/program/stand-ins/helper_cuda.h 2>"$SCRATCH/complaints" ||
  die "$(<"$SCRATCH/complaints")"

"$old_nvcc" -ccbin "$old_cxx" -DBLOCKSIZE=128 -DNUMTRIALS=1048576 -o montecarlo montecarlo.cu

# The old compiler must count what the H100 counted.
make sweep "CXX=$old_cxx" BACKENDS=openmp NUMTRIALS=4M RUN=old >/dev/null
hits=$(grep -h ',4194304,' data/{old,h100}/results.csv | cut -d , -f 8 | sort -u)
[[ $hits =~ ^[0-9]+$ ]] || die "g++ 7.3 and the reference run count differently: $hits"

NVRTC=$tools/nvrtc/lib bash tests/compat/nvrtc.sh
NVCC=$old_nvcc CXX=$old_cxx bash tests/compat/commands.sh

for gnuplot in old new; do
  rm -rf plots/h100
  PATH=$tools/$gnuplot/bin:$PATH make plots compare RUN=h100 RUNS="h100 old" >/dev/null 2>"$SCRATCH/complaints" ||
    die "$(<"$SCRATCH/complaints")"
  if grep -F .gp "$SCRATCH/complaints"; then die "gnuplot complained"; fi
  say "$("$tools/$gnuplot/bin/gnuplot" --version) drew $(find plots/h100 -size +1 -type f | wc -l) files"
done
say "Compat: passed"
