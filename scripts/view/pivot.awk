# The one pivot: turns points into rectangles, a CSV file for each table, under $VIEW_DIR.
#
# A point is `table,corner,row,heading,value,marked,merit`; a space in the corner or the row divides it into
# columns. Where points meet the best stands, which gives "at its best block size". A marked value
# ends in *.

# Numbers rise along an axis. Words stay in the order they came.
function add_to_axis(axis, key,    at) {
  if (is_on_axis[axis, key]++) return
  for (at = ++axis_length[axis]; at > 1 && is_number(key) && is_number(key_at[axis, at - 1]); at--) {
    if (key_at[axis, at - 1] + 0 <= key + 0) break
    key_at[axis, at] = key_at[axis, at - 1]
  }
  key_at[axis, at] = key
}

function as_columns(words) {
  gsub(/ /, ",", words)
  return words
}

function write_table(table,    path, r, h, row, place) {
  path = VIEW_DIR "/" table ".csv"
  printf "%s", as_columns(corner[table]) > path
  for (h = 1; h <= axis_length[table ":headings"]; h++) printf ",%s", key_at[table ":headings", h] > path
  for (r = 1; r <= axis_length[table ":rows"]; r++) {
    row = key_at[table ":rows", r]
    printf "\n%s", as_columns(row) > path
    for (h = 1; h <= axis_length[table ":headings"]; h++) {
      place = table SUBSEP row SUBSEP key_at[table ":headings", h]
      printf ",%s", (place in text ? text[place] : "") > path
    }
  }
  print "" > path
  close(path)
}

{
  table = get("table")
  corner[table] = get("corner")
  add_to_axis(table ":rows", get("row"))
  add_to_axis(table ":headings", get("heading"))
  place = table SUBSEP get("row") SUBSEP get("heading")
  if (place in text && get("merit") + 0 <= worth[place]) next
  worth[place] = get("merit") + 0
  text[place] = get("value") (get("marked") == "" ? "" : "*")
}

END { for (table in corner) write_table(table) }
