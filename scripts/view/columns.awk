# Finds the columns of a CSV file of ours by name: $column["kernel"].

function field(line, name,    cells) {
  split(line, cells, ",")
  return cells[column[name]]
}

BEGIN { FS = OFS = "," }
!planned && FNR == 1 { header = $0; for (i = 1; i <= NF; i++) column[$i] = i }
