# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
# PROGRAM and KNOBS. What does not depend on CUDA is shown with small C programs, as Project #1.
load helpers
load programs

# stale_copies: the test programs in a folder of the user's, beside helpers that do not compile.
stale_copies() {
  cp -R tests/programs "my programs"
  for name in helper_{cuda,functions,image,string,timer}.h exception.h; do echo '#error stale' >"my programs/$name"; done
}

@test "the example OpenMP program gets rows under its name, both graphs and the report" {
  needs gnuplot typst pdftotext
  succeeds make sweep report PROGRAM=examples/project1.cpp FLAGS=-O2 THREADS=1,2 NUMTRIALS=1000,100000 RUN=a
  same "$(distinct data/a/results.csv backend,kernel,check,timer)" openmp,project1,probability,printed
  same "$(fields data/a/results.csv threads,numtrials)" "1,1000 2,1000 1,100000 2,100000"
  [[ -s plots/a/openmp-project1-vs-numtrials.png && -s plots/a/openmp-project1-vs-threads.png ]]
  [[ $(pdftotext data/a/report.pdf -) == *project1* ]]
}

@test "a path with a space and a tilde, local headers, and files that it writes" {
  program "my proj.c" '#include "rate.h"'$'\n''fclose(fopen("out.txt", "w"));'"$(prints 22.50 RATE)"
  echo '#define RATE (7 * NUMT)' >"$HOME/rate.h"
  # shellcheck disable=SC2088 # the shell leaves this tilde to make
  succeeds make sweep "PROGRAM=~/my proj.c" "${SMALL[@]}"
  same "$(fields data/a/results.csv kernel,probability,megatrials_per_second)" "my_proj,0.2250,7 my_proj,0.2250,14"
  same "$(find "$HOME" . -name out.txt)" ""
  succeeds make sweep RUN=a THREADS=1,2,3 TIMEOUT=100
  never_says "does not use"
  same "$(fields data/a/results.csv megatrials_per_second)" "7 14 21"

  echo '#define RATE (8 * NUMT)' >"$HOME/rate.h"
  refuses "rate.h has changed since run a was made" make sweep RUN=a THREADS=4
  echo "// changed" >>"$HOME/my proj.c"
  echo '#define RATE (7 * NUMT)' >"$HOME/rate.h"
  refuses "my_proj.c has changed" make sweep RUN=a
}

@test "a header from elsewhere counts as the program's, and an edit during the build stops it" {
  program a.c '#include <rate.h>'$'\n'"$(prints 22.50 RATE)"
  mkdir headers
  own_build
  sweep() { make sweep PROGRAM="$HOME/a.c" FLAGS=-Iheaders THREADS=1 NUMTRIALS=500000 "$@"; }
  stand_in make <<END
[[ \$* != */program-500000-1-* || ! -e edit ]] || echo '#define RATE 99' >headers/rate.h
exec $(readlink -f "$(command -v make)") "\$@"
END
  for rate in 11 12; do
    echo "#define RATE $rate" >headers/rate.h
    succeeds sweep RUN=$rate
    same "$(fields data/$rate/results.csv megatrials_per_second)" $rate
  done
  echo '#define RATE 13' >headers/rate.h
  touch edit
  refuses "changed during the build" sweep
  rm edit
  echo '#define RATE 13' >headers/rate.h
  succeeds sweep RUN=13
  same "$(fields data/13/results.csv megatrials_per_second)" 13
}

@test "a coarse probability widens its interval, and one over 100% is not taken for the rate" {
  program a.c 'printf("threads = %d, trials = %d, MegaTrials/s = 9.5, probability = 23%%\n", NUMT, NUMTRIALS);'
  succeeds make sweep PROGRAM="$HOME/a.c" THREADS=1 NUMTRIALS=500000
  says "interval 0.2238"
  program a.c 'printf("%d , %d , 121.09 , 21.16\n", NUMT, NUMTRIALS);'
  refuses "not a number between 0 and 100%" make sweep PROGRAM="$HOME/a.c" THREADS=1 NUMTRIALS=1024 RUN=a
  same "$(fields data/a/results.csv megatrials_per_second)" 21.16
}

@test "a right program with Project #1's ranges needs no telling, alone or beside CUDA code" {
  without gnuplot
  local cells=(THREADS=1 NUMTRIALS=64K)
  sed 's/(15, 35)/(10, 30)/; s/(40, 50)/(45, 55)/; s/(5, 30)/(10, 30)/; s/(10, 70)/(10, 90)/; s/(15, 30)/(20, 20)/' \
    examples/project1.cpp >mine.cpp
  succeeds make sweep PROGRAM=mine.cpp "${cells[@]}" RUN=a
  says "mine.cpp has Project #1's ranges"
  same "$(fields data/a/results.csv check) $(grep ^table data/a/machine.txt)" "probability table: PROJECT1"
  succeeds make sweep RUN=a THREADS=2
  refuses "wrong probability" make sweep PROGRAM=mine.cpp PROJECT1=0 "${cells[@]}" RUN=b
  fake_gpus "7.0 V100"
  echo 'int sizes[] = {BLOCKSIZE, NUMTRIALS};' >kernel.cu
  succeeds make sweep PROGRAM=mine.cpp KERNELS=kernel.cu BLOCKSIZES=32 "${cells[@]}" RUN=c
  same "$(fields data/c/results.csv check kernel=mine) $(grep ^table data/c/machine.txt)" "probability count table: default"
}

@test "a wrong probability keeps its timings, marked, and gets no advice that would let it pass" {
  program a.c "$(prints 29.09)"
  refuses "Its figure is what the PROJECT1 ranges give" \
    make sweep PROGRAM="$HOME/a.c" "${SMALL[@]}"
  never_says PROJECT1=1
  same "$(fields data/a/results.csv megatrials_per_second,check)" "10,failed 20,failed"
  grep -q '^note: a gives a wrong probability in 2 of 2 cells' data/a/machine.txt
  refuses "wrong probability" make sweep RUN=a

  program a.c "$(prints 83.80)"
  refuses "the formula of snowball with the ranges tx=-10:10" make sweep PROGRAM="$HOME/a.c" THREADS=1 NUMTRIALS=500000
  never_says SCENARIO=golf
  program a.c "$(prints 41.00)"
  refuses "41% from 500000 trials, where 22.5% is expected" make sweep PROGRAM="$HOME/a.c" THREADS=1 NUMTRIALS=500000
  never_says "ranges give"
}

@test "bare CSV on stdout with no probability is said to be unchecked" {
  program a.c 'printf("%d, %d, %.2f\n", NUMT, NUMTRIALS, 12.5);'
  succeeds make sweep PROGRAM="$HOME/a.c" "${SMALL[@]}"
  says "prints no probability, so nothing was checked"
  same "$(distinct data/a/results.csv probability,megatrials_per_second,check)" ,12.5,none
}

@test "a failure, a crash, no rate or a hang gives no row, and the program's own words" {
  program a.c 'if (NUMT == 2) puts("CUDA failure: out of luck");
    if (NUMT == 3) { fputs("about to crash\n", stderr); *(volatile int*)0 = 0; }
    if (NUMT == 4) { puts("hello there"); return 0; }
    if (NUMT == 5) sleep(100);
    if (NUMT == 6) return 3;'"$(prints 22.50)"
  refuses "5 of 6 cells failed" make sweep PROGRAM="$HOME/a.c" THREADS=1,2,3,4,5,6 NUMTRIALS=500000 TIMEOUT=2 RUN=a
  for words in "out of luck" "crashed (Segmentation fault)" "about to crash" "hello there" "after TIMEOUT=2 seconds" "status 3"; do says "$words"; done
  same "$(fields data/a/results.csv threads)" 1
}

@test "a compile error is shown once, at the user's line" {
  program a.c "$(prints 22.50 nonsense)"
  refuses "a.c:4:" make sweep PROGRAM="$HOME/a.c" THREADS=1,2,3 NUMTRIALS=1000,2000
  same "$(grep -c 'nonsense.*undeclared' <<<"$output")" 1
  same "$(grep -c FAILED <<<"$output")" 1
}

@test "a program that ignores or redefines a -D name is caught" {
  program a.c $'#undef NUMT\n#define NUMT 4\n'"$(prints 22.50)"
  refuses "a.c ignores or redefines NUMT" make sweep PROGRAM="$HOME/a.c" "${SMALL[@]}"
  program a.c "$(prints 22.50)"
  refuses "every value of UNROLL gives the same program" make sweep PROGRAM="$HOME/a.c" KNOBS=UNROLL=1,2 "${SMALL[@]}"
  [[ ! -e data/a ]]
  program a.c 'printf("threads = 4, trials = %d, MegaTrials/s = %d\n", NUMTRIALS, NUMT);'
  refuses "built with -DNUMT=1 and printed 4" make sweep PROGRAM="$HOME/a.c" "${SMALL[@]}"
}

@test "knobs multiply the matrix, and are never merged" {
  program a.c 'enum { rows = 0, columns = 5 };'"$(prints 22.50 '10 * UNROLL + LAYOUT')"
  succeeds make sweep PROGRAM="$HOME/a.c" KNOBS="UNROLL=1,2 LAYOUT=rows,columns" THREADS=1 NUMTRIALS=500000 RUN=a
  same "$(sed -n '1s/.*timer,//p' data/a/results.csv | cut -d , -f 1,2)" UNROLL,LAYOUT
  same "$(fields data/a/results.csv megatrials_per_second,UNROLL,LAYOUT)" "10,1,rows 15,1,columns 20,2,rows 25,2,columns"
  [[ $output =~ UNROLL[=\ ]2.*LAYOUT[=\ ]columns ]]

  succeeds make sweep RUN=a KNOBS="UNROLL=4 LAYOUT=rows"
  says "[1/1]"
  succeeds make status RUN=a
  says "Cells done: 5 of 6"
  succeeds make sweep RUN=a
  same "$(fields data/a/results.csv megatrials_per_second)" "10 15 20 25 40 45"
}

@test "WHERE and SEARCH choose among the cells of KNOBS, whose values may be ranges" {
  program a.c "$(prints 22.50 '1000 - (A - 13) * (A - 13) - 10 * B')"
  one=(PROGRAM="$HOME/a.c" THREADS=1 NUMTRIALS=500000)
  succeeds make sweep "${one[@]}" KNOBS="A=1K,2..3 B=1,2" WHERE="A + B < 5" RUN=a
  same "$(fields data/a/results.csv A,B)" "2,1 2,2 3,1"
  succeeds make sweep "${one[@]}" KNOBS="A=1..30 B=1,2" SEARCH=16 RUN=b
  same "$(row_count data/b/results.csv)" 16
  same "$(fields data/b/results.csv A,B megatrials_per_second=990)" 13,1
  says "the best found"
  refuses "WHERE: there is no axis named C" make sweep "${one[@]}" KNOBS=A=1,2 WHERE="C > 1"
  refuses "write a range as 1..20" make sweep "${one[@]}" KNOBS=A=1-8
}

@test "a new row is added to the end of results.csv, which stays the same file" {
  program a.c "$(prints 22.50)"
  succeeds make sweep PROGRAM="$HOME/a.c" "${SMALL[@]}" THREADS=1
  ln data/a/results.csv same-file.csv
  succeeds make sweep RUN=a THREADS=2
  same "$(fields same-file.csv threads)" "1 2"
}

@test "FLAGS are words, and bad programs and knobs are refused before anything is built" {
  program a.c "$(prints 22.50 RATE)"
  succeeds make sweep PROGRAM="$HOME/a.c" FLAGS="-O1 -DRATE=3" "${SMALL[@]}"
  refuses "Your file or FLAGS has changed" make sweep RUN=a FLAGS=-DRATE=4
  refuses "make 20000 cells" make sweep PROGRAM="$HOME/a.c" THREADS=1,2 NUMTRIALS=1K KNOBS="A=$(seq -s , 100) B=$(seq -s , 100)"
  same "$(distinct data/a/results.csv megatrials_per_second)" 3

  export BUILD_DIR=build PROGRAM=$HOME/a.c
  for value in '-DX=$(touch ran)' '`touch ran`' '-O2;touch ran'; do
    refuses "error: FLAGS" make sweep "FLAGS=$value"
    refuses "error: KNOBS" make sweep "KNOBS=A=$value"
  done
  refuses "sets NUMT itself" make sweep KNOBS=NUMT=1,2
  refuses "name it with PROGRAM or KERNELS" make sweep PROGRAM= KNOBS=A=1,2
  refuses "cannot read" make sweep PROGRAM=nothing.cu
  refuses "is not a .cu, .cpp or .c file" make sweep PROGRAM=README.md
  refuses "one CUDA and one OpenMP program at most" make sweep PROGRAM="$HOME/a.c examples/project1.cpp"
  refuses "BACKENDS leaves that out" make sweep PROGRAM=examples/project5.cu BACKENDS=openmp
  [[ ! -e ran && ! -e build ]]
}

@test "a CUDA program needs a GPU, and builds beside stale helpers" {
  needs nvcc
  without gnuplot
  stale_copies
  refuses "no GPU" make sweep PROGRAM="my programs/all_helpers.cu"
  # The stand-in driver is enough to build for, and not to run on.
  FAKE_GPUS="8.0 A100" refuses "cudaSetDevice(0): " \
    make sweep PROGRAM="my programs/all_helpers.cu" BACKENDS=cuda BLOCKSIZES=32 NUMTRIALS=1K RUN=a
  never_says stale
  same "$(row_count data/a/results.csv)" 0
}

@test "a program that gains nothing from threads is told so, and one that gains is left alone" {
  (($(nproc) > 1)) || skip "one core"
  program serial.c "$(prints 22.50 30)"
  succeeds make sweep PROGRAM="$HOME/serial.c" "${SMALL[@]}"
  says "Why is serial slow? At 500000 trials it gains nothing from threads: it does 30 MegaTrials/s on one"
  says "  - It has no parallel region."
  same "$(fields data/a/slowness.csv backend,kernel,cause)" "openmp,serial,shortfall openmp,serial,serial"
  program scaling.c "$(prints 22.50)"
  succeeds make sweep PROGRAM="$HOME/scaling.c" "${SMALL[@]}" RUN=b
  never_says "Why is"
  [[ ! -e data/b/slowness.csv ]]
}

# sweeps NAME VARIABLE...: that test program, in one cell.
sweeps() { make sweep PROGRAM="my programs/$1.cu" BACKENDS=cuda BLOCKSIZES=32 NUMTRIALS=1M RUN="$1" "${@:2}"; }
row_of() { fields "data/$1/results.csv" "$2" "kernel=$1"; }

@test "GPU: a program's kernel is under our timer, and its answer is from a launch that was not repeated" {
  needs_gpu
  stale_copies
  succeeds sweeps later_line
  same "$(row_of later_line blocksize,probability,check,timer)" 32,0.22500,probability,ours
  [[ $(row_of later_line first_launch_megatrials_per_second) ]]
  [[ $(row_of later_line registers,local_bytes,shared_bytes) =~ ^[1-9][0-9]*,0,0$ ]]
  same "$(distinct data/later_line/results.csv kernel)" "classic filtered fused later_line tuned"
  refuses "the PROJECT1 ranges give" sweeps all_helpers
  same "$(row_of all_helpers check)" failed
}

@test "GPU: first starts are made together only if the program's timer leaves out its copies" {
  needs_gpu
  stale_copies
  export STARTS=$PWD/starts
  for way in 0=together 1=alone; do
    rm -rf data starts
    refuses "2 of 12 cells" sweeps copies BLOCKSIZES=32,64,100 NUMTRIALS=8M,16M "FLAGS=-DTIMES_COPY=${way%=*}"
    same "$(xargs <starts)" "alone ${way#*=} alone ${way#*=}"
  done
}

@test "GPU: where one launch is not all of the work, the printed rate stands, labelled" {
  needs_gpu
  stale_copies
  succeeds sweeps two_kernels
  says "launches several different kernels, so its rates are those that it printed"
  same "$(row_of two_kernels timer)" printed
  [[ $(row_of two_kernels clock_mhz) && $(row_of two_kernels disturbed) && $(row_of two_kernels registers) ]]
  succeeds sweeps halves
  same "$(row_of halves timer)" printed
}

@test "GPU: a set-up kernel or an empty warm-up is never the headline" {
  needs_gpu
  stale_copies
  for way in 1 2 3; do
    rm -rf data
    succeeds sweeps other_launches FLAGS=-DWAY=$way
    same "$(row_of other_launches timer)" printed
  done
  rm -rf data
  succeeds sweeps other_launches FLAGS=-DWAY=0
  same "$(with_names data/other_launches/results.csv '$kernel == "other_launches" { print $timer, $rate < 2000 }')" ours,1
}

@test "GPU: a failed launch, or blocks of another size, give no row" {
  needs_gpu
  stale_copies
  refuses "CUDA failure: 'invalid" sweeps failed_launch
  refuses "-DBLOCKSIZE=32 and launched blocks of 16" sweeps fixed_block
  same "$(cat data/*/results.csv | grep -c 'failed_launch\|fixed_block')" 0
}

@test "GPU: a slow program is told its cause, and no other" {
  needs_gpu
  stale_copies
  for way in DOUBLES=double SPILLS=spills FEW_BLOCKS=few-blocks LOCAL_ARRAY=local NO_SIGN=none; do
    rm -rf data
    succeeds sweeps slow BLOCKSIZES=128 NUMTRIALS=16M "FLAGS=-DWAY=${way%=*}"
    same "$(fields data/slow/slowness.csv cause)" "shortfall ${way#*=}"
  done
}

@test "GPU: any program's kernels are listed as they are named, even after a reset" {
  needs_gpu
  stale_copies
  succeeds make sweep PROGRAM="my programs/several_kernels.cu" AXES=RESET=0,1 RUN=a
  same "$(distinct data/a/results.csv value,status)" 5000,ok
  for reset in 0 1; do
    same "$(sed -nE "s/^$reset,(.*),0\.[0-9]+,.*/\1/p" data/a/launches.csv | paste -sd ' ' -)" \
      'wait,3 "image::scale<float, 32>",1 clear(float*),1 clear(int*),1 count,5000'
  done
}
