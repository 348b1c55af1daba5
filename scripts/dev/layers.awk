# Reads the files of src/, and fails if one includes a file from a layer above its own.

BEGIN {
  # gpu holds only the path that users' kernels include.
  for (i = split("util stats scenario sampling timing program sweep analysis check tools gpu", layers, " "); i > 0; i--) rank[layers[i]] = i
}

function layer_of(path,    parts) {
  while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
  return split(path, parts, "/") > 2 && parts[1] == "src" ? parts[2] : ""
}

function complain(what) {
  print FILENAME ":" FNR ": " what
  failed = 1
}

FNR == 1 && !(layer_of(FILENAME) in rank) { complain("scripts/dev/layers.awk lists no such layer") }

/^#include "/ {
  folder = FILENAME
  sub(/[^\/]*$/, "", folder)
  split($0, quoted, "\"")
  included = layer_of(folder quoted[2])
  if (included in rank && rank[included] > rank[layer_of(FILENAME)]) complain(layer_of(FILENAME) " may not include from " included)
}

END { exit failed }
