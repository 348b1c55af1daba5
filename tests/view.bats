# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
load helpers
load graphs

setup() { copy_project; }

# rows RUN "KNOB..." ROW...: a measured run. A row is backend,kernel,size,trials,rate,spread,disturbed,
# check,timer and then its knobs; what it leaves out is empty.
rows() {
  mkdir -p "data/$1"
  printf '%s\n' "format: 2" "origin: measured" "scenario: snowball" "gpu: V100" "cpu: Xeon" "knobs: $2" >"data/$1/machine.txt"
  printf '%s\n' "${@:3}" | awk -F , -v OFS=, -v knobs="$2" '
    BEGIN {
      count = 9 + split(knobs, names, " ")
      gsub(/ /, ",", knobs)
      print "origin,backend,kernel,blocksize,threads,numtrials,megatrials_per_second,spread,disturbed,check,timer" (knobs ? "," knobs : "")
    }
    { $count = $count; $3 = $1 == "cuda" ? $3 "," : "," $3; print "measured", $0 }' >"data/$1/results.csv"
}

# kernels RUN BACKEND,KERNEL,SOURCE...
kernels() { { echo backend,kernel,source,description && printf '%s,"does, say, this"\n' "${@:2}"; } >"data/$1/kernels.csv"; }

# What a sweep prints at its end.
summary() {
  RUN=$1 bash -c 'source scripts/lib/start.sh; source scripts/lib/run.sh; source scripts/view/view.sh
    find_run; derive_tables; print_summary' | tr -s ' '
}

with_knobs() {
  rows "$1" "UNROLL LAYOUT" cuda,classic,8,2048,50 cuda,classic,32,2048,60 \
    cuda,mine,8,2048,11,0,,,,16,rows cuda,mine,32,2048,12,0,,,,16,rows cuda,mine,8,2048,21,0,,,,2,rows cuda,mine,32,2048,22,0,,,,2,rows \
    cuda,mine,8,2048,39,0,,,,16,columns cuda,mine,32,2048,32,0,,,,16,columns cuda,mine,8,2048,31,0,,,,2,columns \
    cuda,mine,32,2048,42,0,,,,2,columns cuda,mine,32,1024,7,0,,,,2,columns cuda,mine,32,1024,9,0,,,,2,rows
  kernels "$1" cuda,classic,built-in cuda,mine,kernels
  printf '%s\n' backend,kernel,threads,numtrials,megatrials_per_second openmp,plain-loop,1,1024,1 >"data/$1/plain-loop.csv"
}

outcomes() {
  mkdir -p data/a
  printf '%s\n' "title: Mine" "outcome: length (m)" >data/a/machine.txt
  printf '%s\n' "has_hit: $1" "sensitivity_of: value" >data/a/outcomes.txt
}

@test "no script in plots/ has a backquote, which gnuplot would run" {
  same "$(grep -l '`' plots/*.gp)" ""
}

@test "make clean keeps results, and plots redraw from one row with no compiler" {
  needs gnuplot
  mkdir -p data/a build
  sed -n '1p; /,classic,8,,1024,/p' tests/format1/gpu/results.csv >data/a/results.csv
  succeeds make clean
  without g++ gcc nvcc
  succeeds make plots
  [[ -s plots/a/cuda-classic-vs-blocksize.png && ! -e build ]]
  refuses "there is no run 'b'" make plots RUN=b
  sed -i 2d data/a/results.csv
  refuses "has no rows yet" make plots
}

@test "missing cells leave gaps in the table, and still draw" {
  watch cuda-classic-vs-{numtrials,blocksize}{,-linear}
  mkdir -p data/a
  printf '%s\n' numtrials,blocksize,megatrials_per_second 1024,8,1 4096,32,2 16384,8,3 >data/a/results.csv
  succeeds make plots
  same "$(xargs <data/a/table-cuda-classic.csv)" "blocksize,1024,4096,16384 8,1,,3 32,,2,"
  for axes in "" -linear; do
    same "$(plotted "cuda-classic-vs-numtrials$axes" 8)" "1024 1; 16384 3"
    same "$(plotted "cuda-classic-vs-blocksize$axes" 4K)" "32 2"
  done
  shows plots/a/cuda-classic-vs-numtrials.svg "NUMTRIALS (trials), log scale" "(MegaTrials/s), log scale" 16K
  output=$(lettering plots/a/cuda-classic-vs-numtrials-linear.svg)
  never_says "log scale"
}

@test "columns go by name, and a rate of 0 stays in the table" {
  watch openmp-x-vs-threads
  mkdir -p data/a
  printf '%s\n' later,megatrials_per_second,threads,kernel,numtrials,backend 1,0,1,x,4294968320,openmp 2,5.50,2,x,4294968320,openmp \
    >data/a/results.csv
  succeeds make plots
  same "$(xargs <data/a/table-openmp-x.csv)" "threads,4294968320 1,0 2,5.5"
  same "$(plotted openmp-x-vs-threads 4194305K)" "2 5.5"
}

@test "our own results read the same after a spreadsheet has saved them" {
  watch nothing
  mkdir -p data/a
  { printf '\xef\xbb\xbf' && sed 's/,/;/g; s/\./,/g; s/$/\r/' tests/format1/gpu/results.csv; } >data/a/results.csv
  succeeds make plots RUN=a
  for table in tests/format1/gpu/table-*.csv; do cmp "$table" "data/a/${table##*/}"; done
}

@test "DECIMAL is for the imported file, never for ours" {
  watch nothing
  printf '%s\n' 'trials;blocksize;performance' '1024;8;21,125' >in.csv
  succeeds make import plots FILE=in.csv DECIMAL=, RUN=a
  same "$(fields data/a/table-cuda-classic.csv 1024)" 21.125
}

@test "results that have lost the kernel or a knob, or whose names are not plain, are refused" {
  watch nothing
  old_run gpu a
  sed -E 's/,(kernel|classic|tuned|fused),/,/' tests/format1/gpu/results.csv >data/a/results.csv
  refuses kernel make plots RUN=a
  cmp {tests/format1/gpu,data/a}/table-cuda-classic.csv
  with_knobs b
  sed -i 's/,[^,]*$//' data/b/results.csv
  refuses LAYOUT make plots RUN=b
  for name in ../../x "x';system('touch ran')#"; do
    rows c "" "cuda,$name,8,1024,1"
    refuses error: make plots RUN=c
  done
  [[ ! -e ran && ! -e plots/c ]]
}

@test "a user's kernel has its own table and graphs, and a curve beside ours" {
  watch cuda-kernels cuda-ballot-vs-blocksize-linear gpu-vs-cpu
  rows a "" cuda,ballot,8,1024,30 cuda,ballot,32,1024,20 cuda,ballot,8,2048,35 cuda,ballot,32,2048,45 \
    cuda,second,8,1024,70 cuda,first,8,1024,10 openmp,first,1,1024,2 openmp,first,2,1024,3
  kernels a cuda,first,built-in cuda,second,built-in cuda,ballot,kernels openmp,first,built-in
  rows b "" openmp,plain-loop,1,2048,0.5 openmp,plain-loop,2,2048,0.9
  mv data/b/results.csv data/a/plain-loop.csv
  succeeds make plots RUN=a
  same "$(curves_of cuda-kernels)" "first;second;ballot"
  same "$(plotted cuda-kernels ballot)" "1024 30; 2048 45"
  same "$(plotted cuda-ballot-vs-blocksize-linear 2K)" "8 35; 32 45"
  same "$(plotted gpu-vs-cpu "CPU first")" "1024 3"
  same "$(plotted gpu-vs-cpu "CPU plain-loop")" "2048 0.9"
  succeeds summary a
  same "$(grep -o '^.* on the' <<<"$output" | xargs)" "cuda first on the cuda ballot on the openmp first on the"
  says "GPU cuda ballot 45.0 at blocksize 32, 2K trials"
}

@test "a user's program is the subject, and a rate that it printed is labelled" {
  watch cuda-kernels cuda-proj05-vs-numtrials
  rows a "" cuda,classic,8,1024,30,,,,ours cuda,proj05,8,1024,4,,,,printed
  kernels a cuda,classic,built-in cuda,proj05,program
  succeeds make plots
  same "$(curves_of cuda-kernels)" "proj05 (as printed);classic"
  shows plots/a/cuda-proj05-vs-numtrials.svg "CUDA proj05 (as printed) on V100"
  succeeds summary a
  same "$(grep 'on the' <<<"$output")" "cuda proj05 (as printed) on the GPU, in MegaTrials/s"
  says "not one from our timer"
}

@test "knob settings are never merged, each knob has a graph, and the best is named" {
  watch cuda-mine-vs-{UNROLL,LAYOUT,numtrials} cuda-kernels
  with_knobs a
  succeeds make plots
  same "$(xargs <data/a/table-cuda-mine.csv)" "UNROLL,LAYOUT,blocksize,1024,2048 16,rows,8,,11 16,rows,32,,12 2,rows,8,,21 2,rows,32,9,22 \
16,columns,8,,39 16,columns,32,,32 2,columns,8,,31 2,columns,32,7,42"
  same "$(plotted cuda-mine-vs-numtrials 32)" "1024 7; 2048 42"
  same "$(plotted cuda-mine-vs-numtrials 8)" "2048 31"
  same "$(plotted cuda-kernels "mine (best setting)")" "1024 7; 2048 42"
  same "$(plotted cuda-mine-vs-UNROLL 8)" "0 31; 1 39"
  same "$(plotted cuda-mine-vs-LAYOUT 8)" "0 21; 1 31"
  same "$(fields data/a/curves/cuda-mine-vs-UNROLL.csv UNROLL)" "2 16"
  shows plots/a/cuda-mine-vs-LAYOUT.svg "CUDA mine UNROLL=2, 2K trials on V100" rows columns
  succeeds summary a
  same "$(grep setting <<<"$output")" "Best setting of cuda mine: UNROLL=2 LAYOUT=columns"
  sed -i 's/,39,0,/,39,0.1,/' data/a/results.csv
  succeeds summary a
  says "(UNROLL=16 LAYOUT=columns is within the noise of it)"
}

@test "a best cell whose timings spread widely says so" {
  rows a "" openmp,steady,2,1024,100,0.14 openmp,noisy,2,1024,200,0.6 openmp,noisy,1,1024,100,0.9
  succeeds summary a
  same "$(grep spread <<<"$output")" " CPU openmp noisy 200 at threads 2, 1K trials (noisy: its spread is 60%)"
}

@test "a marked row is hollow, flagged and never the best" {
  watch cuda-classic-vs-blocksize cuda-kernels
  rows a "" cuda,classic,8,1024,100,,no cuda,classic,32,1024,900,,neighbour cuda,classic,64,1024,200,,no cuda,wrong,8,1024,500,,no,failed
  succeeds make plots
  same "$(fields data/a/table-cuda-classic.csv 1024)" "100 900* 200"
  same "$(plotted cuda-classic-vs-blocksize 1K)" "8 100; 32 900; 64 200"
  same "$(all_plotted cuda-classic-vs-blocksize | tail -n 2 | xargs)" "|32 900 |32 900"
  shows plots/a/cuda-classic-vs-blocksize.svg "marked row"
  same "$(grep -c "'#gpPt5' transform" plots/a/cuda-classic-vs-blocksize.svg)" 2 # an open circle there, and in the key
  same "$(plotted cuda-kernels classic)" "1024 200"
  succeeds summary a
  says "32 900*"
  says "cuda classic 200 at blocksize 64"
  says "cuda wrong has no best"
  says "1 row(s) where another process was using the GPU"
  says "1 row(s) where the program gave a wrong probability"
}

@test "the largest table that an import takes is drawn, with a key that fits" {
  watch cuda-classic-vs-{numtrials,blocksize}
  awk 'BEGIN { print "trials,blocksize,performance"; for (n = 0; n < 9984; n++) print 1024 * (1 + n % 39) "," 1 + int(n / 39) "," 1 + n }' >in.csv
  succeeds make import plots FILE=in.csv RUN=a
  same "$(curves_of cuda-classic-vs-numtrials | tr ';' '\n' | sed -n '$p;$=' | xargs)" "256 24"
  [[ $(plotted cuda-classic-vs-blocksize 39K) == "1 39; 2 78; "*"; 256 9984" ]]
}

@test "compare gives ratios, marks the noise and warns of differences" {
  watch cuda-classic
  mkdir -p data/{a,b}
  printf '%s\n' numtrials,blocksize,performance,spread 1024,8,100,0.02 2048,8,100,0.02 4096,8,1,0 >data/a/results.csv
  printf '%s\n' numtrials,blocksize,performance,spread 1024,8,103,0.02 2048,8,250,0.02 >data/b/results.csv
  echo "ranges: x=1" >data/a/machine.txt
  printf '%s\n' "ranges: x=2" "origin: imported" >data/b/machine.txt
  succeeds make compare RUNS="a b"
  says "1.030  within the noise"
  says $'2.500  \n'
  never_says 4K
  says "the ranges differ"
  says "the methods may differ"
  [[ -s plots/a-vs-b/cuda-classic.png ]]
  same "$(plotted cuda-classic "blocksize 8 in B")" "1024 103; 2048 250"
  refuses "name two runs" make compare RUNS=a
  printf '%s\n' numtrials,threads,performance 1024,8,1 >data/b/results.csv
  refuses "no cell in common" make compare RUNS=a,b
  says "a has cuda classic, such as at blocksize=8 numtrials=1024"
  says "b has openmp classic, such as at threads=8 numtrials=1024"
}

@test "compare calls a cell different only beyond both spreads, and never a marked one" {
  without gnuplot
  rows a "" cuda,k,{1,2,3}",1024,100,0.04" cuda,k,4,1024,100,0.04,throttled cuda,k,5,1024,100,0
  rows b "" cuda,k,1,1024,108.9,0.05 cuda,k,2,1024,109.1,0.05 cuda,k,3,1024,91,0.05 cuda,k,4,1024,200,0.05 cuda,k,5,1024,100.9,0
  succeeds make compare RUNS="a b"
  says "1.089  within the noise of 9%"
  says $'1.091  \n'
  says $'0.910  \n'
  says "2.000  not compared: A is marked throttled"
  says "1.009  within the noise of 1%"
}

@test "compare pairs knob settings in any order, and programs of any name" {
  watch cuda-mine
  with_knobs a
  rows b "LAYOUT UNROLL" cuda,mine,32,2048,44,0,,,,rows,2 cuda,mine,32,2048,96,0,,,,columns,16 cuda,mine,32,2048,1,0,,,,rows,3
  succeeds make compare RUNS="a b"
  same "$(grep ^cuda <<<"$output" | xargs)" \
    "cuda mine UNROLL=2 LAYOUT=rows blocksize 32 2K 22.00 44.00 2.000 cuda mine UNROLL=16 LAYOUT=columns blocksize 32 2K 32.00 96.00 3.000"
  same "$(plotted cuda-mine "blocksize 32 in B")" "2048 96"
  for name in before after; do
    rows $name "" "cuda,$name,8,1024,${#name}"
    kernels $name "cuda,$name,program"
  done
  succeeds make compare RUNS="before after"
  says 0.833
}

@test "an estimate alone draws each method's error" {
  watch estimate-error
  mkdir -p data/a
  printf '%s\n' trials,hits 4096,1 >data/a/estimate.csv
  printf '%s\n' method,trials,half_width,error plain,1024,0.02,0.01 plain,4096,0.01,0 sobol,1024,0.004, sobol,4096,0.001,2e-05 \
    >data/a/estimate-error.csv
  succeeds make plots
  same "$(plotted estimate-error "plain: 95% half-width")" "1024 0.02; 4096 0.01"
  same "$(plotted estimate-error "sobol: 95% half-width")" "1024 0.004; 4096 0.001"
  same "$(plotted estimate-error "sobol: true error")" "4096 2e-05"
}

@test "a value with no hit, in a narrow range, has distinct ticks and its percentiles" {
  watch outcomes-{histogram,cumulative,inputs,convergence}
  outcomes no
  printf '%s\n' kind,low,high,trials,hits below,,1000000,10000000000,0 bin,1000000,1000000.25,30000000000,0 \
    bin,1000000.25,1000000.5,60000000000,0 above,1000000.5,,0,0 none,,,0,0 >data/a/outcomes-histogram.csv
  printf '%s\n' value,share 1000000,0.1 1000000.25,0.4 1000000.5,1 >data/a/outcomes-cumulative.csv
  printf '%s\n' statistic,value,low,high p1,3,, p10,1000000,, p50,1000000.3125,, p90,1000000.4375,, >data/a/outcomes-summary.csv
  printf '%s\n' trials,hits,low,high,mean 1,0,,,5 100,0,3,4,3.5 >data/a/outcomes-convergence.csv
  echo input,value,trials,hits,unit >data/a/outcomes-inputs.csv
  succeeds make plots
  same "$(plotted outcomes-histogram misses)" "1000000.125 30; 1000000.375 60"
  shows plots/a/outcomes-histogram.svg 1000000.2 1000000.4 "10% to the left"
  output=$(lettering plots/a/outcomes-histogram.svg)
  never_says hits
  same "$(plotted outcomes-cumulative "share")" "1000000 10; 1000000.25 40; 1000000.5 100"
  shows plots/a/outcomes-cumulative.svg "P10 = 1000000" "P50 = 1000000.312" "P90 = 1000000.43"
  same "$(plotted outcomes-convergence estimate)" "1 5; 100 3.5"
  [[ ! -e plots/a/outcomes-inputs.png ]]
}

@test "a constant, no value at all, and no hit ever are drawn too" {
  watch outcomes-{histogram,cumulative,convergence,sensitivity} estimate-error
  outcomes no
  printf '%s\n' kind,low,high,trials,hits below,,3,0,0 bin,3,3,5,0 above,3,,0,0 none,,,0,0 >data/a/outcomes-histogram.csv
  printf '%s\n' value,share 3,1 >data/a/outcomes-cumulative.csv
  printf '%s\n' statistic,value,low,high p10,3,, p50,,, p90,inf,, >data/a/outcomes-summary.csv
  printf '%s\n' trials,hits,low,high,mean 1,0,,,3 5,0,3,3,3 >data/a/outcomes-convergence.csv
  printf '%s\n' input,first,first_low,first_high,total,total_low,total_high x,1,,,1,, >data/a/outcomes-sensitivity.csv
  printf '%s\n' method,trials,half_width,error sobol,1024,0, >data/a/estimate-error.csv
  succeeds make plots
  same "$(plotted outcomes-histogram misses)" "3 100"
  same "$(plotted outcomes-convergence estimate)" "1 3; 5 3"
  printf '%s\n' trials,hits,low,high,mean 1,0,,, 5,0,,, >data/a/outcomes-convergence.csv
  succeeds make plots
  same "$(plotted outcomes-convergence estimate)" ""
}

@test "sensitivity is ranked, and of many inputs the steepest are drawn" {
  watch outcomes-{sensitivity,inputs}
  outcomes yes
  printf '%s\n' input,first,first_low,first_high,total,total_low,total_high z,-0.001,-0.01,0.01,0.24,0.2,0.3 \
    x,0.31,0.3,0.32,0.56,0.5,0.6 y,0.44,0.4,0.5,0.45,0.4,0.5 >data/a/outcomes-sensitivity.csv
  awk 'BEGIN { print "input,value,trials,hits,unit"; for (i = 1; i <= 14; i++) print "z[" i "],1,100,0,m\nz[" i "],2,100," i ",m" }' \
    >data/a/outcomes-inputs.csv
  succeeds make plots RUN=a
  same "$(plotted outcomes-sensitivity "total: with others")" "0.56 -0.18; 0.45 0.82; 0.24 1.82"
  same "$(plotted outcomes-sensitivity "first order: alone")" "0.31 0.18; 0.44 1.18; -0.001 2.18"
  same "$(lettering plots/a/outcomes-sensitivity.svg | grep -x '[xyz]' | xargs)" "x y z"
  [[ $(curves_of outcomes-inputs) == "z[3] (1 to 2);"* ]]
  same "$(plotted outcomes-inputs "z[14] (1 to 2)")" "25 0; 75 14"
}

@test "bench takes each bar's side from its file" {
  watch bench
  mkdir -p data/a
  printf '%s\n' name,numtrials,megatrials_per_second,side new,1024,30,ours tuned-elsewhere,1024,20,baseline >data/a/bench.csv
  succeeds make plots
  same "$(plotted bench ours), $(plotted bench baseline)" "30 0, 20 1"
}

@test "a run's text stays text, in a folder of any name" {
  watch cuda-k-vs-numtrials outcomes-histogram
  local text='6" <b>&, 100%s `touch ran` $(touch ran) @x_y^z \n '"'é"
  old_run outcomes a
  rows a "" cuda,k,8,1024,1
  printf '%s\n' "gpu: $text"$'\a' "title: $text" "outcome: $text" >data/a/machine.txt
  mkdir "$BATS_TEST_TMPDIR/it's \`touch ran\`"
  TMPDIR="$BATS_TEST_TMPDIR/it's \`touch ran\`" succeeds make plots
  never_says .gp
  shows plots/a/cuda-k-vs-numtrials.svg "CUDA k on $text"
  same "$(lettering plots/a/outcomes-histogram.svg | grep -cxF -- "$text")" 2
  [[ ! -e ran ]]
}

@test "the manual's commands draw by hand what make plots drew, with no awk, and show a change" {
  needs gnuplot
  old_run gpu h100
  succeeds make plots RUN=h100
  path_with_awk=$PATH
  without awk gawk mawk
  succeeds bash -e <(sed -n 's/^    gnuplot /gnuplot /p' docs/graphs.md)
  same "$output" ""
  cmp graph.png plots/h100/cuda-classic-vs-numtrials.png
  cmp mine.svg plots/h100/cuda-classic-vs-blocksize-linear.svg
  refuses "has no such graph" gnuplot -e "name='cuda-other-vs-numtrials'" plots/performance-vs-numtrials.gp
  sed -i "/^load \"plots\/curves.gp\"/i $(sed -n 's/^    \(set title .*\)/\1/p' docs/graphs.md)" plots/performance-vs-numtrials.gp
  sed -i 's/^1024,[^,]*/1024,123/' data/h100/curves/cuda-classic-vs-numtrials.csv
  gnuplot -e "picture='changed.svg'" plots/performance-vs-numtrials.gp -e "set format x '%.0f'; set table 'points'; replot"
  shows changed.svg "My own title"
  [[ $(PATH=$path_with_awk PLOTTED=. plotted points 8) == "1024 123; "* ]]
}

@test "a measure that the run lists gets a table, graphs and a comparison, even from a spreadsheet" {
  watch cuda-classic-energy-vs-blocksize
  rows a "" cuda,classic,8,1024,10,0.01,no,count,ours cuda,classic,32,1024,40,0.01,no,count,ours
  sed -i '1s/$/,energy/; 2s/$/,23.5/; 3s/$/,9.5/' data/a/results.csv
  { cat scripts/view/migrate/columns.csv && echo 'energy,measure,Energy,"nJ a trial",,,min,'; } >data/a/columns.csv
  cp -R data/a data/b
  tr ,. ';,' <data/a/results.csv >data/b/results.csv
  succeeds make plots RUN=b
  same "$(fields data/b/table-cuda-classic-energy.csv blocksize,1024)" "8,23.5 32,9.5"
  same "$(plotted cuda-classic-energy-vs-blocksize 1K)" "8 23.5; 32 9.5"
  shows plots/b/cuda-classic-energy-vs-blocksize.svg "Energy (nJ a trial)" "BLOCKSIZE (threads per block)"
  succeeds make compare RUNS="a b"
  says "Energy in nJ a trial of A = a and B = b"
}

@test "the user's gnuplot settings change nothing" {
  watch cuda-classic-vs-numtrials
  old_run gpu
  echo 'set datafile missing "280.7017"; set key autotitle columnhead' >.gnuplot
  HOME=$PWD GNUTERM=nothing succeeds make plots
  [[ $(plotted cuda-classic-vs-numtrials 8) == "1024 280.7017; "* ]]
}
