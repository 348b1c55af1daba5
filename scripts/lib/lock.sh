# A run's lock. It lasts as long as descriptor 9 is open, so that even kill -9 leaves none behind.
# Close that descriptor for a program that may outlive the script.

RENEW_SECONDS=10
STALE_MINUTES=2

# Renews a folder lock until every writer has closed the pipe on stdin, then removes it.
keep_folder_lock() {
  trap '' HUP INT TERM USR1
  until read -r -t "$RENEW_SECONDS" || (($? <= 128)); do touch -c "$1"; done
  rmdir "$1"
}

# For a disk without flock, such as Lustre's noflock: mkdir is atomic on all of them. A folder that
# nobody renews was left by a node that went down.
take_folder_lock() {
  find "$1" -maxdepth 0 -mmin "+$STALE_MINUTES" -delete 2>/dev/null || true
  mkdir "$1" 2>/dev/null || { sleep 1 && mkdir "$1" 2>/dev/null; } || return 1
  # The keeper is a grandchild, so that `wait` does not wait for it.
  exec 9> >(keep_folder_lock "$1" <&0 &>/dev/null &)
}

# lock_run FILE SECONDS_TO_WAIT
lock_run() {
  local status deadline=$((SECONDS + $2))
  : >>"$RUN_DIR/$1" || cannot_write "$RUN_DIR"
  exec 9>>"$RUN_DIR/$1"
  while :; do
    status=0
    flock -w 1 9 2>/dev/null || status=$?
    # flock answers 1 if another process has the lock, and more if there are no locks to be had.
    if ((status == 0)) || { ((status > 1)) && take_folder_lock "$RUN_DIR/$1.held"; }; then return; fi
    ((SECONDS < deadline)) || die "another command is writing to $RUN_DIR; wait, or choose another RUN"
  done
}

unlock_run() { exec 9>&-; }
