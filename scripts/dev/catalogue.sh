#!/usr/bin/env bash
# Writes what commands that have no compiler know of the C++: scenarios/catalogue.csv and
# scenarios/distributions.txt. Run it after changing a shipped scenario or adding a distribution.
source scripts/lib/start.sh
source scripts/lib/build.sh

# Each row ends in its header's checksum, which tells a reader whether it still applies.
print_catalogue() {
  local rows
  for SCENARIO in $(shipped_scenarios); do
    find_scenario
    for PROJECT1 in 0 1; do
      rows=$(compile_catalogue_row) || return
      sed "1s/\$/,checksum/; 2s/\$/,$(scenario_checksum)/" <<<"$rows"
    done
  done | awk '!seen[$0]++'
}

configure_default_build
prepare_scenario
write_file scenarios/distributions.txt "$HOST_DIR/describe" distributions
write_file scenarios/catalogue.csv print_catalogue
