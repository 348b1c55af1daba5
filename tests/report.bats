# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
load helpers

# from_h100 AWK_PROGRAM [",COLUMN..."]: the run `a`, made from a released H100 run's rows: blocks of 8,
# 32 and 128, and 1 and 16 threads, at 1K, 1M and 16M trials. It may have further columns.
from_h100() {
  mkdir -p data/a
  cp tests/format1/gpu/{machine.txt,limits.csv} data/a
  sed "1s/\$/${2:-}/" tests/format1/gpu/results.csv >released.csv
  { head -n 1 released.csv && with_names released.csv "$1"; } >data/a/results.csv
}

# in_format_2 AWK_PROGRAM [KERNELS_LINE...]: the same with today's columns, and the knob UNROLL. Those
# kernels are listed after ours.
in_format_2() {
  local kernel
  from_h100 '{ $clock_mhz = $backend == "cuda" ? 1980 : ""; $disturbed = "no"; $check = "count"; $timer = "ours"; $UNROLL = "" }'" $1" \
    ,clock_mhz,disturbed,check,timer,UNROLL
  sed -i 's/^format: 1/format: 2/; $a knobs: UNROLL' data/a/machine.txt
  {
    echo backend,kernel,source,description
    for kernel in {cuda,openmp},{classic,tuned,fused}; do echo "$kernel,built-in,\"is ours\""; done
    printf '%s\n' "${@:2}"
  } | grep . >data/a/kernels.csv
}

# with_program AWK_STATEMENTS: adds the CUDA program `mine`, which is classic changed by those statements.
with_program() {
  in_format_2 '1; $backend $kernel == "cudaclassic" { $kernel = "mine"; $with_transfers_megatrials_per_second = $gigabytes_per_second = ""; $check = "probability"; '"$1"'; print }' \
    'cuda,mine,program,"is mine.cu"'
}

# with_later_columns AWK_STATEMENTS: adds the columns that follow the knobs, which those statements fill for a GPU's rows.
with_later_columns() {
  printf '%s\n' "$(<scripts/view/migrate/columns.csv)" UNROLL,knob \
    {with_pinned_transfers_megatrials_per_second,registers,local_bytes,shared_bytes},extra \
    watts,extra,Power,W nanojoules_per_trial,measure,Energy,nJ,,,min |
    awk -F , -v OFS=, '{ $8 = $8 } 1' >data/a/columns.csv
  { fields data/a/columns.csv name | tr ' ' , && sed '1d; s/$/,,,,,,/' data/a/results.csv; } >wider.csv
  { head -n 1 wider.csv && with_names wider.csv '$backend == "cuda" { '"$1"' } 1'; } >data/a/results.csv
}

with_plain_loop() {
  printf '%s\n' "$(head -n 1 data/a/results.csv)" \
    snowball,openmp,plain-loop,,1,1048576,475,,,50,,,,,,,,,measured,,no,probability,ours, \
    snowball,openmp,plain-loop,,16,1048576,475,,,640,,,,,,,,,measured,,no,probability,ours, >data/a/plain-loop.csv
}

# answers FILE LINE...: a file of the run `a`, which has no timings.
answers() {
  mkdir -p data/a
  [[ -f data/a/machine.txt ]] || printf '%s\n' "format: 2" "title: A beam" "outcome: margin" "reference_kind: exact" \
    "reference: 0.25" "input: load|kN|-1:5" "input: z[87]||0~1" "input: r|MPa|lognormal(300,30)" >data/a/machine.txt
  printf '%s\n' "${@:2}" >"data/a/$1"
}

# Leaves the report's text in $output, after checking that it has no stray code.
any_report() {
  local stray
  needs typst gnuplot pdftotext
  succeeds make report RUN=a "$@"
  never_says warning:
  output=$(pdftotext -raw -H 750 -W 620 data/a/report.pdf - | sed "s/\xc2\xa0/ /g; s/’/'/g" | tr -s '\n\f ' ' ')
  says "commentary is generated"
  for stray in " else " " none." NaN " inf " " ." " ," ".." "()"; do never_says "$stray"; done
}

# A report of timings answers every question of the assignment, if only to say what is missing.
report() {
  local section
  any_report "$@"
  for section in "Findings" "1. The machine" "2. The problem" "3. Results" "4. The patterns" "5. Why they" "6. Why a" \
    ". The comparison with Project #1" ". What that"; do
    says "$section"
  done
  never_says "["
}

@test "the reference run: dispatch binds small blocks, and the model fits" {
  from_h100 1
  cp "$ROOT"/tests/format1/outcomes/outcomes-*.csv data/a
  without g++ nvcc
  report
  says "(classic) reaches 109,661 MegaTrials/s, with BLOCKSIZE 128 and 16M trials"
  says "Blocks of 128 are 8.26× as fast as blocks of 8"
  says "What binds on this card is block dispatch"
  says "in 9 of 9 cells"
  says "theta uniform from 10 to 70"
  says "Figure 4: Performance against the block size, with a curve for each number of trials. Both axes are linear."
  says "no timing of the plain loop"
  says "This run has no timings from pinned memory"
  never_says "Why the program is slow"
  says "The range of outcomes"
  says "Move fewer bytes. tuned moves 16 bytes for each trial instead of 28"
  never_says "Warning"
}

@test "the model's arithmetic, on limits with round numbers" {
  from_h100 0
  cp tests/inputs/limits.csv data/a
  printf '%s\n' kernel,numtrials,blocksize,performance,occupancy,lane_use,disturbed classic,1000,8,1,1,1,no classic,1000000,8,1,1,1,no \
    classic,1000000,128,1,1,1,no classic,1000000,256,1,0.1,1,no classic,1000000,64,1,1,1,neighbour >data/a/results.csv
  report
  same "$(fields data/a/model.csv limit,predicted_seconds)" "launch,5.25e-06 dispatch,0.000255 memory,0.000105 occupancy,0.000504"
  says "The model misses the other 4"
  says "is not worse at all"
  never_says "is the limit"
}

@test "a run that the model misses is not explained by it" {
  from_h100 '$blocksize == 8 { $rate /= 2 } 1'
  report
  says "none of the limits it knows explains the gap"
  never_says "What binds on this card"
  never_says "because the GPU cannot start"
}

@test "the patterns are said in words, for all the curves that share one" {
  # A launch of 4 microseconds, then 100 MegaTrials/s for each thread of a block, up to 64 of them.
  awk 'BEGIN { print "trials,blocksize,performance"
    for (size = 8; size <= 512; size *= 2) for (trials = 64; trials <= 2 ^ 24; trials *= 4)
      print trials "," size "," trials / (4 + trials / (100 * (size < 64 ? size : 64))) }' >gpu.csv
  succeeds make import FILE=gpu.csv RUN=a
  report
  says "the rate grows in proportion to the trials"
  says "Every curve rises and then levels off, at 64K to 256K trials."
  says "The curves for BLOCKSIZE 64 to 512 lie on top of each other"
  says "The curves for 64 and 256 trials are flat."
  says "from 8 to 64: 8× the block size gives 7.99× the rate"
  says "the imported CUDA program"
  never_says "assignment's kernel"
}

@test "a CPU-only run claims nothing of a GPU" {
  from_h100 '$backend == "openmp"'
  sed -i '/^gpu/d' data/a/machine.txt
  report
  says "every rate here is the CPU"
  says "The curve for 16 threads rises to a peak at 1M trials and then falls, to 58% of that peak"
  says "At 1K trials, 16 threads are slower than 1"
  says "whose size this run does not record"
  says "a block of 8 takes a whole warp"
  never_says "on top of each other"
  never_says "GPU wins"
  never_says "dispatch"
}

@test "a best cell whose timings spread widely is warned of" {
  from_h100 '$backend == "openmp" { $spread = 0.6; print }'
  report
  says "The best cell is noisy: a rerun may differ from it by 60%."
  from_h100 '$backend == "openmp" { $spread = 0.14; print }'
  report
  never_says "is noisy"
}

@test "a run without block size 8 says so" {
  from_h100 '$blocksize != 8'
  report
  says "did not measure a BLOCKSIZE of 8"
  never_says "so much worse"
}

@test "a run where the CPU wins says so" {
  from_h100 '$backend == "openmp" { $rate *= 1000 } 1'
  report
  says "× as fast as the GPU"
  says "behind at 16M"
  says "Why the GPU is not ahead"
  never_says "as fast as the CPU"
}

@test "one row makes a whole report" {
  from_h100 'NR == 2'
  report
  says "no curve to describe"
  says "no OpenMP timings"
}

@test "Project #1 is the plain loop, and the CPU's gap, fall and fraction are explained" {
  in_format_2 1
  with_plain_loop
  echo "cpu_cache_bytes: 100000000" >>data/a/machine.txt
  report
  says "the GPU is 142× as fast as the CPU running the usual plain loop on 16 threads (at 1M trials)"
  says ", and 34.8× as fast as the CPU running the optimised built-in code on 16 threads (at 16M trials)"
  says "the gap of 9.36× is in the arithmetic"
  says "470 MB at the end. That is more than the 100 MB of the CPU's last-level cache"
  says "= 640 / 50 = 12.8"
  says "it gets 0.9099, against 0.9692 with no tables"
  says "GPU clock while timing 1,980 MHz"
  never_says "old compiler"
}

@test "an old compiler is blamed for the CPU's side, and a large cache is not" {
  in_format_2 1
  with_plain_loop
  printf '%s\n' "cpu_vectorised: no" "cpu_cache_bytes: 500000000" >>data/a/machine.txt
  report
  says "An old compiler slows the CPU's side"
  says "would still fit in the 500 MB"
  never_says "AVX-512"
}

@test "the report of a very large run says that it draws on a part, and still names the best" {
  with_program 'for ($UNROLL = 1; $UNROLL < 400; $UNROLL++) { $rate = $UNROLL == 78 && $blocksize == 32 ? 999999 : $UNROLL; print }'
  report
  says "The run has 3,645 rows. The tables and the commentary draw on"
  says "The best setting is UNROLL=78, at 999,999"
}

@test "imported runs give both sides, with the parallel fraction worked out" {
  printf '%s\n' trials,blocksize,performance 1048576,8,3100.5 1048576,32,9200.75 >gpu.csv
  printf '%s\n' trials,threads,performance 1000000,1,20 1000000,4,64 >cpu.csv
  succeeds make import FILE=gpu.csv RUN=a PROJECT1=0
  succeeds make import FILE=cpu.csv RUN=b PROJECT1=1
  report OPENMP=b
  says "= 64 / 20 = 3.2"
  says "(4 / 3) × (1 − 1 / 3.2) = 0.9167"
  says "hold no probability"
  says "different input ranges"
  says "cannot say which of these binds"
  says "144× as fast as the CPU running the imported OpenMP program on 4 threads (at a different number of trials)"
  never_says tuned
}

@test "an imported sweep's kernels are told apart, and its timer is not doubted" {
  in_format_2 1
  mv data/a/results.csv in.csv && rm -r data
  succeeds make import FILE=in.csv RUN=a
  report
  says "running the imported OpenMP kernel tuned on"
  says "median of repeated launches"
  never_says "by its own timer"
  never_says "method that is not recorded"
  same "$(grep -o "stands for it" <<<"$output")" "stands for it"
}

@test "a disturbed cell is flagged, and is never the best" {
  in_format_2 '$kernel == "classic" && $blocksize == 128 && $numtrials > 2e6 { $rate = 500000; $disturbed = "neighbour" } 1'
  report
  says "reaches 90,770 MegaTrials/s, with BLOCKSIZE 128 and 1M trials"
  says "1 of the 45 timings was disturbed: another process was using the GPU"
  says "in 8 of 8 cells"
  same "$(grep -o '500,000[^ ]*' <<<"$output")" "500,000†"
}

@test "a program is the subject, with its share of our rate, its limit and its true speed" {
  with_program '$rate *= 0.95; $first_launch_megatrials_per_second = $rate / 8'
  echo "program_flags: -O3 -DFAST=1" >>data/a/machine.txt
  report
  says "the program mine reaches 104,178 MegaTrials/s"
  says "95% of the rate of the built-in classic"
  says "Options for the program -O3 -DFAST=1"
  says "memory binds it too"
  says "8 12,606 13,269 0.95× dispatch"
  says "mine is within 15% of classic in 9 of 9 cells, so the same limits account for its curves"
  says "Its kernel is 8× as fast as it says"
  never_says "Warning"
}

@test "a slow program is not said to be at a limit, and an unchecked one is not said to be right" {
  with_program '$rate *= 0.4; $probability = ""; $check = "none"'
  report
  says "None of the card's measured limits is shown to bind it"
  says "in 0 of 9 cells, so these limits are not the whole account"
  says "Nothing was checked of the answer from mine on the GPU: it prints no probability"
  never_says "What binds on this card"
  never_says "What binds it"
  never_says "mine puts the probability"
}

@test "a program with a wrong probability has no best cell" {
  with_program '$probability = 0.291; $check = "failed"'
  echo "note: its probability fits PROJECT1=1" >>data/a/machine.txt
  printf '%s\n' probability,low,high,trials 0.291,0.2908,0.2912,16777216 >data/a/probability.csv
  report
  says "The probability from mine on the GPU is wrong in 9 of its 9 cells"
  says "Warning: its probability fits PROJECT1=1."
  says "too far outside that interval"
  never_says "mine reaches"
  never_says "best cell"
}

@test "a rate that a program printed is labelled, and no limit is read from it" {
  with_program '$timer = "printed"'
  report
  says "Each rate is the one that the program printed"
  never_says "What binds on this card"
  never_says "What binds it"
  never_says "as fast as it says"
}

@test "with the copies counted, the GPU is said to be worth it only where the figures show it" {
  in_format_2 1
  with_later_columns '$with_pinned_transfers_megatrials_per_second = $with_transfers_megatrials_per_second * ($kernel == "fused" ? 1 : 7)'
  with_plain_loop
  sed -i '1!s/$/,,,,,,/' data/a/plain-loop.csv
  report
  says "For tables that are used once, the GPU is not worth it here, even from pinned memory."
  says "is faster on the CPU, even with pinned memory"
  says "classic 16M 3,154 268 never 1,874 never"
  says "classic with pinned copies has 3.04× the rate"
  says "classic repays one pinned copy after 2 uses"
  says "It is worth it when it makes its own inputs: fused copies only its count"
  never_says "Energy"

  rm data/a/plain-loop.csv
  in_format_2 1
  with_later_columns '$with_pinned_transfers_megatrials_per_second = $with_transfers_megatrials_per_second * 12.2'
  report
  says "It comes within 10% of the CPU with classic and tuned."

  in_format_2 '$backend == "openmp" { $rate /= $kernel == "classic" ? 3 : 1 } 1'
  with_later_columns '$with_pinned_transfers_megatrials_per_second = $with_transfers_megatrials_per_second * 7'
  report
  says "the GPU is worth it for classic from 1M trials, but not for tuned."
  says "stays ahead of the CPU only from pinned memory"
  never_says "It comes within"

  in_format_2 '$numtrials == 16777216'
  report
  says "fused copies only its count, is ahead at every size that both ran"

  in_format_2 '$backend == "openmp" { if ($kernel != "classic") next; $kernel = "one"; $rate /= 100 } 1' 'openmp,one,program,"is one.cpp"'
  report
  says "Against the program one on the CPU, classic on the GPU has 8.49× its rate with copies from ordinary memory (at 16M trials)."
}

@test "on the CPU, a cause is not given that the run rules out" {
  in_format_2 '$backend $kernel == "openmpclassic" { $kernel = "one"; $rate /= $numtrials == 1024 ? 1e5 : 1; print }' 'openmp,one,program,"is one.cpp"'
  report
  says "something probably delayed the smaller cell"
  says "saves less time than the thread costs"
  printf '%s\n' backend,kernel,cause,finding openmp,one,{shortfall,serial},Slow. >data/a/slowness.csv
  report
  says "It has no parallel region, so any difference between thread counts is noise."
  never_says "the thread costs"
}

@test "energy is reported, and small blocks are blamed only if they cost more" {
  in_format_2 1
  with_later_columns '$watts = $blocksize == 8 ? 210 : 550; $nanojoules_per_trial = 1000 * $watts / $rate'
  report
  says "Blocks of 8 cost 3.16× the energy, or 15.8 nJ. They draw less power, 210 W, but for much longer"
  says "fused needs the least of all, 1.25 nJ."
  says "The card's power against the block size."

  in_format_2 1
  with_later_columns '$watts = 300; $nanojoules_per_trial = $blocksize == 8 ? 5.1 : 5'
  report
  says "Blocks of 8 cost about the same."
  never_says "× the energy"
}

@test "a slow program's causes are in the report, as text, and so is the lack of any" {
  with_program '$rate /= 3'
  with_later_columns '$registers = 40; $local_bytes = 216; $shared_bytes = 0'
  printf '%s\n' backend,kernel,cause,finding 'cuda,mine,shortfall,"It has a third, #panic(1) *b*."' \
    cuda,mine,double,Doubles. cuda,mine,spills,Spills. >data/a/slowness.csv
  report
  says "As to why mine is slow on the GPU, the evidence points to double precision and spilled registers."
  says "It has a third, #panic(1) *b*. • Doubles. • Spills."
  says "Its kernel has 40 registers and 216 bytes of local memory"
  never_says "such as double-precision arithmetic"
  sed -i '/double/d; s/spills/none/' data/a/slowness.csv
  report
  says "No evidence shows why mine is slow on the GPU."
}

@test "a CUDA and an OpenMP program are compared with each other" {
  in_format_2 '1; $kernel == "classic" { $kernel = $backend == "cuda" ? "five" : "one"; $rate /= $backend == "cuda" ? 1 : 10; print }' \
    'cuda,five,program,"is five.cu"' 'openmp,one,program,"is one.cpp"'
  report
  says "the GPU is 348× as fast as the CPU running the program one, unoptimised, on 16 threads"
  says "For one on 16 threads"
  echo "program_flags: -O3" >>data/a/machine.txt
  report
  never_says unoptimised
}

@test "a user's kernel appears with its own words, and its best knob setting is named" {
  in_format_2 '1; $backend $kernel == "cudatuned" { $kernel = "ballot"; $UNROLL = 4; print; $UNROLL = 1; $rate /= 2; print }' \
    'cuda,ballot,kernels,"votes, with #panic(""x"") *b*"'
  report
  says 'votes, with #panic("x") *b*'
  says "the added kernel ballot runs at 1.71× the rate of the built-in classic"
  says "What binds it there is the bandwidth"
  says "The best setting is UNROLL=4, at 187,112 MegaTrials/s. That is 2× the rate of the slowest, UNROLL=1."
  says "The effect of UNROLL on ballot"
}

@test "an estimate alone makes a report, with each method and its warnings" {
  answers estimate.csv trials,hits,probability,low,high,method,seconds 1000000,250500,0.2505,0.2495,0.2515,plain,2 \
    1000000,250010,0.25001,0.24991,0.25011,sobol,0.5
  answers estimate-error.csv method,trials,half_width,error plain,10000,0.01, plain,1000000,0.001, plain-predicted,10000,0.01, \
    sobol,10000,0.01, sobol,1000000,0.0001,
  answers estimate-sobol.txt "replicates: 32" "note: The cap came first."
  any_report
  says "the probability of a hit is 25.001% (95% interval 24.991% to 25.011%), in agreement with the exact value"
  says "Warning: The cap came first."
  says "in 32 replicates"
  says "which is 100× as many"
  says "to the power −0.50"
  says "to the power −1.00"
  says "load kN uniform from −1 to 5 z[87] normal, with mean 0 and deviation 1 r MPa lognormal, with mean 300 and deviation 30"
  never_says BLOCKSIZE
}

@test "an estimate with no hit is not said to be zero" {
  answers estimate.csv trials,hits,probability,low,high 1000,0,0,0,0.00383
  any_report
  says "There was no hit in 1,000 trials"
  says "The exact value is 25%, which lies too far outside"
}

@test "outcomes alone make a report, which invents no hit for a value" {
  answers outcomes-histogram.csv kind,low,high,trials,hits bin,0,1,600,0 bin,1,9,400,0
  answers outcomes-summary.csv statistic,value,low,high mean,1000000.25,1000000.24,1000000.26 deviation,inf,, \
    p1,0,, p10,0.1,, p50,1,, p90,6,, p99,9,, no_value,0.25,0.2,0.3
  answers outcomes-sensitivity.csv input,first,first_low,first_high,total,total_low,total_high \
    load,0.1,0.05,0.15,0.5,0.45,0.55 z,0,0,0,0.001,0,0.002 r,0.5,0.45,0.55,0.9,0.85,0.95
  answers outcomes.txt "trials: 1000" "has_hit: no" "sensitivity_of: value"
  echo "has_hit: no" >>data/a/machine.txt
  any_report
  says "has a mean of 1,000,000.250"
  says "longer tail on the high side"
  says "25% of the trials have no value"
  says "r matters most"
  says "about 40% of the variance comes from inputs acting together"
  says "z has a total index below 0.01"
  never_says " hit"
}

@test "a run with nothing to report is refused" {
  needs typst gnuplot
  mkdir data
  cp -R "$ROOT/tests/format1/bench" data/a
  refuses "no timings, estimate or outcomes" make report RUN=a
  [[ ! -e data/a/report.pdf ]]
}

@test "the author's words stay text" {
  from_h100 'NR == 2'
  words='#panic("x") $(shell touch ran) `touch ran` *b* <c> @d \ // é'
  printf '\xef\xbb\xbf%s\r\n\r\nSecond \x01paragraph.\r\n' "$words" >my.txt
  report "AUTHOR=A. $words" NOTES=my.txt
  says "A. $words"
  says "notes $words Second paragraph."
  [[ ! -e ran ]]
}

@test "notes in UTF-16 are read" {
  from_h100 'NR == 2'
  printf 'Café notes.\n' | iconv -f UTF-8 -t UTF-16 >data/a/notes.txt
  report
  says "Café notes."
}

@test "notes in another encoding, letters with no font and TYPST_ROOT stop nothing" {
  needs gnuplot typst pdftotext
  from_h100 1
  printf 'It takes 5 \xb5s to launch.\n' >data/a/notes.txt
  TYPST_ROOT=/nowhere succeeds make report RUN=a AUTHOR="$(printf '\xf0\x93\x80\x80')"
  says "notes.txt, line 1: left out bytes"
  says "show as boxes"
  [[ $(pdftotext data/a/report.pdf -) == *"It takes 5 s to launch."* ]]
}
