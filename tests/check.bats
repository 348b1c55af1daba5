# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
# make check. tests/check/class.sh has the programs, and what must be said of each.
load helpers

CLASS="my class"

write_class() { bash tests/check/class.sh write "$CLASS" "$@"; }
# A machine that cannot confine them still judges them.
setup_file() { bwrap --unshare-all --ro-bind / / true 2>/dev/null || export CANNOT_CONFINE=1; }
check() { make check ${CANNOT_CONFINE:+TRUSTED=1} "$@"; }
no_nvcc() { without nvcc && export TOOLKIT_FOLDERS=''; }

@test "with no GPU and no nvcc, right programs are right and each mistake is named" {
  no_nvcc
  # For time, less those that another case or test nearly repeats.
  write_class '!(right/@(spare*|fast*|cleared*|atomic*|plain*)|wrong/@(range*|const*|left*|no-copy*|thread*|big*)|openmp/@(golf*|laser5*|degrees*|snow*)|other/typo*)'
  before=$(find "$CLASS" | sort)
  refuses "checks the answer and not the speed" check PROGRAM="$CLASS" RUN=a
  same "$(head -n 1 data/a/check.csv)" program,verdict,scenario,table,probability,cause,evidence
  same "$(row_count data/a/check.csv)" "$(find "$CLASS" -type f | wc -l)"
  bash tests/check/class.sh verify data/a/check.csv
  grep -q 'shuffle.cu",unchecked,.*needs a GPU' data/a/check.csv
  same "$(find "$CLASS" | sort)" "$before"
}

@test "a GPU gives the same verdicts" {
  needs_gpu
  write_class
  refuses "CUDA runs on GPU" check PROGRAM="$CLASS" BACKENDS=cuda RUN=a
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
  succeeds check PROGRAM="$CLASS/other" SCENARIO=next.h RUN=a
  same "$(fields data/a/check.csv verdict,scenario)" "right,next right,snowball"
  write_class openmp/castle.cpp
  refuses "another year's problem, castle, and not for next" make check PROGRAM="$CLASS/openmp/castle.cpp" SCENARIO=next.h
}

@test "a program that hangs, crashes or floods harms no other, and names stay text" {
  write_class openmp/golf.c
  mv "$CLASS/openmp/golf.c" "$CLASS"/'=1+2 $(touch ran).c'
  printf '#include <unistd.h>\nint main() { for (;;) pause(); }\n' >"$CLASS/hangs.c"
  printf '#include <stdlib.h>\nint main() { abort(); }\n' >"$CLASS/crashes.c"
  printf '#include <stdio.h>\n#include <unistd.h>\nint main() { for (;;) printf("%%9999d\\n", usleep(100)); }\n' >"$CLASS/floods.c"
  refuses "1 right, 3 failed" check PROGRAM="$CLASS" TIMEOUT=3 RUN=a
  says "still running after TIMEOUT=3"
  grep -qF "\"'=1+2 \$(touch ran).c\",right,golf," data/a/check.csv
  same "$(find . -name ran)" ""
}

@test "files that make one program get one row, and feedback to hand back" {
  write_class openmp/golf.c
  mkdir "$CLASS"/{ann,bob}
  echo '#include <stdlib.h>
double draw(double low, double high) { return low + (high - low) * drand48(); }' | tee "$CLASS"/{ann/draw,bob/draw,unused}.CPP >/dev/null
  sed -i 's/low + /high + /' "$CLASS/bob/draw.CPP"
  echo 'double draw(double, double);' >"$CLASS/course.h"
  sed 's|^static double draw.*|#include "../course.h"|' "$CLASS/openmp/golf.c" | tee "$CLASS"/{ann,bob}/main.C >/dev/null
  rm -r "$CLASS/openmp"
  refuses "1 right" check PROGRAM="$CLASS" SCENARIO=golf RUN=a
  same "$(fields data/a/check.csv program,verdict)" '"ann/main.C",right "bob/main.C",wrong "unused.CPP",unchecked'
  same "$(head -n 1 data/a/feedback/ann/main.C.txt)" "ann/main.C is right."
  grep -q 'the probability should be 56.99%' data/a/feedback/bob/main.C.txt
}

@test "an interrupted check keeps its rows, and judges only the rest when it goes on" {
  write_class openmp/golf.c
  sed 's/int hits = 0;/& sleep(1000);/; 1i #include <unistd.h>' "$CLASS/openmp/golf.c" >"$CLASS/waits.c"
  setsid make check ${CANNOT_CONFINE:+TRUSTED=1} PROGRAM="$CLASS" RUN=a &>shown 3>&- &
  eventually grep -q 'golf.c  *right' shown
  kill -- -$!
  wait $! || true
  same "$(fields data/a/check.csv verdict)" right
  rm data/a/feedback/openmp/golf.c.txt
  sed -i 's/sleep(1000);//' "$CLASS/waits.c"
  succeeds check PROGRAM="$CLASS" RUN=a
  says "2 right"
  same "$(find data/a/feedback -type f)" data/a/feedback/waits.c.txt
  cp "$CLASS/waits.c" .
  succeeds make check PROGRAM=waits.c RUN=a
  same "$(fields data/a/check.csv program)" '"openmp/golf.c" "waits.c" "waits.c (2)"'
}

@test "a class's program reaches no file and no server of the marker's" {
  [[ -z ${CANNOT_CONFINE:-} ]] || skip "no bubblewrap"
  export HOME=$BATS_TEST_TMPDIR/home MARKERS_TOKEN=secret
  mkdir -p "$HOME" "$CLASS"/{ann,bob}
  echo secret | tee "$HOME/grades" >"$CLASS/bob/notes.h"
  ln -s "$HOME/grades" "$CLASS/ann/link.c"
  echo '#include "../bob/notes.h"
int main() {}' >"$CLASS/ann/includes.c"
  "${CXX:-g++}" -x c++ tests/check/reaches.cpp -o reaches
  ./reaches listen >port 3>&- &
  eventually test -s port
  sed "1i #define PORT $(<port)\n#define GRADES \"$HOME/grades\"\n#define OTHERS \"$PWD/$CLASS/bob/notes.h\"" \
    tests/check/reaches.cpp >"$CLASS/ann/reaches.cpp"
  refuses "reached: nothing" make check PROGRAM="$CLASS" RUN=a
  says "link to a file outside"
  never_says secret
  [[ -e $HOME/grades ]]
  refuses "reached: grades others token server removal" make check PROGRAM="$CLASS" RUN=b TRUSTED=1
  wait $!
}

@test "where nothing can confine them, a folder needs TRUSTED=1 and a file does not" {
  write_class openmp/golf.c
  stand_in bwrap <<<'echo "bwrap: No permissions to create a new namespace" >&2; exit 1'
  refuses "No permissions to create a new namespace" make check PROGRAM="$CLASS" RUN=a
  [[ ! -e data/a ]]
  succeeds make check PROGRAM="$CLASS" TRUSTED=1
  succeeds make check PROGRAM="$CLASS/openmp/golf.c"
}

@test "a sweep with a wrong probability names the mistake" {
  without gnuplot
  write_class openmp/degrees.c
  refuses "theta is in degrees" make sweep PROGRAM="$CLASS/openmp/degrees.c" THREADS=1 NUMTRIALS=100000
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
