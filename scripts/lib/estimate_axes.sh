# `make estimate AXES="halflen=10,20,30"`. Each value is a cell: an estimate of its own, in
# data/RUN/axes/halflen=10, with that input fixed through RANGES.
# shellcheck disable=SC2034 # remember reads them by name

MOST_CELLS=1000

# Whether this is an estimate with AXES. The run goes on with those that it last had, unless AXES=none.
recall_axes() {
  AXES=${AXES:-$(saved_setting ESTIMATE_AXES)}
  [[ $AXES && $AXES != none ]] || return
  METHOD=${METHOD:-$(saved_setting AXES_METHOD)}
  METHOD=${METHOD:-$(default_of estimate METHOD)}
  # A fixed count must not become the cap of a tolerance that is new.
  [[ ${TOLERANCE:-} && -z $(saved_setting AXES_TOLERANCE) ]] || TRIALS=${TRIALS:-$(saved_setting AXES_TRIALS)}
  TOLERANCE=${TOLERANCE:-$(saved_setting AXES_TOLERANCE)}
}

check_axis_name() {
  local inputs
  inputs=$(scenario_inputs)
  has_word "$1" "$inputs" || die "AXES: there is no input '$1'. The inputs are: $inputs"
  ! has_word "$1" "trials hits probability low high reference reference_kind sigmas scenario seed shards method seconds" ||
    die "AXES: estimate.csv already has a column '$1', so give that input another name"
}

# cross NAME VALUES: each of CELLS so far, with each value that the run has or is now given.
cross() {
  local cell value values='' crossed=() earlier=''
  [[ ! " $(saved_setting AXES_VALUES)" =~ \ $1=([^ ]+) ]] || earlier=${BASH_REMATCH[1]}
  for value in $(words_of "$earlier $2"); do
    if [[ ! $value =~ ^[-+]?[0-9.]+([eE][-+]?[0-9]{1,2})?$ ]] || ! printf -v values '%s%.15g\n' "$values" "$value" ||
      [[ $values == *e+@([3-9]?|???)$'\n' ]]; then
      die "AXES: '$value' is not a number that $1 can be fixed at"
    fi
  done
  values=$(printf %s "$values" | sort -gu | paste -sd , -)
  for cell in "${CELLS[@]}"; do
    for value in ${values//,/ }; do crossed+=("${cell:+$cell,}$1=$value"); done
  done
  ((${#crossed[@]} <= MOST_CELLS)) || die "AXES: that is more than $MOST_CELLS estimates"
  CELLS=("${crossed[@]}")
  AXES_VALUES+="${AXES_VALUES:+ }$1=$values"
}

# Sets AXIS_NAMES, AXES_VALUES in the form of AXES, and CELLS to names such as halflen=10,sv=3.
plan_cells() {
  local axes axis
  axes=$(parse_axes AXES "$AXES")
  [[ $axes ]] || die "AXES: write name=value,value, not '$AXES'"
  AXIS_NAMES=$(names_of_axes "$axes") AXES_VALUES='' CELLS=('')
  for axis in $axes; do
    check_axis_name "${axis%%=*}"
    cross "${axis%%=*}" "${axis#*=}"
  done
}

# ranges_for CELL: RANGES, with the cell's values in the place of whatever it says of those inputs.
ranges_for() {
  local name pattern ranges=${RANGES:-}
  for name in $AXIS_NAMES; do
    pattern="(^|[[:space:],])$name=[^[:space:],(]*(\\(([^()]|\\([^()]*\\))*\\))?"
    [[ ! $ranges =~ $pattern ]] || ranges=${ranges/"${BASH_REMATCH[0]}"/ }
  done
  say "$ranges ${1//,/ }"
}

# check_cell CELL: refuses what that estimate would, before the run remembers the request.
check_cell() {
  local RUN_DIR=$RUN_DIR/axes/$1 TRIALS=$TRIALS TOLERANCE=${TOLERANCE:-} SHARDS=$SHARDS FIXED_TRIALS FIXED_SHARDS
  [[ -f $RUN_DIR/machine.txt ]] || return 0
  recall_method
  [[ -z ${TOLERANCE:-} ]] || SHARDS='' # the cell itself will warn of it
  check_counts
  settle_counts 1 >/dev/null
  require_same_facts "$(describe_split)"
}

record_axes() {
  local cell ESTIMATE_AXES=$AXES_VALUES AXES_METHOD=$METHOD AXES_TOLERANCE=${TOLERANCE:-} AXES_TRIALS=${TRIALS:-}
  [[ -z $(fact estimate_axes) || $(fact estimate_axes) == "$AXIS_NAMES" ]] ||
    die "$RUN_DIR has estimates along '$(fact estimate_axes)', not '$AXIS_NAMES': choose another RUN"
  for cell in "${CELLS[@]}"; do check_cell "$cell"; done
  start_run "estimate_axes: $AXIS_NAMES" 5
  keep_formula
  remember ESTIMATE_AXES AXES_{VALUES,METHOD,TOLERANCE,TRIALS}
  unlock_run
}

# on_cell CELL COMMAND...: gives it the words that run this same command for that cell, with every variable.
on_cell() {
  local name settings=()
  while IFS='|' read -r name _; do settings+=("$name=${!name:-}"); done < <(variables_for estimate)
  "${@:2}" env "${settings[@]}" "RANGES=$(ranges_for "$1")" AXES=none "ESTIMATE_PART=axes/$1" bash scripts/cmd/estimate.sh
}

# Each cell has programs of its own. Whatever fails here fails again in the cell's turn, and is told then.
build_cells_ahead() {
  local cell builders=() at_once=$(((OMP_NUM_THREADS + 1) / 2))
  for cell in "${CELLS[@]}"; do
    ((${#builders[@]} < at_once)) || wait "${builders[${#builders[@]} - at_once]}" || true
    ESTIMATE_BUILD_ONLY=1 on_cell "$cell" command &>/dev/null &
    builders+=($!)
  done
  wait "${builders[@]: -(${#builders[@]} < at_once ? ${#builders[@]} : at_once)}" || true
}

# A cell that fails has said why, and the rest go on.
estimate_along_axes() {
  local cell number=0 failed=0
  [[ ${SHARD:-none} == none ]] || die "SHARD needs one estimate, and AXES makes several"
  parse_given_counts
  check_method
  check_backends
  if is_on SUBMIT; then check_scheduler_settings; fi
  find_scenario
  plan_cells
  prepare_study
  coordinate --round=0 # it refuses a bad TOLERANCE
  if is_on SUBMIT && is_on DRY_RUN; then RUN=${RUN:-$(dated_name)} RUN_DIR=data/$RUN; else record_axes; fi

  if is_on SUBMIT; then
    submit_estimate
    SHARD=none SUBMIT=0
  fi
  [[ ${SHARD:-} == none ]] || ((OMP_NUM_THREADS <= 2)) || build_cells_ahead
  for cell in "${CELLS[@]}"; do
    say "---- $cell, $((++number)) of ${#CELLS[@]}"
    on_cell "$cell" run_stoppably estimate || failed=1
  done
  say "----"
  add_up "$failed" "${CELLS[@]/#/--cell=}"
}
