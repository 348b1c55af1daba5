# Reads "name|default|kept|mistaken" lines, and prints the name that the environment's TYPED_NAME
# probably stands for: one that it is listed as mistaken for, or else the nearest, if that is near.

function min(a, b) { return a < b ? a : b }

# The fewest letters to add, drop, change or swap with a neighbour (Damerau and Levenshtein).
function distance(a, b,    i, j, edits) {
  for (i = 0; i <= length(a); i++) {
    for (j = 0; j <= length(b); j++) {
      if (i == 0 || j == 0) {
        edits[i, j] = i + j
        continue
      }
      edits[i, j] = min(edits[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1)), 1 + min(edits[i - 1, j], edits[i, j - 1]))
      if (i > 1 && j > 1 && substr(a, i - 1, 2) == substr(b, j, 1) substr(b, j - 1, 1))
        edits[i, j] = min(edits[i, j], edits[i - 2, j - 2] + 1)
    }
  }
  return edits[length(a), length(b)]
}

BEGIN { typed = toupper(ENVIRON["TYPED_NAME"]) }

{
  away = index(" " $4 " ", " " typed " ") ? 0 : distance(typed, $1)
  allowed = length($1) > 6 ? 2 : 1
  if (away <= allowed && (nearest == "" || away < least)) {
    nearest = $1
    least = away
  }
}

END { print nearest }
