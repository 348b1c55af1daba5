# shellcheck disable=SC2016 # quoted code is meant for another shell
load helpers

setup() {
  copy_project
  mkdir run
}

LOCKING='source scripts/lib/start.sh; source scripts/lib/lock.sh; RUN_DIR=run; lock_run .lock 1'

excludes_until_killed() {
  TMPDIR=$BATS_TEST_TMPDIR bash -c "$LOCKING; : >held; exec sleep 600" 3>&- &
  local holder=$!
  eventually test -e held
  run bash -c "$LOCKING"
  kill -9 "$holder"
  says "another command is writing"
  eventually bash -c "$LOCKING"
}

@test "a run's lock keeps others out, and goes with its holder" {
  excludes_until_killed
}

@test "so it does on a disk without flock" {
  stand_in flock <<<'echo "flock: 9: Function not implemented" >&2; exit 71'
  excludes_until_killed
}

@test "a lock that a dead node left there is taken over" {
  without flock
  mkdir run/.lock.held
  refuses "another command is writing" bash -c "$LOCKING"
  touch -d '3 minutes ago' run/.lock.held
  succeeds bash -c "$LOCKING"
}
