# shellcheck disable=SC2034 # the tests use what is set here
# Small C programs of a user's.

# program NAME STATEMENTS: a program in a folder of the user's, with a space in its path.
program() {
  without gnuplot
  export HOME="$BATS_TEST_TMPDIR/my home"
  mkdir -p "$HOME"
  printf '#include <stdio.h>\n#include <unistd.h>\nint main(void) {\n%s\nreturn 0;\n}\n' "$2" >"$HOME/$1"
}

# prints PERCENT [RATE]: the statement that prints Project #1's line.
prints() {
  printf 'fprintf(stderr, "%%2d threads : %%8d trials ; probability = %s%%%% ; megatrials/sec = %%.2f\\n", NUMT, NUMTRIALS, 1.0 * (%s));' \
    "$1" "${2:-10 * NUMT}"
}

SMALL=("THREADS=1,2" NUMTRIALS=500000 RUN=a)
