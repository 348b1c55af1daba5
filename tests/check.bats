# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
# make check. tests/check/class.sh has the programs, and what must be said of each.
load helpers

CLASS="my class"

write_class() { bash tests/check/class.sh write "$CLASS" "$@"; }
no_nvcc() { without nvcc && export TOOLKIT_FOLDERS=''; }

@test "with no GPU and no nvcc, right programs are right and each mistake is named" {
  no_nvcc
  # For time, less those that another case or test nearly repeats.
  write_class '!(right/@(spare*|fast*|cleared*|atomic*|plain*)|wrong/@(range*|const*|left*|no-copy*|thread*|big*)|openmp/@(golf*|laser5*|degrees*|snow*|range*)|other/typo*)'
  before=$(find "$CLASS" | sort)
  refuses "checks the answer and not the speed" make check PROGRAM="$CLASS" RUN=a
  same "$(head -n 1 data/a/check.csv)" program,verdict,scenario,table,probability,cause
  same "$(row_count data/a/check.csv)" "$(find "$CLASS" -type f | wc -l)"
  bash tests/check/class.sh verify data/a/check.csv
  grep -q 'shuffle.cu",unchecked,.*needs a GPU' data/a/check.csv
  same "$(find "$CLASS" | sort)" "$before"
}

@test "a GPU gives the same verdicts" {
  needs_gpu
  write_class
  refuses "CUDA runs on GPU" make check PROGRAM="$CLASS" BACKENDS=cuda RUN=a
  bash tests/check/class.sh verify data/a/check.csv
}

@test "where there is nvcc, it decides what compiles" {
  needs nvcc
  write_class right/plain.cu
  sed -i 's/flags\[n\] = hit/& * draw(1, 1)/; s/^using Flag.*/& Real draw(float, float);/' "$CLASS/right/plain.cu"
  refuses "calling a __host__ function" make check PROGRAM="$CLASS/right/plain.cu" RUN=a
  same "$(fields data/a/check.csv verdict)" failed
}

@test "PROJECT1=1 and next year's header change what is right" {
  no_nvcc
  write_class '@(wrong/project1|other/next-year).cu'
  succeeds make check PROGRAM="$CLASS/wrong/project1.cu" PROJECT1=1 RUN=a
  same "$(fields data/a/check.csv verdict,table)" right,PROJECT1
  sed '/Reference/d; s/uniform(-10, 10)/uniform(-7, 7)/; s/(15, 35)/(11, 33)/; s/(40, 50)/(41, 47)/; s/(5, 30)/(6, 29)/
    s/(10, 70)/(12, 66)/; s/(15, 30)/(13, 27)/' scenarios/snowball.h >next.h
  succeeds make check PROGRAM="$CLASS/other" SCENARIO=next.h RUN=a
  same "$(fields data/a/check.csv verdict,scenario)" right,next
}

@test "a program that hangs, crashes or floods harms no other, and names stay text" {
  write_class openmp/golf.c
  mv "$CLASS/openmp/golf.c" "$CLASS"/'=1+2 $(touch ran).c'
  printf '#include <unistd.h>\nint main() { for (;;) pause(); }\n' >"$CLASS/hangs.c"
  printf '#include <stdlib.h>\nint main() { abort(); }\n' >"$CLASS/crashes.c"
  printf '#include <stdio.h>\n#include <unistd.h>\nint main() { for (;;) printf("%%9999d\\n", usleep(100)); }\n' >"$CLASS/floods.c"
  refuses "1 right, 3 failed" make check PROGRAM="$CLASS" TIMEOUT=3 RUN=a
  says "still running after TIMEOUT=3"
  grep -qF "\"'=1+2 \$(touch ran).c\",right,golf," data/a/check.csv
  same "$(find . -name ran)" ""
}

@test "a sweep with a wrong probability names the mistake" {
  without gnuplot
  write_class openmp/degrees.c
  refuses "Likely: theta is in degrees" make sweep PROGRAM="$CLASS/openmp/degrees.c" THREADS=1 NUMTRIALS=100000
}

@test "submit stops for a program that cannot compile, and not for one that needs a GPU" {
  no_nvcc
  write_class '@(other/typo|gpu-only/shuffle).cu'
  stand_in sbatch <<<'echo 7'
  refuses "typo.cu: it does not compile" make submit PROGRAM="$CLASS/other/typo.cu" RUN=a
  [[ ! -e data/a ]]
  succeeds make submit PROGRAM="$CLASS/gpu-only/shuffle.cu" RUN=a
}

@test "bad input is refused" {
  mkdir empty
  refuses "name a program" make check
  refuses "cannot read 'none.cu'" make check PROGRAM=none.cu
  refuses "there is no .cu" make check PROGRAM=empty
  refuses "is not a .cu" make check PROGRAM=Makefile
  refuses "name it with SCENARIO" make check PROGRAM=examples RANGES=sv=3
  refuses "plain words" make check PROGRAM=examples 'FLAGS=-DA;b'
  refuses "no GPU" make check PROGRAM=examples/project5.cu BACKENDS=cuda
  refuses "no probability to check" make check PROGRAM=examples/project1.cpp SCENARIO=examples/asian_call.h
}

@test "make help is one screen, and leads to the full list" {
  succeeds make help
  (($(wc -l <<<"$output") <= 24))
  says "make help-all"
}
