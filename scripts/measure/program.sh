# Runs one cell of the user's own program. src/program/launches.cu says how its kernel is timed.
source scripts/import/reader.sh

# The GPU that the sweep chose, as the program's only one.
chosen_gpu() {
  if [[ ${CUDA_VISIBLE_DEVICES:-} ]]; then cut -d , -f $((GPU_NUMBER + 1)) <<<"$CUDA_VISIBLE_DEVICES"; else say "$GPU_NUMBER"; fi
}

# its_words: the end of what it printed, for a message.
its_words() { tail -c 2000 "$SCRATCH/printed" | tr -d '\000-\010\013-\037' | grep '[^[:space:]]' | tail -n 3 | sed 's|/[^ ]*/mirror-[a-z-]*/||; s/^/    /'; }

# start_program BINARY NAME=VALUE...: in a folder of its own, since some write files. What it prints
# goes to $SCRATCH/printed.
start_program() {
  local binary status=0
  binary=$(readlink -f "$1")
  rm -rf "$SCRATCH/work" && mkdir "$SCRATCH/work"
  # Some keep their tables on the stack.
  (cd "$SCRATCH/work" && ulimit -c 0 -s "$(ulimit -H -s)" &&
    timeout --foreground -k 2 "$TIMEOUT" env "${@:2}" "$binary" &>"$SCRATCH/printed") 2>/dev/null || status=$?
  ((status != 124)) || { say "it was still running after TIMEOUT=$TIMEOUT seconds" >&2 && return 1; }
  ((status <= 128)) || { say "it crashed (SIG$(kill -l "$status" 2>/dev/null))" >&2 && return 1; }
  ((status == 0)) || { say "it exited with status $status" >&2 && return 1; }
  if grep -aqiE 'CUDA (failure|error)' "$SCRATCH/printed"; then say "it reported a CUDA failure" >&2 && return 1; fi
}

# program_row BINARY BACKEND SIZE TRIALS CELL
program_row() {
  local name printed verdict='' why settings=()
  name=$(kernel_name "$2-program")
  rm -f "$SCRATCH"/{seen,timed.csv}
  [[ $2 != cuda ]] || settings=("CUDA_VISIBLE_DEVICES=$(chosen_gpu)" "MONTECARLO_TRIALS=$4")
  start_program "$1" "MONTECARLO_SEEN=$SCRATCH/seen" ${settings[@]+"${settings[@]}"} || return
  if [[ $2 == cuda ]]; then
    verdict=printed why="launches no kernel that could be seen"
    [[ ! -f $SCRATCH/seen ]] || read -r verdict why <"$SCRATCH/seen"
  fi
  [[ $verdict != failed ]] || { say "its launch failed: $why" >&2 && return 1; }
  printed=$(read_program_output "$SCRATCH/printed" "$2" "$3" "$4") || return
  case $verdict in
    repeatable) settings+=(MONTECARLO_REPEATABLE=1) ;;
    printed) say "$name $why, so its rates are those that it printed, which may include a slow first launch" >"$SCRATCH/note" ;;
  esac
  [[ ! -f $SCRATCH/seen ]] || start_program "$1" "MONTECARLO_TIMED=$SCRATCH/timed.csv" "${settings[@]}" || return
  sweep_tool program-row "$5" "$name" "$printed" "$SCRATCH/timed.csv"
}

# The same, with the program's own words under any complaint.
measure_program() {
  program_row "$@" && return
  its_words >&2
  return 1
}
