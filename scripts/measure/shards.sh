# Where a run keeps its estimates' plans, and how far they are. Needs settings.sh, and no compiler.
# src/estimate/shard.h has the form of a shard's file.

# Plain's facts and files keep the names that they had when it was the only method.
plan_key() { if [[ $1 == plain ]]; then say estimate; else say "$1"; fi; }
shard_prefix() { if [[ $1 == plain ]]; then say "$RUN_DIR/shards/"; else say "$RUN_DIR/shards/$1-"; fi; }

# read_shard PATH: sets END and REACHED, or fails if there is no whole first line.
read_shard() { [[ -f $1.txt ]] && read -r _ END REACHED _ <"$1.txt" && [[ $REACHED ]]; }

# print_shard_status METHOD
print_shard_status() {
  local shards shard prefix label='' finished=0 missing='' failed=''
  shards=$(fact "$(plan_key "$1")_shards") prefix=$(shard_prefix "$1")
  [[ $shards =~ ^[1-9][0-9]{0,4}$ ]] || return 0
  for ((shard = 1; shard <= shards; shard++)); do
    if read_shard "$prefix$shard" && [[ $REACHED == "$END" ]]; then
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
  local method tolerance
  for method in $KNOWN_METHODS; do
    print_shard_status "$method"
    tolerance=$(saved_setting "${method^^}_TOLERANCE")
    [[ $tolerance ]] || continue
    read_shard "$(shard_prefix "$method")open" || REACHED=$(fact "$(plan_key "$method")_trials")
    say "Trials counted for TOLERANCE=$tolerance (METHOD=$method): ${REACHED:-0}"
  done
}
