#!/usr/bin/env bash
# `make help-all`: the commands, then the table of variables.
source scripts/lib/start.sh

cat scripts/cmd/help-all.txt
awk -F ' *[|] *' '
  /^#/ { next }
  NF < 2 { print; next }
  { gsub(/[()]/, "", $3); printf "  %-11s %s%s\n", $1, $6, ($3 == "" ? "" : " [" $3 "]") }' scripts/lib/variables.txt
