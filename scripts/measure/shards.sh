# An estimate's shards. Each has a file, data/<run>/shards/N.txt: FIRST END REACHED HITS PROCESSOR.
# It holds the hits from trial FIRST up to REACHED, and the shard is done when REACHED is END.

# shard_bounds N: sets FIRST and END. Shards are numbered from 1, and differ in size by one at most.
shard_bounds() {
  local size=$((TRIALS / SHARDS)) larger=$((TRIALS % SHARDS)) before=$(($1 - 1))
  FIRST=$((before * size + (before < larger ? before : larger)))
  END=$((FIRST + size + (before < larger)))
}

# load_shard N: sets FIRST, END, REACHED and HITS. A damaged file counts as none.
load_shard() {
  local line='' count='(0|[1-9][0-9]{0,18})'
  shard_bounds "$1"
  REACHED=$FIRST HITS=0
  [[ -f $RUN_DIR/shards/$1.txt ]] && IFS= read -r line <"$RUN_DIR/shards/$1.txt" || return 0
  [[ $line =~ ^$FIRST\ $END\ $count\ $count\ .+$ ]] || return 0
  local reached=${BASH_REMATCH[1]} hits=${BASH_REMATCH[2]}
  ((FIRST <= reached && reached <= END && 0 <= hits && hits <= reached - FIRST)) || return 0
  REACHED=$reached HITS=$hits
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

# keep_counts N PROCESSOR: reads a program's slices. A shard is saved as done only once it is checked.
keep_counts() {
  local word trials hits next_save=$((SECONDS + 2))
  while read -r word trials hits; do
    if [[ $word == counted ]]; then
      REACHED=$((REACHED + trials)) HITS=$((HITS + hits))
      say "$trials"
      ((REACHED < END && SECONDS >= next_save)) || continue
    fi
    save_shard "$1" "$2"
    next_save=$((SECONDS + 2))
  done
}

# count_shard N PROCESSOR COMMAND...: counts what is left of a shard, unless another worker has it.
# Prints the size of each slice as it is done.
count_shard() {
  {
    flock -n 8 || return 0
    load_shard "$1"
    ((REACHED < END)) || return 0
    "${@:3}" --seed "$SEED" --count "$REACHED:$END" 8>&- | keep_counts "$1" "$2"
  } 8>>"$RUN_DIR/shards/.$1.lock"
}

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
  write_file "$RUN_DIR/estimate.csv" run_awk "facts statistics estimate" \
    "trials=$TRIALS" "hits=$total" "shards=$SHARDS" /dev/null || exit
  run_awk "facts statistics estimate" "trials=$TRIALS" "hits=$total" in_words=1 /dev/null
  say "Result: $RUN_DIR/estimate.csv"
}
