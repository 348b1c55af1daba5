# A sweep with AXES written by the third release, which every later one must open with the same numbers.
load helpers

RELEASED=tests/format3/whole

setup() {
  copy_project
  hide_gpus
  mkdir data && cp -R $RELEASED data
}

@test "format 3 gives the released tables and curves, and reports, with no compiler" {
  needs gnuplot typst pdftotext
  without g++ gcc nvcc
  rm -r data/whole/{table-*,curves}
  succeeds make plots status report
  never_says warning
  says "Cells done: 6 of 6"
  diff -r -x labels.txt -x report.pdf -x '.*' -I '^NUMT,SIZE=' $RELEASED data/whole
  same "$(head -n 1 data/whole/curves/speedup.csv)" NUMT,SIZE=1K,SIZE=4K # a legend, as the table has it
  output=$(pdftotext data/whole/report.pdf -)
  says "Best: 0.3012 ms, at NUMT=4 SIZE=1024."
}

@test "a sweep goes on with it, and keeps its rows" {
  without gnuplot
  sed -i '/^\(cpu\|compiler\): /d' data/whole/machine.txt # which would have to be this machine's
  succeeds make sweep RUN=whole PROGRAM=tests/format3/work.c AXES=NUMT=8
  says "2 of 8 cells left to measure"
  same "$(grep -v '^8,' data/whole/results.csv)" "$(<$RELEASED/results.csv)"
  same "$(fields data/whole/results.csv value NUMT=8)" "0.155152 0.620606"
}
