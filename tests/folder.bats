# shellcheck disable=SC2016 # quoted code is meant for another program
# The folder that a program with AXES runs in.
load helpers

folder_digest() { find "my code" -printf '%p %s %T@ %m\n' | sort | sha256sum; }

@test "every start finds the folder as the user left it, whatever the last one did" {
  without gnuplot
  program c.c 'int n = N; FILE* kept = fopen("table.txt", "r");
    if (kept) fscanf(kept, "%d", &n);
    fprintf(fopen("table.txt", "w"), "%d", n);
    fflush(NULL);
    system("echo size = $(cat in.txt link.txt .hidden/a.txt sub/deep/b.txt ../above.txt | wc -c); for f in in link; do echo more >>$f.txt; done;"
           "mv sub moved && echo moved = $(cat moved/deep/c.txt) && rm -r .hidden moved ../above.txt; ls -A | wc -l");
    printf("rate = %d\n", n);'
  mkdir -p "my code"/{.hidden,sub/deep}
  for name in "my code"/{in,.hidden/a,sub/deep/b,sub/deep/c}.txt above.txt target.txt; do echo 7 >"$name"; done
  ln -s ../target.txt "my code/link.txt" && ln -s . "my code/loop" && mkfifo "my code/pipe"
  before=$(folder_digest)
  for run in small large; do
    succeeds sweep_of c.c AXES=N=1,2,3 MEASURE=rate,size,moved RUN=$run
    same "$(fields data/$run/results.csv value,size,moved,spread)" "1,10,7,0.0000 2,10,7,0.0000 3,10,7,0.0000"
    same "$(folder_digest) $(cat above.txt target.txt | xargs)" "$before 7 7"
    truncate -s 100M "my code/ballast" && before=$(folder_digest)
  done
}

@test "a large folder is seen whole, and only what is used is copied" {
  without gnuplot
  program l.c 'return system("echo rate = $(cat images/* | wc -l)");'
  mkdir "my code/images"
  for name in {1..2500}; do echo x >"my code/images/$name"; done
  truncate -s 20G "my code/unused.bin"
  ulimit -f 100000 # so that a copy of that file would fail
  succeeds sweep_of l.c AXES=N=1 ARGS="{N}" MEASURE=rate
  same "$(fields data/a/results.csv value)" 2500
}

@test "a resume notices that data has changed, and only that" {
  without gnuplot
  program r.c 'int a = 0, b = 0; fscanf(fopen("work.txt", "r"), "%d", &a); fscanf(fopen(argv[1], "r+"), "%d", &b);
    fputs("spoilt", fopen(argv[1], "w")); fputs("x", fopen("log.txt", "a")); system("ls parts");
    printf("rate = %d\n", (a + b) * N);'
  mkdir "my code/parts" && echo 10 >"my code/work.txt" && echo 5 >"$BATS_TEST_TMPDIR/far.txt"
  succeeds sweep_of r.c AXES=N=1 "ARGS=$BATS_TEST_TMPDIR/far.txt"
  touch "my code"/{work,other,log}.txt
  succeeds make sweep RUN=a AXES=N=2
  same "$(fields data/a/results.csv value) $(<"$BATS_TEST_TMPDIR/far.txt")" "15 30 5"
  echo 99 >"my code/work.txt"
  refuses "work.txt has changed since the program read it" make sweep RUN=a AXES=N=3
  echo 10 >"my code/work.txt" && touch "my code/parts/new"
  refuses "parts has changed" make sweep RUN=a AXES=N=3
  rm "my code/parts/new" && echo 6 >"$BATS_TEST_TMPDIR/far.txt"
  refuses "far.txt has changed" make sweep RUN=a AXES=N=3
  same "$(fields data/a/results.csv N)" "1 2"
}

@test "where a program cannot be watched, all of its folder is copied" {
  needs strace
  without gnuplot
  program r.c 'int n = 0; fscanf(fopen("sub/work.txt", "r"), "%d", &n); remove("sub/work.txt"); printf("rate = %d\n", n * N);'
  mkdir "my code/sub" && echo 10 >"my code/sub/work.txt"
  succeeds strace -f -o /dev/null -e trace=none make sweep "PROGRAM=my code/r.c" RUN=a AXES=N=1,2
  says "all of its folder is copied"
  same "$(fields data/a/results.csv value)" "10 20"
  echo 11 >"my code/sub/work.txt"
  refuses "work.txt has changed" make sweep RUN=a AXES=N=3
}
