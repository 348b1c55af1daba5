# Locks that last as long as a file descriptor is open, so that even kill -9 leaves none behind.
# A run's lock is descriptor 9 and a shard's is 8: close them for a program that may outlive you.

RENEW_SECONDS=10
STALE_MINUTES=2

# Renews a folder lock until every writer has closed the pipe on stdin, then removes it.
keep_folder_lock() {
  trap '' HUP INT TERM USR1
  until read -r -t "$RENEW_SECONDS" || (($? <= 128)); do touch -c "$1"; done
  rmdir "$1"
}

# take_folder_lock DESCRIPTOR FOLDER: for a disk without flock, such as Lustre's noflock. mkdir is
# atomic on all of them. A folder that nobody renews was left by a node that went down.
take_folder_lock() {
  find "$2" -maxdepth 0 -mmin "+$STALE_MINUTES" -delete 2>/dev/null || true
  mkdir "$2" 2>/dev/null || return 1
  # The keeper is a grandchild, so that `wait` does not wait for it.
  eval "exec $1> >(exec >/dev/null 2>&1 8>&- 9>&-; keep_folder_lock \"\$2\" <&0 &)"
}

# take_lock DESCRIPTOR FILE: fails at once if another process holds it.
take_lock() {
  local status=0
  : >>"$2" || die "cannot write to ${2%/*}"
  eval "exec $1>>\"\$2\""
  flock -n "$1" 2>/dev/null || status=$?
  ((status > 1)) || return "$status"
  take_folder_lock "$1" "$2.held"
}

lock_run() {
  local attempt
  for ((attempt = 0; attempt < 5; attempt++)); do
    if take_lock 9 "$RUN_DIR/.lock"; then return; fi
    sleep 0.2
  done
  die "another command is writing to $RUN_DIR; wait, or choose another RUN"
}

unlock_run() { exec 9>&-; }

# try_lock FILE: holds it until unlock, the next try_lock or the end of this (sub)shell.
try_lock() { take_lock 8 "$1"; }

unlock() { exec 8>&-; }
