#!/usr/bin/env bash
# Before any command: a variable on the command line is used, or the user is told. The Makefile gives
# their names in TYPED, and the commands in GOALS.
source scripts/lib/start.sh

# It hands a job's variables back to job.sh, whatever they are.
[[ $GOALS != job-settings ]] || exit 0

# A resumed sweep of the user's own code takes the variables that go with that.
if [[ -z ${PROGRAM:-}${KERNELS:-} && ${RUN:-} ]]; then
  PROGRAM=$(sed -n 's/^PROGRAM=//p; s/^KERNELS=//p' "data/$RUN/settings.txt" 2>/dev/null) || true
fi
[[ ${AXES:-} || -z ${RUN:-} ]] || AXES=$(sed -n 's/^AXES=//p' "data/$RUN/settings.txt" 2>/dev/null) || true

taken=$(for goal in $GOALS; do variables_for "$goal"; done)
commands="make ${GOALS:-help}"

is_taken() { [[ $'\n'$taken == *$'\n'"$1|"* ]]; }

is_input() {
  is_taken RANGES || return
  source scripts/lib/scenario.sh
  has_word "$1" "$(scenario_inputs)"
}

set -f
for name in $TYPED; do
  if is_taken "$name"; then continue; fi
  if [[ $name == SUBMIT || $name == DRY_RUN ]] && has_word sweep "$GOALS"; then
    ! is_on "$name" || die "\`make sweep\` runs here and now, and takes no $name; did you mean \`make submit\`?"
    continue
  fi
  if has_word "$name" "BLOCKSIZES NUMTRIALS THREADS KNOBS SCENARIO RANGES ENERGY" && is_taken ARGS; then
    die "a sweep with AXES is of your program alone, so it takes no $name"
  fi
  nearest=$(TYPED_NAME=$name awk -F '|' -f scripts/lib/nearest_name.awk <<<"$taken")
  [[ -z $nearest ]] || die "\`$commands\` takes no $name; did you mean $nearest?"
  ! is_input "$name" || die "$name is an input of the scenario; did you mean RANGES=\"$name=${!name}\"?"
  warn "\`$commands\` does not use $name here; \`make help-all\` lists the variables"
done
