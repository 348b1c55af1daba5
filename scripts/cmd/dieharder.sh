#!/usr/bin/env bash
# `make dieharder`: the whole battery on the RNG, in two orders at once. It takes an hour or so.
source scripts/lib/start.sh
source scripts/lib/build.sh

have dieharder || die "there is no dieharder here; as root, \`make setup dieharder\` installs it"
name_run
check_study
configure_host_build
prepare_scenario "$HOST_DIR/rng_dump"
create_run

# -Y 1 gives a weak result more samples until it passes or fails.
# shellcheck disable=SC2317 # write_file calls it
battery() { { "$HOST_DIR/rng_dump" "$1" || true; } | dieharder -a -g 200 -k 2 -Y 1; }

say "Running dieharder on one seed's trials, and on neighbouring seeds"
for order in trials seeds; do write_file "$RUN_DIR/dieharder-${order/trials/runs}.txt" battery "$order" & done
wait

status=0
for order in trials seeds; do
  result=$RUN_DIR/dieharder-${order/trials/runs}.txt
  grep -q 'dab_monobit2' "$result" || die "dieharder did not finish on '$order'"
  say "$result: $(grep -c FAILED "$result") failed; $(grep -c WEAK "$result") weak results were given more samples"
  if grep -q FAILED "$result"; then status=1; fi
done
exit "$status"
