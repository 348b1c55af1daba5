# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
load helpers

# from_h100 AWK_PROGRAM: the run `a`, made from the reference run's rows.
from_h100() {
  mkdir -p data/a
  cp "$ROOT"/data/h100/{machine.txt,limits.csv} data/a
  awk -F , -v OFS=, "NR == 1 { print; next } $1" "$ROOT/data/h100/results.csv" >data/a/results.csv
}

# Leaves the report's text in $output, after checking that it has every section and no stray code.
report() {
  needs typst gnuplot pdftotext
  succeeds make report RUN=a "$@"
  output=$(pdftotext data/a/report.pdf - | sed 's/\xc2\xa0/ /g' | tr -s '\n\f ' ' ')
  for section in "1. The machine" "2. Results" "3. The patterns" "4. Why they" "5. Why a" "6. The GPU" "7. What that"; do
    says "$section"
  done
  says "commentary is generated"
  for stray in " else " " none." NaN " inf " "[" " ." " ,"; do never_says "$stray"; done
}

@test "the reference run: dispatch binds small blocks, and the model fits" {
  mkdir data
  cp -R "$ROOT/data/h100" data/a
  without g++ nvcc
  report
  says "What binds on this card is block dispatch"
  says "The range of outcomes"
  says "Move fewer bytes"
}

@test "the model's arithmetic, on limits with round numbers" {
  from_h100 0
  cp tests/inputs/limits.csv data/a
  printf '%s\n' numtrials,blocksize,performance,occupancy,lane_use 1000,8,1,1,1 1000000,8,1,1,1 1000000,128,1,1,1 \
    1000000,256,1,0.1,1 >data/a/results.csv
  report
  same "$(cells data/a/model.csv 3,4)" "launch,5.25e-06 dispatch,0.000255 memory,0.000105 occupancy,0.000504"
  says "The model misses the other 4"
  says "is not worse at all"
}

@test "a run that the model misses is not explained by it" {
  from_h100 '$4 == 8 { $10 /= 2 } 1'
  report
  says "none of the limits it knows explains the gap"
  never_says "What binds on this card"
}

@test "a CPU-only run claims nothing of a GPU" {
  from_h100 '$2 == "openmp"'
  sed -i '/^gpu/d' data/a/machine.txt
  report
  says "every rate here is the CPU"
  never_says "GPU wins"
  never_says "dispatch"
}

@test "a run without block size 8 says so" {
  from_h100 '$4 != 8'
  report
  says "did not measure a BLOCKSIZE of 8"
}

@test "a run where the CPU wins says so" {
  from_h100 '$2 == "openmp" { $10 *= 1000 } 1'
  report
  says "× as fast as the GPU"
  says "behind at 16M"
  never_says "as fast as the CPU"
}

@test "one row makes a whole report" {
  from_h100 'NR == 2'
  report
  says "no curve to describe"
  says "no OpenMP timings"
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
}

@test "the author's words stay text" {
  from_h100 'NR == 2'
  words='#panic("x") $(shell touch ran) `touch ran` *b* <c> @d \ // é'
  printf '%s\n\nSecond \xff paragraph.\n' "$words" >my.txt
  report "AUTHOR=A. $words" NOTES=my.txt
  says "A. $words"
  says "notes $words Second paragraph."
  [[ ! -e ran ]]
}
