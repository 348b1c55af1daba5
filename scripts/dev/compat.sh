#!/usr/bin/env bash
# `make compat`: builds with nvcc 11.2 and g++ 7.3, and draws with gnuplot 5.2 and 6, under make 4.2.
# It fetches them into COMPAT_DIR (about 3 GB) the first time, and needs Debian's apt for nvcc.
source scripts/common/start.sh
source scripts/machine/install.sh

tools=${COMPAT_DIR:-$PWD/.tools/compat}
mkdir -p "$tools"
[[ -d $tools/gcc ]] || conda_install "$tools/gcc" gxx_linux-64=7.3.0
[[ -d $tools/old ]] || conda_install "$tools/old" gnuplot=5.2.7 make=4.2
[[ -d $tools/new ]] || conda_install "$tools/new" gnuplot=6
old_nvcc=$tools/nvcc/usr/lib/nvidia-cuda-toolkit/bin/nvcc
[[ -f ${old_nvcc%/*}/nvcc.profile && ! -e ${old_nvcc%/*}/gcc ]] || bash scripts/dev/old-nvcc.sh "$tools/nvcc" >/dev/null
old_cxx=$tools/gcc/bin/x86_64-conda_cos6-linux-gnu-g++

# In a copy, so that no run or graph of the user's changes.
copy_sources "$SCRATCH/project"
mkdir "$SCRATCH/project/data"
cp -R data/h100 "$SCRATCH/project/data"
cd "$SCRATCH/project"
PATH=$tools/old/bin:$PATH
make --version | sed -n 1p

for arch in sm_35 sm_70; do
  make montecarlo "NVCC=$old_nvcc" "CXX=$old_cxx" ARCH=$arch
  ./montecarlo --help >/dev/null
  for source in src/tools/*.cu src/outcomes/*.cu; do
    "$old_nvcc" -ccbin "$old_cxx" -std=c++11 -arch=$arch -Wno-deprecated-gpu-targets -c "$source" -o /dev/null
  done
done
"$old_nvcc" -ccbin "$old_cxx" -DBLOCKSIZE=128 -DNUMTRIALS=1048576 -o montecarlo montecarlo.cu

# The old compiler must count what the H100 counted.
make sweep "CXX=$old_cxx" BACKENDS=openmp NUMTRIALS=4M RUN=old >/dev/null
counts=$(grep -h ',4194304,' data/{old,h100}/results.csv | cut -d , -f 8 | sort -u)
[[ $counts =~ ^[0-9]+$ ]] || die "g++ 7.3 and the reference run count differently: $counts"

for gnuplot in old new; do
  rm -rf plots/h100
  PATH=$tools/$gnuplot/bin:$PATH make plots compare RUN=h100 RUNS="h100 old" >/dev/null 2>"$SCRATCH/complaints" ||
    die "$(<"$SCRATCH/complaints")"
  if grep -F .gp "$SCRATCH/complaints"; then die "gnuplot complained"; fi
  say "$("$tools/$gnuplot/bin/gnuplot" --version) drew $(find plots/h100 -size +1 -type f | wc -l) files"
done
say "Compat: passed"
