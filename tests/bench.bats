load helpers

@test "make bench compares the CPU's kernels, and keeps an older run's other rows" {
  without gnuplot
  mkdir -p data/a
  printf '%s\n' name,numtrials,megatrials_per_second,spread,blocksize,threads,probability \
    fused,1024,500000,0.01,256,,0.225 curand-philox,1024,200000,0.01,256,,0.225 openmp-fused,1024,1,0.01,,1,0.2 >data/a/bench.csv
  succeeds make bench RUN=a PARTS=openmp
  says "2.500x"
  [[ $output =~ openmp-sobol\ +[0-9]+\ +openmp-fused ]]
  same "$(fields data/a/bench.csv name,probability name=openmp-fused)" openmp-fused,0.2249064445
  same "$(fields data/a/bench.csv name side=baseline)" "plain-loop curand-philox"
  same "$(grep -c ',ours$' data/a/bench.csv)" 7
}

@test "make bench refuses what it cannot measure" {
  refuses "written for the snowball" make bench SCENARIO=golf
  refuses "PARTS takes any of" make bench PARTS=sobel
  refuses "sobol needs the backend cuda" make bench PARTS=sobol
  [[ ! -e data ]]
}

@test "make bench times a rare event by both methods, and keeps the other backend's rows" {
  without gnuplot
  mkdir -p data/a
  printf '%s\n' backend,method,trials,seconds,trials_counted cuda,importance,1,0.5,1 cuda,plain,9,2,3 >data/a/time-to-rare-event.csv
  succeeds make bench RUN=a PARTS=openmp-rare
  says "RP28 to 1% (cuda): importance 0.500 s with its search, plain 2.0 s (scaled up from 3 trials), 4.0x sooner"
  same "$(fields data/a/time-to-rare-event.csv method,trials,trials_counted backend=openmp)" \
    "importance,262144,262144 plain,264327553319,536870912"
  [[ ! -e data/a/estimate.csv && ! -e data/a/.rare-openmp ]]
}

@test "the baseline for normals builds with its own scenario" {
  needs nvcc
  nvcc -std=c++17 -I. '-DSCENARIO_HEADER="tests/problems/rp107.h"' --cuda bench/curand_normal.cu
}
