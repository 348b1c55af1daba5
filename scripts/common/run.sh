# A run's folder, data/<run>: its name, its lock, and what it remembers. docs/formats.md has the files.

FORMAT_VERSION=1

check_run_name() {
  [[ $2 =~ ^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$ && $2 != *.gp ]] ||
    die "$1 must be a plain name of letters, digits, '.', '_' and '-', not '$2'"
}

# For commands that write. A batch job must keep one name however often it is requeued.
name_run() {
  RUN=${RUN:-${BATCH_JOB:+job-$BATCH_JOB}}
  RUN_DIR=''
  [[ $RUN ]] || return 0
  check_run_name RUN "$RUN"
  RUN_DIR=data/$RUN
  check_format
}

# find_run FILE...: for commands that read. RUN, or else the run with the newest of those files.
find_run() {
  local file path newest=''
  if [[ -z ${RUN:-} ]]; then
    for file; do
      for path in data/*/"$file"; do
        if [[ -f $path && (-z $newest || $path -nt $newest) ]]; then newest=$path; fi
      done
    done
    [[ $newest ]] || die "there is no run in data/ yet; start with \`make sweep\`"
    RUN=$(basename "${newest%/*}")
  fi
  name_run
  [[ -d $RUN_DIR ]] || die "there is no run '$RUN' in data/"
}

dated_name() { date +%Y-%m-%d-%H%M%S; }

# Makes the folder. Without RUN it is a new one, even for two commands in one second.
create_run() {
  local attempt base
  mkdir -p "data/$RUN" || die "cannot make data/$RUN"
  if [[ -z $RUN ]]; then
    base=$(dated_name) RUN=$base
    for ((attempt = 2; ; attempt++)); do
      if mkdir "data/$RUN" 2>/dev/null; then break; fi
      [[ -e data/$RUN ]] || die "cannot make data/$RUN: is the disk full?"
      RUN=$base-$attempt
    done
  fi
  RUN_DIR=data/$RUN
}

# The kernel frees the lock when its holder dies, so kill -9 leaves none behind.
lock_run() {
  exec 9>>"$RUN_DIR/.lock"
  have flock || die "there is no flock here; \`make setup\` installs it"
  flock -w 1 9 || die "another command is writing to $RUN_DIR (or its disk has no locks); wait, or choose another RUN"
}

unlock_run() { exec 9>&-; }

# fact KEY: its value in machine.txt, or nothing.
fact() {
  [[ ! -f $RUN_DIR/machine.txt ]] || tr -d '\r' <"$RUN_DIR/machine.txt" | sed -n "s/^$1: //p"
}

check_format() {
  local version
  version=$(fact format)
  [[ -z $version || $version == "$FORMAT_VERSION" ]] ||
    die "$RUN_DIR is in format $version, from a later release than this one"
}

saved_setting() { [[ ! -f $RUN_DIR/settings.txt ]] || sed -n "s/^$1=//p" "$RUN_DIR/settings.txt"; }

# Variables that the user left out take the values the run was started with.
recall_settings() {
  local name
  [[ $RUN_DIR ]] || return 0
  for name; do
    [[ ${!name:-} ]] || printf -v "$name" %s "$(saved_setting "$name")"
  done
}

print_settings() {
  local name
  [[ ! -f $RUN_DIR/settings.txt ]] || grep -vE "^($(IFS='|' && say "$*"))=" "$RUN_DIR/settings.txt" || true
  for name; do say "$name=$(tr '\n' ' ' <<<"${!name:-}" | sed 's/ $//')"; done
}

save_settings() { write_file "$RUN_DIR/settings.txt" print_settings "$@" || die "cannot write to $RUN_DIR"; }

# Figures that differ in any of these do not belong in one table.
IDENTITY="origin scenario ranges seed source gpu toolkit cpu compiler estimate_trials estimate_shards"

# require_same_facts "KEY: VALUE LINES"
require_same_facts() {
  local line key recorded
  if [[ -f $RUN_DIR/results.csv && ! -f $RUN_DIR/machine.txt ]]; then
    die "$RUN_DIR has results but no machine.txt to say what they are; choose another RUN"
  fi
  while IFS= read -r line; do
    key=${line%%: *}
    has_word "$key" "$IDENTITY" || continue
    recorded=$(fact "$key")
    [[ -z $recorded || $recorded == "${line#*: }" ]] ||
      die "$RUN_DIR was made with $key '$recorded', and this is '${line#*: }'." \
        "A run cannot mix them: choose another RUN."
  done <<<"$1"
}

print_with_new_facts() {
  { [[ ! -f $RUN_DIR/machine.txt ]] || cat "$RUN_DIR/machine.txt"; say "$1"; } |
    awk -F ': ' '!seen[$1 == "note" ? $0 : $1]++'
}

# record_facts "KEY: VALUE LINES": adds to machine.txt those that it lacks.
record_facts() {
  require_same_facts "$1"
  write_file "$RUN_DIR/machine.txt" print_with_new_facts "$1" || die "cannot write to $RUN_DIR: is the disk full?"
}

source_version() {
  if [[ -e .git ]] && git describe --always --dirty 2>/dev/null; then return; fi
  cat VERSION 2>/dev/null || say unknown
}

# Needs prepare_host_build.
describe_study() {
  say "format: $FORMAT_VERSION"
  say "origin: measured"
  say "created: $(date -u '+%Y-%m-%d %H:%M UTC')"
  grep -vE '^(default_seed|instructions):' <<<"$DESCRIPTION"
  say "seed: $SEED"
  say "source: $SOURCE"
  say "version: $(source_version)"
}

# start_run "MORE FACTS": makes or reopens the run, and holds its lock.
start_run() {
  create_run
  lock_run
  record_facts "$(describe_study)${1:+$'\n'$1}"
  # shellcheck disable=SC2086 # a list of names
  save_settings $STUDY_VARIABLES
  [[ -z ${BATCH_JOB:-} ]] || record_job "$BATCH_SCHEDULER" "$BATCH_JOB"
}

record_job() { grep -qsxF "$1 $2" "$RUN_DIR/jobs.txt" || say "$1 $2" >>"$RUN_DIR/jobs.txt"; }

# completion_mark JOB: the file by which that job says that its sweep has every row.
completion_mark() { say "$RUN_DIR/.complete-$1"; }
