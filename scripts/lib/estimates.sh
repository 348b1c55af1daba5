# How far a run's estimates and outcomes have come, read with no compiler.
# src/analysis/estimate/plan.h has the form of a shard's file.

# For the report, which must not need the header.
keep_formula() { write_to_run formula.txt awk -f scripts/lib/formula.awk "$HOST_DIR/scenario.h"; }

# Plain's facts and files keep the names that they had when it was the only method.
plan_key() { if [[ $1 == plain ]]; then say estimate; else say "$1"; fi; }
shard_prefix() { if [[ $1 == plain ]]; then say "$RUN_DIR/shards/"; else say "$RUN_DIR/shards/$1-"; fi; }

# shard_reach PATH: prints "END REACHED", or fails if there is no whole first line.
shard_reach() {
  local end reached
  [[ -f $1.txt ]] && read -r _ end reached _ <"$1.txt" && [[ $reached ]] && say "$end $reached"
}

# Prints "METHOD TRIALS" if the run's latest `make outcomes` was stopped.
unfinished_outcomes() {
  local path latest=''
  for path in "$RUN_DIR"/unfinished-outcomes-*.txt; do [[ ! $path -nt $latest ]] || latest=$path; done
  [[ ! $latest =~ -outcomes-([a-z_]+)-([0-9]+)\.txt$ ]] || say "${BASH_REMATCH[1]} ${BASH_REMATCH[2]}"
}

# print_shard_status METHOD
print_shard_status() {
  local shards shard reach prefix label='' finished=0 missing='' failed=''
  shards=$(fact "$(plan_key "$1")_shards") prefix=$(shard_prefix "$1")
  [[ $shards =~ ^[1-9][0-9]{0,4}$ ]] || return 0
  for ((shard = 1; shard <= shards; shard++)); do
    if reach=$(shard_reach "$prefix$shard") && [[ ${reach% *} == "${reach#* }" ]]; then
      finished=$((finished + 1))
    elif [[ -f $prefix$shard.failed ]]; then
      failed+=" $shard"
    else
      missing+=" $shard"
    fi
  done
  [[ $1 == plain ]] || label=" (METHOD=$1)"
  say "Shards done: $finished of $shards$label${missing:+; missing:$missing}${failed:+; failed their check:$failed}"
}

print_estimate_status() {
  local method tolerance reach trials
  for method in $(known_methods); do
    print_shard_status "$method"
    tolerance=$(saved_setting "${method^^}_TOLERANCE")
    [[ $tolerance ]] || continue
    reach=$(shard_reach "$(shard_prefix "$method")open") || reach=$(fact "$(plan_key "$method")_trials")
    trials=${reach#* }
    say "Trials counted for TOLERANCE=$tolerance (METHOD=$method): ${trials:-0}"
  done
  [[ -z $(saved_setting ESTIMATE_AXES) ]] ||
    say "Estimates made for AXES=\"$(saved_setting ESTIMATE_AXES)\":" \
      "$(compgen -G "$RUN_DIR/axes/*/estimate-$(saved_setting AXES_METHOD).txt" | wc -l)"
  read -r method trials < <(unfinished_outcomes) || return 0
  say "Outcomes of $trials trials (METHOD=$method): unfinished; \`make outcomes RUN=$RUN\` goes on"
}
