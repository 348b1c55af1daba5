#!/usr/bin/env bash
# `make help`: the commands, then the table of variables.
source scripts/lib/start.sh

cat scripts/cmd/help.txt
awk -F ' *[|] *' '
  /^#/ { next }
  NF < 2 { print; next }
  { gsub(/[()]/, "", $3); printf "  %-11s %s%s\n", $1, $6, ($3 == "" ? "" : " [" $3 "]") }' scripts/lib/variables.txt
