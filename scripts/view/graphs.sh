# Draws a run's graphs. Needs results.sh.
#
# gnuplot gets its numbers in a data file and its text in the environment, so nothing from a user's
# file is ever part of a script.

require_gnuplot() { have gnuplot || die "there is no gnuplot here; \`make setup\` installs it"; }

# Sets FORMATS. A site's gnuplot may lack cairo, or PNG altogether.
find_formats() {
  local terminals
  terminals=$(gnuplot -e 'set print "-"; print GPVAL_TERMINALS')
  FORMATS=svg
  if has_word pngcairo "$terminals"; then
    FORMATS+=" pngcairo"
  elif has_word png "$terminals"; then
    FORMATS+=" png"
  else
    warn "this gnuplot cannot write PNG, so the graphs are SVG only"
  fi
}

printable() { tr -d '\000-\011\013-\037\\' <<<"$1" | cut -c 1-150; }

# draw SCRIPT NAME TITLE COMMAND...: draws the command's output into $GRAPH_DIR/NAME.svg and .png.
draw() {
  local script=$1 name=$2 title=$3 format
  shift 3
  "$@" >"$SCRATCH/graph.dat"
  [[ -s $SCRATCH/graph.dat ]] || return 0
  mkdir -p "$GRAPH_DIR"
  for format in $FORMATS; do
    GRAPH_FORMAT=$format GRAPH_DATA=$SCRATCH/graph.dat GRAPH_TITLE=$(printable "$title") \
      write_file "$GRAPH_DIR/$name.${format%cairo}" gnuplot "plots/$script.gp" </dev/null ||
      die "gnuplot could not draw $GRAPH_DIR/$name"
  done
}

# device_name BACKEND. A report may take its CPU from another run, CPU_RUN_DIR.
device_name() {
  if [[ $1 == cuda ]]; then
    fact gpu | grep . || say "an unnamed GPU"
  else
    RUN_DIR=${CPU_RUN_DIR:-$RUN_DIR} fact cpu | grep . || say "an unnamed CPU"
  fi
}

study_name() {
  local scenario table
  scenario=$(fact scenario) table=$(fact table)
  [[ $(fact origin) != imported ]] || scenario="imported, $scenario"
  say "${scenario:+$scenario, }range table: ${table:-not recorded}"
}

draw_curves() {
  local backend kernel size title
  while read -r backend kernel; do
    if [[ $backend == cuda ]]; then size=blocksize title=CUDA; else size=threads title=OpenMP; fi
    title="$title $kernel on $(device_name "$backend")"$'\n'
    if [[ $backend == cuda ]]; then title+=$(study_name); else title+=$(RUN_DIR=${CPU_RUN_DIR:-$RUN_DIR} study_name); fi
    CURVE_PER=$size draw performance-vs-numtrials "$backend-$kernel-vs-numtrials" "$title" \
      analyse "chart chart_series" "wanted=$backend $kernel" along=trials
    draw "performance-vs-$size" "$backend-$kernel-vs-$size" "$title" \
      analyse "chart chart_series" "wanted=$backend $kernel" along=size
  done < <(list_series)
}

draw_gpu_against_cpu() {
  draw gpu-vs-cpu gpu-vs-cpu "$(device_name cuda) against $(device_name openmp)"$'\n'"$(study_name)" \
    analyse "chart chart_gpu_cpu"
}

draw_model() {
  local title
  [[ -f $RUN_DIR/model.csv ]] || return 0
  title="CUDA classic on $(device_name cuda)"$'\n'$(study_name)
  draw limit-map limit-map "What binds each cell: $title" chart_file chart_model model.csv chart=map
  draw predicted-vs-measured predicted-vs-measured "$title" chart_file chart_model model.csv chart=scatter
}

# chart_file PROGRAM FILE [ASSIGNMENT...]: chart data from one of the run's other tables.
chart_file() {
  run_awk "counts facts statistics $1" FS=, "${@:3}" "$RUN_DIR/$2"
}

draw_outcomes() {
  local title
  [[ -f $RUN_DIR/outcomes-convergence.csv ]] || return 0
  title=$(fact title)$'\n'$(study_name)
  GRAPH_LABEL=$(printable "$(fact outcome)") draw histogram outcomes-histogram "$title" \
    chart_file chart_outcomes outcomes-histogram.csv chart=histogram
  draw inputs outcomes-inputs "$title" chart_file chart_outcomes outcomes-inputs.csv chart=inputs
  draw convergence outcomes-convergence "$title" chart_file chart_outcomes outcomes-convergence.csv chart=convergence
}

draw_bench() {
  [[ -f $RUN_DIR/bench.csv ]] || return 0
  draw bench bench "Our kernels beside the baselines"$'\n'"$(fact gpu | sed 's/$/ and /')$(device_name openmp)" \
    chart_file chart_bench bench.csv
}

start_drawing() {
  GRAPH_DIR=$1
  require_gnuplot
  find_formats
}

# Everything that the run has the numbers for.
draw_all() {
  if [[ ${ROWS:-} ]]; then
    draw_curves
    draw_gpu_against_cpu
    draw_model
  fi
  draw_outcomes
  draw_bench
}

# After a measurement, which is worth keeping with or without pictures.
draw_if_possible() {
  if have gnuplot; then
    start_drawing "plots/$RUN"
    draw_all
    say "Graphs: plots/$RUN/"
  else
    say "No gnuplot here, so no graphs. Run \`make setup plots RUN=$RUN\`, or copy $RUN_DIR to a"
    say "checkout on a machine that has gnuplot and run \`make plots RUN=$RUN\` there."
  fi
}
