# model.csv for the map of limits (chart=map), or for predicted against measured (chart=scatter).

# The place of a value among the different ones in its column, from 1.
function rank(values, value,    other, place) {
  for (other in values) place += other + 0 <= value + 0
  return place
}

BEGIN { code["launch"] = 1; code["dispatch"] = 2; code["occupancy"] = 3; code["memory"] = 4 }

NR > 1 {
  line[NR] = $0
  sizes[$1] = counts[$2] = 1
}

END {
  for (n = 2; n <= NR; n++) {
    split(line[n], cell, ",")
    if (chart == "scatter") print cell[5] * 1e6, cell[4] * 1e6, code[cell[3]]
    else printf "%d %d %d %s %s %s \"%s\"\n", rank(counts, cell[2]), rank(sizes, cell[1]), code[cell[3]],
      short_count(cell[2]), cell[1], cell[3], (abs(cell[6]) < 0.005 ? "0%" : sprintf("%+.0f%%", 100 * cell[6]))
  }
}
