# Runs written by the first release, which every later one must open with the same numbers.
# The expected values here, and the tables in tests/format1, are what that release gave.
load helpers
load graphs

# The run's files that were measured are as they were.
is_untouched() { diff -r -x curves -x report.pdf -x '.*lock' "tests/format1/$1" "data/$1"; }

report_of() {
  succeeds make report "RUN=$1" "${@:2}"
  output=$(pdftotext "data/$1/report.pdf" - | sed 's/\xc2\xa0/ /g' | tr -s '\n\f ' ' ')
}

@test "sweeps and imports give the released tables, model and graph files, with no compiler" {
  needs gnuplot
  without g++ gcc nvcc
  for kind in gpu cpu import; do
    old_run $kind
    rm -f data/$kind/{table-*,model}.csv
    succeeds make plots RUN=$kind
    never_says warning
    is_untouched $kind
  done
  for graph in gpu/{cuda-{classic,tuned,fused}-vs-{numtrials,blocksize},gpu-vs-cpu,limit-map,predicted-vs-measured} \
    {gpu,cpu}/openmp-{classic,tuned,fused}-vs-{numtrials,threads} import/cuda-classic-vs-{numtrials,blocksize}; do
    [[ -s plots/$graph.png && -s plots/$graph.svg ]]
  done
}

@test "a GPU sweep's graphs hold the released points" {
  watch cuda-classic-vs-{numtrials,blocksize} gpu-vs-cpu limit-map predicted-vs-measured
  old_run gpu
  succeeds make plots
  same "$(plotted cuda-classic-vs-numtrials 8)" "1024 280.7017; 1048576 12730.3805; 16777216 13269.419"
  same "$(plotted cuda-classic-vs-blocksize 1M)" "8 12730.3805; 32 44765.0282; 128 90770.0798"
  same "$(plotted gpu-vs-cpu "GPU fused")" "1024 222.2222; 1048576 176172.0385; 16777216 439102.1734"
  same "$(plotted gpu-vs-cpu "GPU classic + transfers")" "1024 36.1991; 1048576 277.8197; 16777216 267.7551"
  same "$(plotted predicted-vs-measured memory)" "11.55 13; 153 152.8"
  same "$(lettering plots/gpu/limit-map.svg | grep -xE 'launch|dispatch|memory' | xargs)" "$(fields data/gpu/model.csv limit)"
  shows plots/gpu/limit-map.svg +13%
  same "$(all_plotted limit-map | sed -n '1,9s/.*|//p' | paste -sd ';' -)" "1 1;2 1;3 1;1 2;2 2;3 2;1 3;2 3;3 3"
}

@test "an estimate, outcomes and a bench draw, and keep their files" {
  watch estimate-error outcomes-{histogram,inputs,convergence} bench
  for kind in estimate outcomes bench; do
    old_run $kind
    succeeds make plots RUN=$kind
    is_untouched $kind
  done
  same "$(plotted estimate-error "plain: true error")" "10000000 6.1493e-05"
  [[ $(plotted outcomes-convergence estimate) == "64 25; 76 23.68421053; "* ]]
  [[ $(plotted outcomes-convergence "95% band") == "64 14.0003"* ]]
  [[ $(plotted outcomes-inputs "sv (5.39 to 29.6)") == "1.5625 0; "*"; 98.4375 63.6239"* ]]
  shows plots/outcomes/outcomes-histogram.svg "2.75% to the left, 0.00668% to the right, 0% with no value"
  same "$(plotted bench baseline)" "27.5306 3"
}

@test "they compare" {
  without gnuplot g++ gcc nvcc
  for kind in gpu cpu import; do old_run $kind; done
  succeeds make compare RUNS="gpu import"
  says "cuda classic    blocksize 32          1M     44765.03      9200.75    0.206  2.75 by first launch"
  succeeds make compare RUNS="gpu cpu"
  says "openmp tuned    threads 1             1M      1043.41       736.66    0.706"
  says "its noise is larger than its spreads say"
}

@test "they show their status" {
  without g++ gcc nvcc
  status_of() { old_run "$1" && succeeds make status "RUN=$1" && says "$2"; }
  status_of gpu "Cells done: 15 of 15"
  status_of cpu "Cells done: 4 of 4"
  status_of import "Imported from skeleton-output.txt"
  status_of estimate "Shards done: 3 of 3"
  status_of outcomes "Run outcomes"
  status_of bench "Run bench"
  sed -i '/,tuned,32,,1024,/d' data/gpu/results.csv
  succeeds make status RUN=gpu
  says "Cells done: 14 of 15"
}

@test "an estimate's shards add up" {
  without gnuplot
  old_run estimate
  rm data/estimate/estimate.csv
  succeeds make estimate RUN=estimate SHARD=none
  says "Hits: 2250757"
  says "Probability: 0.22508 (95% interval 0.22482 to 0.22533) from 10000000 trials"
  same "$(fields data/estimate/estimate.csv "$(head -n 1 tests/format1/estimate/estimate.csv)")" "$(tail -n 1 tests/format1/estimate/estimate.csv)"
}

@test "they report" {
  needs typst gnuplot pdftotext
  without g++ gcc nvcc
  for kind in gpu cpu import estimate outcomes; do old_run $kind; done
  report_of gpu
  says "13,269"
  says "block dispatch"
  report_of import OPENMP=cpu
  says "9,201"
  report_of cpu
  report_of estimate
  says "22.50"
  report_of outcomes
  says "halflen"
  for kind in gpu cpu import estimate outcomes; do is_untouched $kind; done
}
