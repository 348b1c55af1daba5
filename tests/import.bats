# shellcheck disable=SC2016 # quoted code is meant for another shell
load helpers

FOUR_ROWS="8,1024,31.5 64,1024,33.25 8,2097152,4100.5 64,2097152,9900.75"

# reads LINE...: imports a file of those lines, in which printf's escapes count.
reads() {
  rm -rf data
  printf '%b\n' "$@" >in.csv
  succeeds make import FILE=in.csv RUN=a
}

gives() { same "$(fields data/a/results.csv "${2:-blocksize,numtrials,megatrials_per_second}")" "$1"; }

stops() {
  rm -rf data
  printf '%b\n' "${@:2}" >in.csv
  refuses "$1" make import FILE=in.csv RUN=a
  [[ ! -e data ]]
}

printed() {
  printf 'Device 0: "A GPU" with compute capability 7.0\n\n'
  printf 'Number of Trials = %10d, Blocksize = %8d, MegaTrials/Second = %10s, Probability = %6s%%\n' "$@"
}

@test "the course's printed lines, between banners, with no compiler" {
  without g++ nvcc
  reads "$(printed 1024 8 31.5000 22.17)" "NUMTRIALS=1024 BLOCKSIZE=64" "$(printed 1024 64 33.2500 23.14)" \
    "$(printed 2097152 8 4100.5000 22.48)" "$(printed 2097152 64 9900.7500 22.53)"
  gives "$FOUR_ROWS"
  never_says warning
  same "$(sed -n 2p data/a/results.csv)" "snowball,cuda,classic,8,,1024,,,0.2217,31.5,,,,,,,,,imported"
}

@test "Project #1's printed lines, and its CSV" {
  reads " 1 threads :  500000 trials ; probability =  22.52% ; megatrials/sec =  20.00" \
    " 4 threads :  500000 trials ; probability =  22.45% ; megatrials/sec =  64.00"
  gives "openmp,1,500000,20 openmp,4,500000,64" backend,threads,numtrials,megatrials_per_second
  reads " 1 ,   500000 ,  22.52 ,  120.00" " 4 ,   500000 ,  22.45 ,  364.00"
  gives "openmp,1,0.2252,120 openmp,4,0.2245,364" backend,threads,probability,megatrials_per_second
}

@test "CSV with no header, and a pivot table beside it" {
  reads "1024, 8, 31.5, 22.17%,,,1024,2097152" "1024, 64, 33.25, 23.14%,,8,31.5,4100.5" \
    "2097152, 8, 4100.5, 22.48%,,64,33.25,9900.75" "2097152, 64, 9900.75, 22.53%" ",,,,,Total,64.75,14001.25"
  gives "$FOUR_ROWS"
}

@test "a spreadsheet's semicolons, decimal commas, title, byte-order mark, CRLF and empty rows" {
  reads '\xef\xbb\xbfMy timings, 2026;;;\r' ';;;\r' 'Block Size;Number of Trials;Probability (%);MegaTrials/Second\r' \
    '8;1.024;22,17;31,5\r' '64;1.024;23,14;33,25\r' ';;;\r' '8;2.097.152;22,48;4.100,5\r' '64;2.097.152;22,53;9.900,75\r' \
    'Total;4.196.352;90,32;14.066\r'
  gives "$FOUR_ROWS"
  gives "0.2217 0.2314 0.2248 0.2253" probability
}

@test "tabs, quotes, other orders and units, and UTF-16" {
  reads 'GigaTrials/s\tthreads per block\t#trials\t\tBlocksize\t1024' '0.0315\t8\t1K\t\t8\t31.5' '0.03325\t64\t1K' \
    '4.1005\t8\t"2,097,152"' '9.90075\t64\t2M' '\t\t\t\t64\t33.25'
  gives "$FOUR_ROWS"
  iconv -t UTF-16 in.csv >wide.txt
  succeeds make import FILE=wide.txt RUN=b
  cmp data/{a,b}/results.csv
}

@test "what is ambiguous or broken gets its line and its cause" {
  stops "line 2: '3,100' could have a decimal mark" 'trials;blocksize;performance' '1024;8;3,100'
  succeeds make import FILE=in.csv RUN=a DECIMAL=,
  gives 8,1024,3.1
  stops "line 1: there is no header" '1024,8,21.5,22.1'
  succeeds make import FILE=in.csv RUN=a FIELDS=trials,blocksize,rate,probability
  gives 8,1024,0.221,21.5 blocksize,numtrials,probability,megatrials_per_second
  stops "line 2: the row has more fields" trials,blocksize,performance 1024,8,21,5
  stops "line 3: the row is cut short" trials,blocksize,performance 1024,8,21.5 2048,8
  stops "line 2: MegaTrials/s is 'inf'" trials,blocksize,performance 1024,8,inf
  stops "line 2: blocksize is '#REF!'" blocksize,trials,performance '#REF!,1024,21.5'
  stops "not understood: 'Time (ms)'" 'Trials,Blocksize,Time (ms)' 1048576,8,0.021
  stops "lost digits" trials,blocksize,performance 1.05E+06,8,21.5
  stops "are two columns swapped" blocksize,trials,performance 4096,8,21.5
  stops "line 3: this line needs" "$(printed 1024 8 nan 22.17)"
  stops "side by side" trials,blocksize,performance,,trials,blocksize,performance
  stops "no results found" "hello"
  stops "not text" 'PK\x03\x04\x00\x00'
}

@test "probabilities of the other range table are pointed out" {
  reads trials,blocksize,megatrials/sec,probability 2097152,8,4100.5,29.12% 2097152,64,9900.75,29.07%
  says "They all fit the PROJECT1 ranges"
  grep -q '^note: 2 of 2' data/a/machine.txt
  grep -qx 'table: PROJECT1' data/a/machine.txt
  succeeds make import FILE=in.csv RUN=b PROJECT1=1
  never_says warning
  reads trials,blocksize,megatrials/sec,probability 2097152,8,4100.5,40%
  says "do not fit"
  never_says PROJECT1
}

@test "a file over 50 MB is refused, and an import never overwrites a run" {
  truncate -s 51M big.csv
  refuses "over 50 MB" make import FILE=big.csv RUN=a
  reads trials,blocksize,performance 1024,8,1
  refuses "exists already" make import FILE=in.csv RUN=a
}

@test "line ends of any kind, and a line break inside a quoted cell" {
  reads 'trials,blocksize,megatrials/sec\r2048,8,31.5\r2048,64,33.25\r'
  gives "8,2048,31.5 64,2048,33.25"
  reads trials,blocksize,rate,comment '1024,8,31.5,"a ""slow"" one; see' '' '2048,16,99.5,x"' '1024,64,33.25,24" screen' \
    '4096,8,60.5,slow with 4 threads'
  gives "8,1024,31.5 64,1024,33.25 8,4096,60.5"
  says "ignored columns: 'comment'"
  reads '"My timings' 'trials,"block' 'size",rate' 1024,8,31.5
  gives 8,1024,31.5
}

@test "UTF-16 without its mark is not guessed" {
  printf 'trials,blocksize,rate\n1024,8,31.5\n' | iconv -t UTF-16LE >wide.txt
  refuses "not text" make import FILE=wide.txt RUN=a
}

@test "headings in other words are understood, and one that is not is named" {
  reads 'Trials,Number of Threads per Block,MegaTrials/s,chance of a hit' 1024,8,11.5,41.2 65536,32,520.5,41.1
  gives "cuda,8,0.412 cuda,32,0.411" backend,blocksize,probability
  says "2 of 2 probabilities do not fit"
  reads trials,blocksize,rate,P 65536,8,11.5,22.5
  says "ignored columns: 'P'"
  says "nothing was checked"
  succeeds make import FILE=in.csv RUN=b FIELDS=trials,blocksize,rate,probability
  same "$(fields data/b/results.csv probability)" 0.225
  reads trials,threads,GigaTrials/s 65536,128,1.5
  succeeds make import FILE=in.csv RUN=b FIELDS=trials,blocksize,rate
  same "$(fields data/b/results.csv backend,blocksize,megatrials_per_second)" cuda,128,1500
  says "FIELDS overrules the headings: 'threads'"
  stops "line 3: the header needs" trials,blocksize,rate 1024,8,31.5 'trials,blocksize,Time (ms)' 1024,8,32.5
}

@test "a result may take several lines" {
  reads 'blocksize = 16, trials = 4096, MegaTrials/s = 101.5' '' 'probability = 23.2 %' \
    'blocksize = 32, trials = 4096, MegaTrials/s = 150.5' 'blocksize = 64, trials = 4096, MegaTrials/s = 170.5' 'probability = 22.0 %'
  gives "16,0.232 32, 64,0.22" blocksize,probability
  reads 'Probability = 23.2%' 'Trials: 4096' 'Block size: 16' 'Performance: 0.1015 GigaTrials/s, time = 40.3' \
    'Probability = 22.0%' 'Trials: 4096' 'Block size: 32' 'Performance: 0.1505 GigaTrials/s, time = 27.2'
  gives "16,0.232,101.5 32,0.22,150.5" blocksize,probability,megatrials_per_second
  says "ignored labels: 'time'"
  reads '4096, 16, 101.5' 'Probability = 23.2%' '4096, 32, 150.5' 'Probability = 22.0%'
  gives "16,0.232 32,0.22" blocksize,probability
  stops "line 1: a rate must follow" 'MegaTrials/s = 101.5' 'trials = 4096, blocksize = 16' 'MegaTrials/s = 150.5'
}

@test "a rate that was rounded to zero is left out, and named" {
  printf '%s\n' threads,trials,probability,megatrials/sec 1,1,0.00,0.61 1,10000,29.20,14.10 32,1,0.00,0.00 32,10000,29.40,33.70 >in.csv
  succeeds make import FILE=in.csv RUN=a PROJECT1=1
  gives "1,1,0.61 1,10000,14.1 32,10000,33.7" threads,numtrials,megatrials_per_second
  says "rounded to zero: 4"
  never_says warning
  stops "no rows with a rate" trials,blocksize,rate 1024,8,0.00
}

@test "with no header, a probability is told from a rate by being a share of the trials" {
  reads 1,100,29.00,12.53 1,1000,29.20,14.16 4,1000,28.90,33.70
  gives "0.29,12.53 0.292,14.16 0.289,33.7" probability,megatrials_per_second
}

@test "a column past the last heading is named, unless it may be half of a number" {
  reads threads,trials,probability,megatrials/sec 1,1000,29.00%,12.50,0.000080 2,1000,28.00%,22.50,0.000044
  gives "openmp,1,12.5 openmp,2,22.5" backend,threads,megatrials_per_second
  says "ignored columns: column 5"
  sed -i 1d in.csv
  succeeds make import FILE=in.csv RUN=b FIELDS=threads,trials,probability,rate
  cmp data/{a,b}/results.csv
  stops "more fields than the header" trials,blocksize,rate 1024,8,3,100.5
  stops "more fields than the header" trials,blocksize,rate,probability 1,024,8,21.5,22.1
}

@test "a grid is read either way round, or says that its axes are unclear" {
  reads '\t1024\t2097152' '8\t31.5\t4100.5' '64\t33.25\t9900.75'
  gives "8,1024,31.5 8,2097152,4100.5 64,1024,33.25 64,2097152,9900.75"
  says "blocksize down the side and numtrials along the top"
  reads 'Sum of MegaTrials/s,Column Labels' 'Row Labels,8,64,Grand Total' 1024,31.5,33.25,64.75 '"2,097,152",4100.5,9900.75,14001.25' \
    'Grand Total,4132,9934,14066'
  gives "$FOUR_ROWS"
  says "ignored columns: 'Grand Total'"
  reads '        8     64' '1024  31.5  33.25' '2M  4100.5  9900.75'
  gives "$FOUR_ROWS"
  reads ';1000;100000' '1;20,5;' '4;55,5;64,5'
  gives "openmp,1,1000,20.5 openmp,4,1000,55.5 openmp,4,100000,64.5" backend,threads,numtrials,megatrials_per_second
  stops "not a number" 'Project 5,2025,2026' 1024,8,21.5
  stops "second grid" ,8,64 1024,31.5,33.25 '' ,8,64 1024,22.1,22.3
  stops "could be block sizes or thread counts" ,4,8 4096,31.5,33.25
  stops "not clear which side holds the trials" ,8,64 512,31.5,33.25
  succeeds make import FILE=in.csv RUN=a FIELDS=trials,blocksize
  gives "8,512,31.5 64,512,33.25"
}

@test "a grid under its rows is their pivot table" {
  reads trials,blocksize,rate 1024,8,31.5 1024,64,33.25 '' blocksize,1024,4096 8,31.5,80.5 64,33.25,85.5
  gives "8,1024,31.5 64,1024,33.25"
  says "pivot table: 5, 6, 7"
}

@test "DECIMAL is for the imported file alone" {
  needs gnuplot
  printf '%s\n' 'NumTrials;BlockSize;MegaTrials/Second' '1024;8;21,125' '4096;8;80,375' >in.csv
  succeeds make import plots FILE=in.csv RUN=a DECIMAL=,
  same "$(fields data/a/table-cuda-classic.csv 1024,4096)" 21.125,80.375
}

@test "what may be too large to draw is kept, with a warning" {
  { echo trials,blocksize,rate && yes 1024,8,1 | head -n 100001; } >in.csv
  succeeds make import FILE=in.csv RUN=b
  same "$(row_count data/b/results.csv)" 100001
  reads trials,blocksize,rate "$(seq -f %g,8,1.5 257)"
  says "over 256 different numbers of trials are kept"
}

@test "a byte that is not UTF-8 is left out, with a warning" {
  reads trials,blocksize,rate 1024,8,10.5 'Caf\xe9 run'
  gives 8,1024,10.5
  says "in.csv, line 3: left out bytes"
}

@test "FIELDS leaves a header the columns that it does not reach, and gives way if it cannot be right" {
  printf '%s\n' trials,blocksize,rate,probability 2048,16,20.5,22.5 >in.csv
  succeeds make import FILE=in.csv RUN=a FIELDS=trials,blocksize,rate
  gives 20.5,0.225 megatrials_per_second,probability
  succeeds make import FILE=in.csv RUN=b FIELDS=blocksize,trials,rate
  says "FIELDS does not suit the file"
  same "$(fields data/b/results.csv blocksize,numtrials)" 16,2048
}

@test "slips of the pen and of the spreadsheet" {
  reads 'Trials,BlockSize,MegaTrails/sec,percent chance' 2048,16,21.5,22.4
  gives 21.5,0.224 megatrials_per_second,probability
  reads 'Trials,4096,Block size,32,MegaTrials/s,40.5,Probability,22.4%'
  gives 32,4096,40.5,0.224 blocksize,numtrials,megatrials_per_second,probability
  reads 1,1000,22.4,11.5,,, '2,1000,22.6,120.5,,threads | trials,1000' 4,1000,22.3,230.5,,,
  gives "11.5 120.5 230.5" megatrials_per_second
  reads 1.0,1000.0,22.40,114.25 2.0,100000.0,22.51,215.31
  gives "1,1000 2,100000" threads,numtrials
  stops "hardly moves" 1,1000,22.4, 1,9000,22.5, 2,1000,22.9, 2,9000,22.4,
}

@test "grids with a zero for a corner, mixed spacing, or a copy" {
  local wanted="16,4096,1.5 16,8192,2.5 64,4096,3.5 64,8192,4.5"
  reads 0,4096,8192 16,1.5,2.5 64,3.5,4.5
  gives "$wanted"
  reads '   4096\t8192' '16  1.5  2.5' '64  3.5  4.5'
  gives "$wanted"
  reads 'Row Labels,4096,8192,Grand Total' 16,1.5,2.5,4 64,3.5,4.5,8 ,,, ,4096,8192, 16,1.5,2.5, 64,3.5,4.5,
  gives "$wanted"
}

@test "an import that is killed while it writes leaves its name free" {
  printf '%s\n' trials,blocksize,rate 1024,8,31.5 >in.csv
  stand_in cp <<<'mkdir "${*: -1}" && : >"${*: -1}/machine.txt" && kill -9 $PPID'
  TMPDIR=$BATS_TEST_TMPDIR refuses Killed make import FILE=in.csv RUN=a
  [[ ! -e data/a ]]
  stand_in cp <<<'command -p cp "$@"'
  succeeds make import FILE=in.csv RUN=a
  gives 8,1024,31.5
}

@test "a user's scenario is asked for its reference, or the output says that nothing was checked" {
  printf '%s\n' trials,blocksize,rate,probability 2097152,8,4100.5,99% >in.csv
  cp scenarios/golf.h mine.h
  succeeds make import FILE=in.csv RUN=a SCENARIO=mine.h
  says "do not fit"
  without g++
  succeeds make import FILE=in.csv RUN=b SCENARIO=golf
  same "$(grep '^reference:' data/a/machine.txt)" "$(grep '^reference:' data/b/machine.txt)"
  succeeds make import FILE=in.csv RUN=c SCENARIO=mine.h
  says "were not checked"
  grep -q '^note: .*only with a C++ compiler' data/c/machine.txt
}

@test "a run's saved results keep their kernels, marks and knobs, or are refused" {
  stand_in gnuplot </dev/null
  mkdir -p data/a
  printf '%s\n' "origin: measured" "knobs: STEP" >data/a/machine.txt
  saved() { printf '%s\r\n' "$@" >data/a/results.csv; }
  saved 'scenario;kernel;blocksize;numtrials;megatrials_per_second;disturbed;STEP' 'mean;Mine;8;1.024;31,5;neighbour;0,5'
  DECIMAL=. succeeds make plots
  same "$(fields data/a/table-cuda-Mine.csv STEP,blocksize,1024)" "0.5,8,31.5*"
  saved 'blocksize;numtrials;megatrials_per_second;STEP' '8;1024;31,5;1'
  refuses "does not name its kernel" make plots
  saved 'kernel;blocksize;numtrials;megatrials_per_second' 'mine;8;1024;31,5'
  refuses "the column STEP is missing" make plots
}

@test "a sweep's own results keep their marks, and their knob settings are not merged" {
  local header row=snowball,cuda,classic,128,,1024,475,247,0.2412109375
  header=$(sed -n '1s/,timer.*/,timer/p' "$ROOT/data/h100/results.csv")
  local quiet="$row,250,,,,,,,,,measured,1980,no,count,ours" busy="${row/128/64},90,,,,,,,,,measured,1200,neighbour,count,ours"
  reads "$header" "$quiet" "$busy"
  gives "128,250,imported,no 64,90,imported,neighbour" blocksize,megatrials_per_second,origin,disturbed
  reads "$header,UNROLL" "$quiet,1" "$busy,1"
  says "ignored columns: 'UNROLL'"
  stops "several settings of a sweep's knobs" "$header,UNROLL" "$quiet,1" "$quiet,2"
  stops "several settings of a sweep's knobs" "$header,UNROLL,registers,watts" "$quiet,1,16," "$quiet,2,16,"
  reads trials,blocksize,rate,timer,check 1024,8,31.5,0.25,OK!
  says "ignored columns: 'timer', 'check'"
}

@test "an import reads the table of cases as a sweep does" {
  local how text answer cases=0
  while IFS=$'\t' read -r how text _ answer; do
    [[ $how == trials ]] || continue
    printf '%b\n' "$text" >output.txt
    cases=$((cases + 1))
    if [[ $answer == asks ]]; then
      refuses "output.txt, line 1: " make import FILE=output.txt RUN=$cases
    else
      succeeds make import FILE=output.txt RUN=$cases
      same "$text: $(fields data/$cases/results.csv megatrials_per_second)" "$text: $answer"
    fi
  done <tests/readings.tsv
  ((cases > 20))
}
