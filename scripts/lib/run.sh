# A run's folder, data/<run>: its name, its lock, and what it remembers. docs/formats.md has the files.

source scripts/lib/lock.sh

LATEST_FORMAT=3

check_run_name() {
  [[ $2 =~ ^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$ && $2 != *.gp ]] ||
    die "$1 must be a plain name of letters, digits, '.', '_' and '-', not '$2'"
}

# One `make` is one run. Its commands know each other by make's process, and the time that it started.
this_make() {
  local fields
  [[ ${GOALS:-} == *' '* ]] && read -ra fields <"/proc/$PPID/stat" && say "$HOSTNAME $PPID ${fields[21]}"
}

mark_run_of_this_make() { ! this_make >/dev/null || this_make >"$RUN_DIR/.make"; }

run_of_this_make() {
  local own mark
  own=$(this_make) || return 0
  for mark in data/*/.make; do [[ ! -f $mark || $(<"$mark") != "$own" ]] || basename "${mark%/*}"; done | tail -n 1
}

# For commands that write. A batch job must keep one name however often it is requeued.
name_run() {
  RUN=${RUN:-${BATCH_JOB:+job-$BATCH_JOB}}
  RUN=${RUN:-$(run_of_this_make)}
  RUN_DIR=''
  [[ $RUN ]] || return 0
  check_run_name RUN "$RUN"
  RUN_DIR=data/$RUN
  check_format
  finish_publishing
}

# find_run FILE...: for commands that read. RUN, or that of an earlier command of this `make`, or else
# the run with the newest of those files.
find_run() {
  local file path newest=''
  RUN=${RUN:-$(run_of_this_make)}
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
  mkdir -p "data/$RUN" || cannot_write data
  if [[ -z $RUN ]]; then
    base=$(dated_name) RUN=$base
    for ((attempt = 2; ; attempt++)); do
      if mkdir "data/$RUN" 2>/dev/null; then break; fi
      [[ -e data/$RUN ]] || cannot_write data
      RUN=$base-$attempt
    done
    RUN_DIR=data/$RUN mark_run_of_this_make
  fi
  RUN_DIR=data/$RUN
}

# write_to_run FILE COMMAND...: write_file, in the run's folder.
write_to_run() { write_file "$RUN_DIR/$1" "${@:2}" || cannot_write "$RUN_DIR"; }

# fact KEY: its value in machine.txt, or nothing.
fact() { [[ ! -f $RUN_DIR/machine.txt ]] || lines_after "$1: " <"$RUN_DIR/machine.txt"; }

check_format() {
  local version
  version=$(fact format)
  [[ ${version:-1} == [1-$LATEST_FORMAT] ]] ||
    die "$RUN_DIR is in format $version, from a later release than this one"
}

saved_setting() { [[ ! -f $RUN_DIR/settings.txt ]] || lines_after "$1=" <"$RUN_DIR/settings.txt"; }

# recall_settings GOAL: variables that the user left out take the values that the run remembers.
recall_settings() {
  local name
  GOAL=$1
  [[ $RUN_DIR && -f $RUN_DIR/settings.txt && -z ${SUBMITTED:-} ]] || return 0 # a submitted job is given every setting
  for _ in "KERNELS and PROGRAM first" "then those that come with them"; do
    for name in $(kept_variables "$GOAL"); do
      [[ ${!name:-} ]] || printf -v "$name" %s "$(saved_setting "$name")"
    done
  done
}

print_settings() {
  local name value
  [[ ! -f $RUN_DIR/settings.txt ]] || grep -vE "^($(IFS='|' && say "$*"))=" "$RUN_DIR/settings.txt" || true
  for name; do value=${!name:-} && say "$name=${value//$'\n'/ }"; done
}

# remember NAME...: those variables, in settings.txt.
remember() { write_to_run settings.txt print_settings "$@"; }

# save_settings KEPT: those variables of the command that recalled them.
# shellcheck disable=SC2046 # a list of names
save_settings() { remember $(kept_variables "$GOAL" "$1"); }

# publish_files FOLDER: its files join the run all together or not at all. They are copied in under a
# hidden name, and one rename commits them. If a kill comes after that, the next command finishes.
publish_files() {
  local staged=$RUN_DIR/.partial.$HOSTNAME.$BASHPID
  finish_publishing
  if ! cp -R "$1" "$staged" || ! mv -T "$staged" "$RUN_DIR/.publishing"; then
    rm -rf "$staged"
    cannot_write "$RUN_DIR"
  fi
  finish_publishing
}

finish_publishing() {
  [[ -d $RUN_DIR/.publishing ]] || return 0
  # Another command may be finishing it too.
  mv -f "$RUN_DIR"/.publishing/* "$RUN_DIR" 2>/dev/null || true
  rmdir "$RUN_DIR/.publishing" 2>/dev/null || [[ ! -d $RUN_DIR/.publishing ]] || cannot_write "$RUN_DIR"
}

# Figures that differ in any of these do not belong in one table.
identifies_run() { [[ $1 == @(origin|scenario|ranges|correlations|measured_data|seed|*source|gpu|toolkit|cpu|compiler|knobs|axes|command|measure|expect|*_trials|*_shards) ]]; }

# change_behind KEY: two digests do not show what differs.
change_behind() {
  case $1 in
    source) say "The project's code or the scenario's file has changed. " ;;
    *_source) say "Your file or FLAGS has changed. " ;;
    measured_data) say "The values of an empirical input have changed. " ;;
  esac
}

# require_same_facts "KEY: VALUE LINES"
require_same_facts() {
  local line key recorded
  if [[ -f $RUN_DIR/results.csv && ! -f $RUN_DIR/machine.txt ]]; then
    die "$RUN_DIR has results but no machine.txt to say what they are; choose another RUN"
  fi
  while IFS= read -r line; do
    key=${line%%: *}
    identifies_run "$key" || continue
    recorded=$(fact "$key")
    [[ -z $recorded || $recorded == "${line#*: }" ]] ||
      die "$RUN_DIR was made with $key '$recorded', and this is '${line#*: }'." \
        "$(change_behind "$key")A run cannot mix them: choose another RUN."
  done <<<"$1"
}

print_with_new_facts() {
  { [[ ! -f $RUN_DIR/machine.txt ]] || say "$(<"$RUN_DIR/machine.txt")"; say "$1"; } |
    awk -F ': ' 'NF && !seen[$1 == "note" || $1 == "input" ? $0 : $1]++'
}

# record_facts "KEY: VALUE LINES": adds to machine.txt those that it lacks.
record_facts() {
  require_same_facts "$1"
  write_to_run machine.txt print_with_new_facts "$1"
}

# note SENTENCE: a caveat on the run's figures, for the user now and for the report later.
note() {
  end_progress
  warn "$1"
  record_facts "note: $1"
}

source_version() {
  if [[ -e .git ]] && git describe --always --dirty 2>/dev/null; then return; fi
  cat VERSION 2>/dev/null || say unknown
}

# describe_run FORMAT: a run is in the oldest format that can hold it, so that older releases open it.
describe_run() {
  say "format: $1"
  say "origin: measured"
  say "created: $(date -u '+%Y-%m-%d %H:%M UTC')"
  say "version: $(source_version)"
}

# Needs prepare_scenario.
describe_study() {
  describe_run 2
  grep -vE '^(default_seed|instructions):' <<<"$DESCRIPTION"
  say "seed: $SEED"
  say "source: $CODE_DIGEST"
}

# start_run "MORE FACTS" [SECONDS_TO_WAIT]: open_run, for a run of a scenario.
start_run() { open_run "$(describe_study)${1:+$'\n'$1}" "${2:-1}"; }

# open_run FACTS [SECONDS_TO_WAIT]: makes or reopens the run, and holds its lock.
open_run() {
  create_run
  lock_run .lock "${2:-1}"
  record_facts "$1"
  save_settings yes
  [[ -z ${BATCH_JOB:-} ]] || record_job "$BATCH_SCHEDULER" "$BATCH_JOB"
}

record_job() { grep -qsxF "$1 $2" "$RUN_DIR/jobs.txt" || say "$1 $2" >>"$RUN_DIR/jobs.txt"; }

# completion_mark JOB: the file by which that job says that its sweep has every row.
completion_mark() { say "$RUN_DIR/.complete-$1"; }
