# `make estimate AXES=...`: an estimate at each value of an input.
load helpers
load graphs

@test "each value has a row, as RANGES would give it, and a graph and a table in the report" {
  succeeds make estimate AXES="halflen=30, 1e1" RANGES="halflen=truncated(normal(20,5),0,40)" TRIALS=1M RUN=a
  says "halflen=10: 0.0956 (95% interval 0.09504 to 0.09617)"
  same "$(fields data/a/estimate.csv halflen,hits,reference)" "10,100249,0.0961704318 30,317917,0.303597699"
  [[ $(head -n 1 data/a/estimate.csv) == trials,*,seconds,halflen ]]

  rm -r data/a/axes/halflen=30
  succeeds make status RUN=a
  says "halflen=10,30\": 1"
  succeeds make estimate RUN=a
  same "$(grep -c '^Counting 1048576 trials' <<<"$output")" 1
  same "$(fields data/a/estimate.csv halflen,hits)" "10,100249 30,317917"

  refuses "has estimates along 'halflen'" make estimate RUN=a AXES=sv=20
  succeeds make estimate RUN=a AXES=none TRIALS=1K
  same "$(fields data/a/estimate.csv halflen,trials)" "10,1048576 30,1048576 ,1024"

  needs typst gnuplot pdftotext
  grep -q '>halflen<' plots/a/estimate-axes.svg
  succeeds make report RUN=a
  succeeds pdftotext -layout data/a/report.pdf -
  says "How the probability depends on halflen"
  says "fixed at each of several values in turn"
  [[ $output =~ 30\ +plain\ +1M\ +30.319% ]]
}

@test "a value that misses its tolerance fails the command, and the others go on" {
  without gnuplot
  refuses "halflen=10: 0.0956" make estimate AXES=halflen=10,30 TOLERANCE=0.4% TRIALS=1M RUN=a
  same "$(fields data/a/estimate.csv halflen)" "10 30"
  same "$(cut -d : -f 1-3 data/a/estimate-axes.txt)" "note: With halflen=10 and METHOD=plain: The tolerance was not reached"
  succeeds make estimate RUN=a TRIALS=8M
  [[ ! -s data/a/estimate-axes.txt ]]
}

@test "a refused request is not remembered, and new values join the run's" {
  without gnuplot
  succeeds make estimate AXES=halflen=10 TRIALS=1M RUN=a
  cp data/a/settings.txt before
  refuses "estimate_trials '1048576'" make estimate RUN=a AXES=halflen=30 TRIALS=2M
  refuses "TRIALS is a cap" make estimate RUN=a TOLERANCE=1% TRIALS=1K
  cmp before data/a/settings.txt
  rm -r data/a/axes/halflen=10
  succeeds make estimate RUN=a AXES=halflen=30
  succeeds make status RUN=a
  says "halflen=10,30\": 2"
}

@test "on a log scale, an estimate with no hit is drawn as an upper bound" {
  watch estimate-axes
  old_run estimate a
  echo "estimate_axes: x" >>data/a/machine.txt
  printf '%s\n' curve,value,probability,low,high,reference plain,1,0,0,4e-06, plain,2,0.5,0.4,0.6, >data/a/estimate-axes.csv
  succeeds make plots RUN=a
  same "$(all_plotted estimate-axes)" $'plain|2 0.5\nno hit: upper bound|1 4e-06'
}

@test "bad AXES are refused before anything is written" {
  refuses "there is no input 'halfln'" make estimate AXES=halfln=1
  refuses "write name=value,value" make estimate AXES=10,20
  refuses "halflen has no values" make estimate AXES=halflen=
  refuses "write a range as 1..20" make estimate AXES=halflen=10,1:2
  refuses "'1e31' is not a number" make estimate AXES=halflen=1e31
  refuses "given twice" make estimate AXES="halflen=1 halflen=2"
  refuses "more than 1000" make estimate AXES="halflen=$(seq -s , 40) sv=$(seq -s , 40)"
  refuses "SHARD needs one estimate" make estimate AXES=halflen=1 SHARD=1
  refuses "TOLERANCE must be" make estimate AXES=halflen=1 TOLERANCE=7
  [[ ! -e data ]]
}
