load helpers

FOUR_ROWS="8,1024,31.5 64,1024,33.25 8,2097152,4100.5 64,2097152,9900.75"

# reads LINE...: imports a file of those lines, in which printf's escapes count.
reads() {
  rm -rf data
  printf '%b\n' "$@" >in.csv
  succeeds make import FILE=in.csv RUN=a
}

gives() { same "$(cells data/a/results.csv "${2:-4,6,10}")" "$1"; }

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
  gives "openmp,1,500000,20 openmp,4,500000,64" 2,5,6,10
  reads " 1 ,   500000 ,  22.52 ,  120.00" " 4 ,   500000 ,  22.45 ,  364.00"
  gives "openmp,1,0.2252,120 openmp,4,0.2245,364" 2,5,9,10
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
  gives "0.2217 0.2314 0.2248 0.2253" 9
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
  gives 8,1024,0.221,21.5 4,6,9,10
  stops "line 2: the row has more cells" trials,blocksize,performance 1024,8,21,5
  stops "line 3: the row is cut short" trials,blocksize,performance 1024,8,21.5 2048,8
  stops "line 2: MegaTrials/s is 'inf'" trials,blocksize,performance 1024,8,inf
  stops "line 2: blocksize is '#REF!'" blocksize,trials,performance '#REF!,1024,21.5'
  stops "not understood: 'Time (ms)'" 'Trials,Blocksize,Time (ms)' 1048576,8,0.021
  stops "looks like a pivot table" Blocksize,1024,4096 8,21.5,80.1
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

@test "our own results read the same after a spreadsheet has saved them" {
  needs gnuplot
  mkdir -p data/a
  { printf '\xef\xbb\xbf' && sed 's/,/;/g; s/\./,/g; s/$/\r/' "$ROOT/data/h100/results.csv"; } >data/a/results.csv
  succeeds make plots RUN=a
  for table in data/a/table-*.csv; do cmp "$table" "$ROOT/data/h100/${table##*/}"; done
}

@test "compare gives ratios, marks the noise and warns of differences" {
  needs gnuplot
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
  refuses "name two runs" make compare RUNS=a
  printf '%s\n' numtrials,threads,performance 1024,8,1 >data/b/results.csv
  refuses "no cell in common" make compare RUNS=a,b
}
