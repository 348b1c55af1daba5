# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
# A sweep of any program, with AXES.
load helpers
load graphs

report_text() { pdftotext "data/$1/report.pdf" - | tr '\n' ' '; }

@test "a program's own axes give its table, graphs and report, with no word of the study" {
  needs gnuplot typst pdftotext
  succeeds make sweep report PROGRAM=tests/axes/multiply.cpp AXES="NUMT=1,2 SIZE=1K,2^12" RUN=a
  same "$(head -n 1 data/a/results.csv)" NUMT,SIZE,value,unit,spread,samples,status,program
  same "$(fields data/a/results.csv NUMT,SIZE,unit,status)" \
    "1,1024,MegaMults/Sec,ok 1,4096,MegaMults/Sec,ok 2,1024,MegaMults/Sec,ok 2,4096,MegaMults/Sec,ok"
  shows plots/a/multiply-vs-SIZE.svg multiply.cpp "Peak Performance (MegaMults/Sec)" 4K NUMT
  shows plots/a/multiply-vs-NUMT.svg SIZE
  [[ $(report_text a) == *"Best: "*"What the curves show"* ]]
  run grep -iE 'snowball|classic|numtrials|probability|monte' <<<"$output $(report_text a) $(cat data/a/*.csv plots/a/*.svg)"
  same "$output" ""
}

@test "several measures, speedup and Amdahl's law" {
  needs gnuplot typst pdftotext
  program v.c 'printf("%d threads : %d nodes ; volume = %.2f ; megaHeightsComputed/sec = %f\n", NUMT, NUMNODES, -7.76, NUMNODES / (0.2 + 0.8 / NUMT));'
  watch v-vs-NUMT v-volume-vs-NUMT speedup
  succeeds sweep_of v.c AXES="NUMT=1,2,4 NUMNODES=10,100" MEASURE=mega,volume SPEEDUP=NUMT
  says "Best: 250 megaHeightsComputed/sec, at NUMT=4 NUMNODES=100. There, volume is -7.76."
  says "parallel fraction of 0.800, by which no number of workers would be over 5 times"
  same "$(fields data/a/speedup.csv NUMT,speedup,efficiency,parallel_fraction NUMNODES=100)" "1,1,1, 2,1.66667,0.833333,0.8 4,2.5,0.625,0.8"
  same "$(plotted v-vs-NUMT 10)" "1 10; 2 16.666667; 4 25"
  same "$(plotted v-volume-vs-NUMT 10)" "1 -7.76; 2 -7.76; 4 -7.76"
  same "$(curves_of speedup)" "NUMNODES=10;NUMNODES=100;Amdahl's law, F = 0.800"
  without g++ gcc
  succeeds make report RUN=a
  [[ $(report_text a) == *"0.625"* ]]
}

@test "one axis, and measures by their positions" {
  needs gnuplot typst
  program simd.c 'printf("%d N %.1f S %.1f ( %.2f) N 230.9 S 1710.2 ( 7.41)\n", ARRAYSIZE, 220.0, ARRAYSIZE / 2.0, ARRAYSIZE / 440.0);'
  refuses "position 3: S = " sweep_of simd.c AXES=ARRAYSIZE=1K,4K
  succeeds sweep_of simd.c AXES=ARRAYSIZE=1K,4K MEASURE=3,2,4
  same "$(fields data/a/results.csv value,number_2,number_4)" "512,220,2.33 2048,220,9.31"
  same "$(paste -sd ' ' data/a/table-simd.csv)" "ARRAYSIZE,S 1024,512 4096,2048"
  succeeds make report compare RUN=a RUNS="a a"
  [[ -s plots/a/simd-vs-ARRAYSIZE.png && -s plots/a-vs-a/simd.png ]]
}

@test "it finds its files by their relative names, and cannot change them" {
  program k.c 'int a, b; FILE* log = fopen("log.txt", "w");
    if (fscanf(fopen("cities.txt", "r"), "%d", &a) + fscanf(fopen(argv[1], "r"), "%d", &b) != 2) return 1;
    fputs("spoilt", log); fclose(fopen("new.txt", "w")); remove("old.txt");
    printf("%d , %d , %d , 71.2\n", NUMT, a, b);'
  echo 331 >"my code/cities.txt" && echo mine | tee "my code"/{log,old}.txt && mkdir above && echo 50 >above/k.txt
  succeeds sweep_of k.c AXES=NUMT=1,2 MEASURE=4,2,3 ARGS=../above/k.txt
  same "$(distinct data/a/results.csv value,number_2,number_3)" 71.2,331,50
  same "$(cat "my code"/{log,old}.txt)" $'mine\nmine'
  [[ ! -e "my code/new.txt" ]]
}

@test "ARGS and LAUNCHER are words, and their axes need no new binary" {
  own_build
  without gnuplot
  program t.c 'extern int twice(int); printf("Time for %s:\t%d %s\n", argv[2], twice(atoi(getenv("N"))), argv[1]);'
  echo 'int twice(int n) { return 2 * n; }' >"my code/the rest.c"
  succeeds sweep_of t.c AXES="N=1,3 UNIT=sec,ms" SOURCES="the rest.c" LAUNCHER='env N={N}' ARGS='{UNIT} $(id);>run' SEED=3
  says "at N=1 UNIT=ms"
  same "$(with_names data/a/results.csv '{ print $value / ($unit == "ms" ? 1000 : 1) }' | paste -sd ' ')" "2 0.002 6 0.006"
  same "$(find "$BUILD_DIR" -name 'program-*' -type f | wc -l) $(find . -name run)" "1 "
  succeeds make sweep RUN=a BEST=max
  says "at N=3 UNIT=sec"
}

@test "a cell that fails is kept with its status, and is neither the best nor tried again" {
  needs gnuplot typst pdftotext
  program f.c '#if N == 2
    #error no
    #endif
    if (N == 3) abort();
    while (N == 4) continue;
    if (N != 5) printf("rate = %d\n", N);
    puts(N == 6 ? "FAIL." : "PASS.");'
  succeeds sweep_of f.c AXES=N=1,2,3,4,5,6,7 WHERE="N < 7" EXPECT=PASS TIMEOUT=1 SEED=5 report
  same "$(fields data/a/results.csv value,status)" "1,ok ,compile ,runtime ,timeout ,unread 6,wrong"
  says "Best: 1, at N=1"
  never_says Resuming
  [[ $(report_text a) == *"1 of 6 cell(s) did not compile"* ]]
  succeeds make sweep status RUN=a
  never_says "FAILED"
  says "Resuming a: every cell is measured already."
  says $'Cells done: 6 of 6\nCells that failed: 5'
  succeeds make sweep RUN=a TIMEOUT=2 AXES=N=0
  says "FAILED: N=4"
  same "$(fields data/a/results.csv N)" "0 1 2 3 4 5 6"
}

@test "mistakes are told before the long part, and the run can be started again" {
  without gnuplot
  program m.c '#define FIXED 3
    #if RARE == 3 && N == 2
    puts("RARE counts only here");
    #endif
    printf("volume = %d\n", N * FIXED);'
  refuses "every value of FIXED gives the same program" sweep_of m.c AXES="N=1,2 FIXED=1,2"
  refuses "every value of NN gives the same program" sweep_of m.c AXES="N=1,2 NN=4"
  refuses "WHERE: there is no axis named M" sweep_of m.c AXES=N=1,2 WHERE="M > 1"
  refuses "no cell meets WHERE" sweep_of m.c AXES=N=1,2 WHERE="N > 2"
  refuses "ARGS: there is no axis named M" sweep_of m.c AXES=N=1,2 ARGS="{M}"
  refuses "SPEEDUP: there is no axis named M" sweep_of m.c AXES=N=1,2 SPEEDUP=M
  refuses "there is no 'mpirunn'" sweep_of m.c AXES=N=1,2 LAUNCHER=mpirunn
  refuses "takes no THREADS" sweep_of m.c AXES=N=1,2 THREADS=2
  refuses "'value' is taken" sweep_of m.c AXES=value=1,2
  refuses "SEARCH=200" sweep_of m.c AXES="N=0..100 M=1..100"
  refuses "write a range as 1..20" sweep_of m.c AXES=N=1-4
  refuses "name it with PROGRAM" make sweep AXES=N=1
  [[ ! -e data/a ]]
  refuses "no number fits MEASURE=speed" sweep_of m.c AXES="N=1,2 RARE=1,3,4" MEASURE=speed
  never_says "[2/"
  refuses "none of the 6 cell(s)" make sweep RUN=a MEASURE=volume EXPECT=volumme
  succeeds make sweep RUN=a EXPECT=volume
  same "$(row_count data/a/results.csv)" 6
  refuses "which this WHERE leaves out" make sweep RUN=a WHERE="N < 2"
  sed -i.ours 's/,/;/g' data/a/results.csv
  refuses "another program has rewritten" make sweep RUN=a
  same "$(row_count data/a/results.csv)" 6
  mv data/a/results.csv{.ours,}
  refuses "A run cannot mix them" make sweep RUN=a MEASURE=wall
  refuses "A run cannot mix them" make estimate RUN=a TRIALS=1K
  echo "// changed" >>"my code/m.c"
  refuses "m.c has changed" make sweep RUN=a
}

@test "what makes a figure doubtful is said, and an OpenCL error fails its cell" {
  without gnuplot
  program d.c 'printf("%d , %d\n%s\n", N, N, N == 2 ? "FAIL." : N == 3 ? "clEnqueueNDRangeKernel failed: -54" : "");'
  succeeds sweep_of d.c AXES=N=0..3 MEASURE=2
  same "$(fields data/a/results.csv status)" "ok ok wrong runtime"
  for text in "add BEST=min" "equals N in every cell" "name them with EXPECT"; do says "$text"; done
}

@test "a program that never works stops the sweep early" {
  program b.c 'return 1;'
  refuses "none of the 16 cell(s) that were tried worked" sweep_of b.c AXES=N=1..100 ARGS="{N}"
}

@test "a search measures no more than it may, resumes on its way, and says that it found the best" {
  needs gnuplot typst pdftotext
  program s.c 'int i, d = 0; for (i = 1; i < argc; i++) d += abs(atoi(argv[i]) - 3 * i); printf("time = %d ms\n", 1 + d);'
  local axes="" name
  for name in A B C; do axes+=" $name=1..20"; done
  succeeds sweep_of s.c AXES="$axes" ARGS="{A} {B} {C}" SEARCH=45 report
  says "Best found: 1 ms, at A=3 B=6 C=9"
  [[ $(report_text a) == *"measured 45 of 8000 cells"* && -s plots/a/s-vs-C.png ]]
  without gnuplot
  succeeds sweep_of s.c AXES="$axes" ARGS="{A} {B} {C}" SEARCH=11 RUN=b
  succeeds make sweep status RUN=b SEARCH=45
  says "Resuming b: 34 of 45 cells left to measure."
  says "Cells done: 45 of at most 45"
  cmp data/{a,b}/results.csv
}

@test "the gate fails for a cell that is worse by more than it and the noise, or that fails" {
  without gnuplot
  program g.c 'int ms = N == 2 ? atoi(getenv("MS")) : 100; printf("time = %d ms\n", ms); if (!ms) return 1;'
  local ms
  for ms in 100 104 120 0; do MS=$ms sweep_of g.c AXES=N=1,2 "RUN=ms$ms"; done
  succeeds make compare RUNS="ms100 ms104" GATE=5%
  succeeds make compare RUNS="ms120 ms100" GATE=5%
  succeeds make compare RUNS="ms100 ms120"
  refuses "N=2: 120 against 100 ms" make compare RUNS="ms100 ms120" GATE=5%
  refuses "N=2: it is marked runtime" make compare RUNS="ms100 ms0" GATE=5%
  sed -i '$d' data/ms104/results.csv
  refuses "1 cell(s) of ms100 are missing from ms104" make compare RUNS="ms100 ms104" GATE=5%
  refuses "percentage" make compare RUNS="ms100 ms120" GATE=5
  sed -i 's/,0.0000,/,0.1500,/' data/ms1{0,2}0/results.csv
  succeeds make compare RUNS="ms100 ms120" GATE=5%
  says $'too noisy to judge:\n  g.c at N=2: 120 against 100 ms\n'
  old_run cpu
  refuses "ms100 is a sweep with AXES, and cpu is a sweep of a scenario's trials" make compare RUNS="ms100 cpu"
}

@test "a gate that can judge no cell fails, and the user's names and units do not blind it" {
  without gnuplot
  program g.c 'printf("time = %g %s\ncheck = 42\n%s\n", atof(getenv("T")) * check, getenv("U"), getenv("WORD") ?: "");'
  T=800 U=ms sweep_of g.c AXES=check=1,2 RUN=ms
  T=1.2 U=s sweep_of g.c AXES=check=1,2 RUN=s
  T=5 U=GB/s sweep_of g.c AXES=check=1,2 RUN=rate MEASURE=time
  refuses "check=2: 2400.00 against 1600.00 ms" make compare RUNS="ms s" GATE=5%
  succeeds make compare RUNS="s ms" GATE=5%
  says "0.667"
  says "2 cell(s) were judged"
  refuses "do not measure the same: the best is the min of ms in ms, and the max of GB/s in rate" make compare RUNS="ms rate"
  sed -i 's/,ok,/,wrong,/' data/ms/results.csv
  refuses "the gate could judge no cell" make compare RUNS="ms s" GATE=5%
}

@test "a cell that did not do its work is never the best" {
  without gnuplot
  program w.c 'volatile int big = 1 << 30;
    const char* words[] = {"0 failed, Error: 1.2e-07, CORRECT", "INCORRECT", "Test 1: FAILED CORRECT", "CORRECT", "CORRECT", "CORRECT"};
    if (N == 6) big *= 2;
    printf("time = %.3f ms\n%s\n", N == 4 ? 0 : N == 5 ? -412.5 : 12.0 / N, words[N - 1]);'
  succeeds sweep_of w.c AXES=N=1..6 EXPECT=CORRECT FLAGS=-fsanitize=undefined
  same "$(fields data/a/results.csv status)" "ok wrong wrong wrong wrong runtime"
  for text in "Best: 12 ms, at N=1" "its time is -412.5, which no work gives" "signed integer overflow"; do says "$text"; done
}

@test "what was typed is used, or refused" {
  without gnuplot
  program i.c 'int n = 1; if (scanf("%d", &n) != 1) n = 1; printf("time = %d ms\n", n * argc);'
  echo 10 >"my code/1.txt" && echo 30 >"my code/2.txt"
  OMP_NUM_THREADS=77 succeeds sweep_of i.c AXES=N=1,2,3 ARGS="< {N}.txt word"
  same "$(fields data/a/results.csv value,status)" "20,ok 60,ok ,runtime"
  says "cannot read 3.txt"
  says "ignoring OMP_NUM_THREADS"
  for words in "> out" "2>&1" "| tee" '"two words"' "<" "<a <b"; do refuses "no shell reads it" sweep_of i.c AXES=N=1,2 "ARGS={N} $words" RUN=b; done
}

@test "a graph shows points that lie on each other, and names its curves as the table does" {
  program e.c 'printf("rate = %d\n", NUMT + 0 * SIZE);'
  watch speedup
  succeeds sweep_of e.c AXES="NUMT=2,4 SIZE=1K,1M" SPEEDUP=NUMT
  same "$(curves_of speedup)" "SIZE=1K;SIZE=1M;Amdahl's law, F = 1.000"
  same "$(all_plotted speedup | grep '^|' | paste -sd ' ')" "|2 1 |4 2"
  run lettering plots/a/speedup.svg
  [[ $'\n'$output$'\n' != *$'\n0\n'* ]]
}

@test "OpenCL reads its kernel from the working folder" {
  [[ -e /usr/include/CL/cl.h && -d /etc/OpenCL/vendors ]] || skip "no OpenCL"
  without gnuplot
  succeeds make sweep PROGRAM=tests/axes/opencl.cpp AXES="DATASIZE=1K LOCALSIZE=16,64,100" FLAGS=-lOpenCL MEASURE=3 RUN=a
  same "$(fields data/a/results.csv status)" "ok ok runtime"
}

@test "MPI runs under its launcher, and a resumed run remembers its compiler" {
  needs mpic++ mpiexec
  without gnuplot
  succeeds make sweep PROGRAM=tests/axes/mpi.cpp CXX=mpic++ AXES=NP=1,2 LAUNCHER="mpiexec -np {NP}" MEASURE=mega,processors,elements RUN=a
  succeeds make sweep RUN=a AXES=NP=3 SPEEDUP=NP
  same "$(fields data/a/results.csv processors,elements,status)" "1,1048576,ok 2,1048576,ok 3,1048576,ok"
  same "$(row_count data/a/speedup.csv)" 3
}

@test "on a GPU: the example is right in every cell, and its kernel is listed" {
  needs_gpu
  succeeds make sweep PROGRAM=examples/transpose.cu AXES="TILE=16,64 ROWS=8,32" WHERE="TILE % ROWS == 0" EXPECT=PASS RUN=a
  same "$(fields data/a/results.csv TILE,ROWS,status)" "16,8,ok 64,8,ok 64,32,runtime"
  same "$(distinct data/a/launches.csv kernel,launches)" transpose,21
  says "Kernel transpose: 21 launch(es)"
}

@test "on a GPU: the course's sample fails by its words, and a table's row comes from two sources" {
  needs_gpu
  succeeds make sweep PROGRAM=tests/axes/sample.cu AXES="BLOCKSIZE=32,100 SIZE=1M" EXPECT=PASS RUN=a
  same "$(fields data/a/results.csv unit,status)" "MegaMults/Second,ok MegaMults/Second,wrong"
  succeeds make sweep PROGRAM=tests/axes/stream.cpp SOURCES=stream_kernels.cu AXES="BLOCK=64,256 N=1M" ARGS="{N}" MEASURE=Triad,Copy RUN=b
  same "$(distinct data/b/results.csv unit,status)" GB/s,ok
  same "$(distinct data/b/launches.csv kernel)" "stream<false> stream<true>"
}

@test "on a GPU: a launch or a call that failed fails its cell, though the program never asked" {
  needs_gpu
  succeeds make sweep PROGRAM=tests/axes/careless.cu AXES="SLIP=0..4" RUN=a
  same "$(fields data/a/results.csv status)" "ok runtime runtime runtime ok"
  says "SLIP=1: its launch failed: invalid"
  says "SLIP=2: a CUDA call failed: invalid argument"
  grep -qE 'SLIP=3: .* failed: (an illegal memory access|operation not supported on global/shared address space)' <<<"$output"
}

@test "a measure may be called watts, and an axis may not be called speedup" {
  needs gnuplot
  program w.c 'printf("time = %d ms, watts = 7\n", N);'
  succeeds sweep_of w.c AXES=N=1,2 MEASURE=time,watts
  same "$(find plots -name 'cuda-*')" ""
  refuses "the name 'speedup' is taken" make sweep PROGRAM="my code/w.c" AXES="N=1,2 speedup=1,2" ARGS="{speedup}"
}
