#!/usr/bin/env bash
# `make dieharder`: the whole battery on the stream, in two orders at once. It takes an hour or so.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/measure/build.sh
source scripts/common/run.sh

have dieharder || die "there is no dieharder here; as root, \`make setup dieharder\` installs it"
name_run
check_study
prepare_host_build
build "$HOST_DIR/stream_dump" || die "the build failed"
create_run

# -Y 1 gives a weak result more samples until it passes or fails.
# shellcheck disable=SC2317 # write_file calls it
battery() { { "$HOST_DIR/stream_dump" "$1" || true; } | dieharder -a -g 200 -k 2 -Y 1; }

say "Running dieharder on one seed's runs, and on neighbouring seeds"
for order in runs seeds; do write_file "$RUN_DIR/dieharder-$order.txt" battery "$order" & done
wait

status=0
for order in runs seeds; do
  result=$RUN_DIR/dieharder-$order.txt
  grep -q 'dab_monobit2' "$result" || die "dieharder did not finish on '$order'"
  say "$result: $(grep -c FAILED "$result") failed; $(grep -c WEAK "$result") weak results were given more samples"
  if grep -q FAILED "$result"; then status=1; fi
done
exit "$status"
