# shellcheck disable=SC2016 # quoted code is meant for another program
# A user's program is built, run and read as they would by hand, and judged no more kindly.
load helpers
load programs

sweeps() { make sweep PROGRAM="$HOME/a.c" THREADS=1,2 NUMTRIALS=64K "$@"; }
rates() { fields "data/${1:-a}/results.csv" megatrials_per_second; }

@test "two bare numbers are told apart by the reference, or by the MEASURE that is offered" {
  program a.c 'printf("%d, %d, %.2f, %.2f\n", NUMT, NUMTRIALS, 20.0 + 20 * NUMT, 1.0 * PERCENT);'
  succeeds sweeps NUMTRIALS=500000 FLAGS=-DPERCENT=22.5 THREADS=1 RUN=a
  same "$(rates)" 40
  refuses 'MEASURE="*, *, {}"' sweeps NUMTRIALS=500000 FLAGS=-DPERCENT=70 RUN=b
  refuses "70% from 500000" sweeps NUMTRIALS=500000 FLAGS=-DPERCENT=70 RUN=b MEASURE="*, *, {}"
  same "$(rates b)" "40 60"
  never_says MEASURE
  refuses 'MEASURE="*, *, *, {}"' sweeps NUMTRIALS=500000 FLAGS=-DPERCENT=70 THREADS=1
  refuses "70% from 500000" sweeps NUMTRIALS=500000 FLAGS=-DPERCENT=70 THREADS=1 MEASURE=3
}

@test "a rate of other things says so, and one of zero gets a note and the report" {
  needs typst gnuplot
  gnuplot=$(command -v gnuplot)
  program a.c 'printf("Peak Performance = %.2f GigaMults/Sec\n", NUMTRIALS > 1 ? 2.5 * NUMT : 0);'
  ln -s "$gnuplot" "$OWN_COMMANDS"
  succeeds make sweep report PROGRAM="$HOME/a.c" THREADS=1 NUMTRIALS=1,1000 RUN=a
  same "$(rates)" 2500
  says "prints its rate in GigaMults/Sec"
  says "1 trials has no row"
  [[ -s data/a/report.pdf ]]
}

@test "NaN and zero are wrong, and a wrong program has no best" {
  program a.c 'printf("%d threads : %d trials ; probability = %s ; megatrials/sec = 9.5\n", NUMT, NUMTRIALS, NUMT == 1 ? "-nan%" : "0");'
  refuses "wrong probability in 2 of 2" sweeps
  program a.c "$(prints 26.00 '1e9 / NUMTRIALS')"
  refuses "in 1 of 2 cells" sweeps THREADS=1 NUMTRIALS=1K,1M
  says "openmp a        has no best"
}

@test "with no reference, one is counted" {
  program a.c "$(prints 1.30)"
  refuses "1.3% from 65536 trials, where" sweeps SCENARIO=golf RANGES=radius=3.01
  says "Counted reference: "
}

@test "a header that one cell reads, and a library, are not taken stale" {
  program a.c $'#if NUMT == 2\n#include "rate.h"\n#else\n#define RATE 1\n#endif\nint more(void);'"$(prints 22.50 'RATE + more()')"
  for value in 10 20; do
    echo "#define RATE $value" >"$HOME/rate.h"
    echo "int more() { return $((100 * value)); }" | g++ -c -x c - -o more.o && ar rcs libmore.a more.o
    succeeds sweeps FLAGS="-L. -lmore" RUN=$value
    same "$(rates $value)" "$((100 * value + 1)) $((101 * value))"
  done
  echo "#define RATE 30" >"$HOME/rate.h"
  succeeds sweeps FLAGS="-L. -lmore" RUN=30
  same "$(rates 30)" "2001 2030"
  refuses "FLAGS sets UNROLL" sweeps FLAGS=-DUNROLL=8 KNOBS=UNROLL=1,2
}

@test "it is probed with the sweep's own values, and a bad setting fails only its own cells" {
  program a.c $'#if NUMT > 2 || CHUNK > 2\n#error too many\n#endif\n#if DYNAMIC\n#define RATE CHUNK\n#else\n#define RATE 7\n#endif\n'"$(prints 22.50 RATE)"
  refuses "2 of 6 cells failed" sweeps THREADS=1 KNOBS="DYNAMIC=0,1 CHUNK=1,2,3" RUN=a
  same "$(rates)" "7 7 1 2"
  program a.c 'printf("rate = %d.5\n", NUMT);'
  refuses "ignores or redefines NUMTRIALS" sweeps
}

@test "a .c file may be C or C++" {
  program a.c "delete new int;$(prints 22.50)"
  succeeds sweeps THREADS=1
  program a.c "int class = 1;$(prints 22.50 class)"
  succeeds sweeps THREADS=1
}

@test "its threads have the usual stack, and its main thread more if it needs it" {
  program a.c $'#pragma omp parallel num_threads(NUMT)\n{ volatile char room[NUMT == 1 ? 20 << 20 : 3 << 20];
    for (long at = sizeof room - 1; at >= 0; at -= 1024) room[at] = 0; }\nputs("Last CUDA error: no error");'"$(prints 22.50)"
  ulimit -S -s 8192
  succeeds sweeps RUN=a
  same "$(rates)" "10 20"
}

@test "a flood of output fails its cell alone, its children end with it, and its status is its own" {
  program a.c 'while (NUMT == 1) puts("still working");
    if (NUMT == 2 && fork() == 0) { setsid(); execlp("sleep", "sleep", "31.415", NULL); }
    if (NUMT == 3) return -1;'"$(prints 22.50)"
  refuses "it printed over 16 MB" sweeps THREADS=1,2,3 RUN=a
  says "exited with status 255"
  same "$(rates)" 20
  same "$(pgrep -fx "sleep 31.415")" ""
}
