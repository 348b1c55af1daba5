# An estimate's shards. Each has a file, data/<run>/shards/N.txt: FIRST END REACHED HITS PROCESSOR.
# It holds the hits from trial FIRST up to REACHED, and the shard is done when REACHED is END.

# shard_bounds N: sets FIRST and END. Shards are numbered from 1, and differ in size by one at most.
shard_bounds() {
  local size=$((TRIALS / SHARDS)) larger=$((TRIALS % SHARDS)) before=$(($1 - 1))
  FIRST=$((before * size + (before < larger ? before : larger)))
  END=$((FIRST + size + (before < larger)))
}

# load_shard N: sets FIRST, END, REACHED, HITS and PROCESSOR. A damaged file counts as none.
load_shard() {
  local line='' count='(0|[1-9][0-9]{0,18})'
  shard_bounds "$1"
  REACHED=$FIRST HITS=0 PROCESSOR=''
  [[ -f $RUN_DIR/shards/$1.txt ]] && IFS= read -r line <"$RUN_DIR/shards/$1.txt" || return 0
  [[ $line =~ ^$FIRST\ $END\ $count\ $count\ (.+)$ ]] || return 0
  local reached=${BASH_REMATCH[1]} hits=${BASH_REMATCH[2]}
  ((FIRST <= reached && reached <= END && 0 <= hits && hits <= reached - FIRST)) || return 0
  REACHED=$reached HITS=$hits PROCESSOR=${BASH_REMATCH[3]}
}

missing_shards() {
  local shard
  for ((shard = 1; shard <= SHARDS; shard++)); do
    load_shard "$shard"
    ((REACHED == END)) || say "$shard"
  done
}

save_shard() {
  write_file "$RUN_DIR/shards/$1.txt" say "$FIRST $END $REACHED $HITS $2" || die "cannot write to $RUN_DIR/shards"
}

# count_shard N PROCESSOR COMMAND...: counts what is left of a shard, unless another worker has it.
# Prints the size of each slice as it is done.
count_shard() (
  local shard=$1 processor=$2 word trials hits next_save=$((SECONDS + 2))
  shift 2
  exec 8>>"$RUN_DIR/shards/.$shard.lock"
  flock -n 8 || exit 0
  load_shard "$shard"
  ((REACHED < END)) || exit 0

  "$@" --seed "$SEED" --count "$REACHED:$END" 8>&- | while read -r word trials hits; do
    if [[ $word == checked ]]; then
      save_shard "$shard" "$processor"
      continue
    fi
    REACHED=$((REACHED + trials)) HITS=$((HITS + hits))
    say "$trials"
    if ((REACHED < END && SECONDS >= next_save)); then
      save_shard "$shard" "$processor"
      next_save=$((SECONDS + 2))
    fi
  done
)

# Adds up in bash, whose integers are exact to 2^63; awk's are not.
sum_shards() {
  local shard missing total=0
  missing=$(missing_shards | paste -sd ' ' -)
  [[ -z $missing ]] ||
    die "no total, for these of the $SHARDS shards are missing or unfinished: $missing." \
      "\`make estimate RUN=$RUN\` counts only what is missing."
  for ((shard = 1; shard <= SHARDS; shard++)); do
    load_shard "$shard"
    total=$((total + HITS))
  done
  RUN_DIR=$RUN_DIR write_file "$RUN_DIR/estimate.csv" run_awk "facts statistics estimate" \
    "trials=$TRIALS" "hits=$total" "shards=$SHARDS" /dev/null || exit
  RUN_DIR=$RUN_DIR run_awk "facts statistics estimate" "trials=$TRIALS" "hits=$total" in_words=1 /dev/null
  say "Result: $RUN_DIR/estimate.csv"
}
