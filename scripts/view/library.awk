# What the awk programs share: our CSV files by column name, the run's list of columns, and names for
# people. Counts stay strings wherever they are keys, because some awks round large numbers there.

BEGIN {
  FS = OFS = ","
  VIEW_DIR = ENVIRON["VIEW_DIR"]
  read_facts(VIEW_DIR "/machine.txt", fact)
  read_columns(VIEW_DIR "/columns.csv")
  HEADLINE = named["measure", 1]
  SERIES = named["series", count_of["series"]] # `kernel` or `program`
}

FNR == 1 {
  header_line = $0
  split("", column)
  for (column_count = 0; column_count < NF; ) { column_count++; column[$column_count] = column_count }
  next
}

# This row's field in that column. A column that the file lacks is empty.
function get(name) { return name in column ? $column[name] "" : "" }

function read_facts(path, facts,    line, end) {
  while ((getline line < path) > 0)
    if (end = index(line, ": ")) facts[substr(line, 1, end - 1)] = substr(line, end + 2)
  close(path)
}

# about[name, field] is that column's row of columns.csv. named[role, n] is the nth of count_of[role].
function read_columns(path,    line, fields, values, count, i) {
  getline line < path
  split(line, fields, ",")
  while ((getline line < path) > 0) {
    gsub(/"/, "", line)
    count = split(line, values, ",")
    for (i = 1; i <= count; i++) about[values[1], fields[i]] = values[i]
    named[values[2], ++count_of[values[2]]] = values[1]
  }
  close(path)
}

# ---- The current row of results.csv or cells.csv

function series_of_row(separator,    i, text) {
  for (i = 1; i <= count_of["series"]; i++) text = text (i > 1 ? separator : "") get(named["series", i])
  return text
}

function series_id() { return series_of_row("-") }

# The name of its first axis, which goes down a table, or of its second, which goes across. It may have no second.
function axis_of_row(place,    i, name) {
  for (i = 1; i <= count_of["axis"]; i++) {
    name = named["axis", i]
    if ((about[name, "backend"] == "" || about[name, "backend"] == get("backend")) && --place == 0) return name
  }
}

# " NAME=VALUE" for each column of that role that it fills, but the one left out.
function assignments(role, left_out,    i, name, words) {
  for (i = 1; i <= count_of[role]; i++)
    if ((name = named[role, i]) != left_out && get(name) != "") words = words " " name "=" get(name)
  return words
}

# Its knobs, as "UNROLL=2 LAYOUT=rows".
function setting_of_row() { return substr(assignments("knob", ""), 2) }

# Its axes and knobs but that one, as "SIZE=4096 UNROLL=2".
function setting_beside(axis) { return substr(assignments("axis", axis) assignments("knob", axis), 2) }

# A user may call an axis or a measure `check` or `status` too.
function is_unsound(status) {
  return about[status, "role"] == "status" && get(status) != "" && !index(" " about[status, "sound"] " ", " " get(status) " ")
}

# Why it cannot be trusted, if it cannot. A later status counts for more.
function mark_of_row(    i) {
  for (i = count_of["status"]; i > 0; i--) if (is_unsound(named["status", i])) return get(named["status", i])
  return ""
}

# ---- The current row of cells.csv

function timer_label() { return get("timer") == "printed" ? " (as printed)" : "" }
function name_of_series() { return SERIES in fact ? fact[SERIES] : get(SERIES) } # the fact has the file's whole name
function kernel_label() { return name_of_series() (get("setting") == "" ? "" : " " shown_setting(get("setting"))) timer_label() }
function merit_of_row(measure) { return merit(measure, get(measure), get("marked")) }

# The user's own kernels, and the first on each processor, are shown in full. Ask it of every row.
function is_featured() {
  if (!(get("backend") in first_kernel)) first_kernel[get("backend")] = get("kernel")
  return get("source") != "built-in" || first_kernel[get("backend")] == get("kernel")
}

# ---- Values

# Orders a measure's values, the best last. A marked one comes below every sound one, however good,
# and a missing one below that.
function merit(measure, value, marked) {
  if (value == "") return -4e300
  value = about[measure, "better"] == "min" ? -value : value + 0
  return marked == "" ? value : 1e300 * (value / (1 + abs(value)) - 2)
}

function is_number(text) { return text ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ }

# A measure that may have any size and either sign is shown with four figures.
function has_figures(measure) { return about[measure, "notation"] == "figures" }

function abs(value) { return value + 0 < 0 ? -value : value + 0 }

# No timer repeats to better than 1%.
function noise_of(spread, other_spread) { return spread + other_spread > 0.01 ? spread + other_spread : 0.01 }

# Whether two values are too near to tell apart.
function within_noise(value, spread, other_value, other_spread) {
  return abs(value - other_value) <= noise_of(spread, other_spread) * (abs(value) < abs(other_value) ? abs(value) : abs(other_value))
}

# In an axis's short notation, 4194304 is 4M.
function shown(axis, count,    unit) {
  if (about[axis, "notation"] != "short") return count
  for (unit = 0; unit < 4 && count + 0 >= 1024 && count % 1024 == 0; unit++) count /= 1024
  return sprintf("%.0f", count) (unit ? substr("KMGT", unit, 1) : "")
}

# The same for each value of "SIZE=4194304 UNROLL=2".
function shown_setting(setting,    words, count, w, pair, text) {
  count = split(setting, words, " ")
  for (w = 1; w <= count; w++) if (split(words[w], pair, "=")) text = text " " pair[1] "=" shown(pair[1], pair[2])
  return substr(text, 2)
}

function unit_of(name) { return about[name, "unit"] == "" ? (about[name, "role"] == "measure" ? label_of(name) : name) : about[name, "unit"] }
function label_of(name) { return about[name, "label"] == "" ? name : about[name, "label"] }

# A program's own label may hold its unit, as "Time (ms)" does.
function title_of(name,    unit) {
  unit = about[name, "unit"]
  if (unit == "" || index(label_of(name), "(" unit ")") || index(" " label_of(name) " ", " " unit " ")) return label_of(name)
  return label_of(name) " (" unit ")"
}

function processor(backend) { return backend == "cuda" ? "GPU" : "CPU" }
function backend_title(backend) { return backend == "cuda" ? "CUDA " : backend == "openmp" ? "OpenMP " : "" }

# ---- Tables and graphs, as points for pivot.awk

function points_header() { return "table,corner,row,heading,value,marked,merit" }

function point(table, corner, row, heading, measure, value, marked) {
  return table "," corner "," row "," heading "," value "," marked "," sprintf("%.17g", merit(measure, value, marked))
}

# A graph of `measure` against the column `x`. Its curves are the values of the column `key`, if any.
function list_graph(graph, script, heading, x, key, measure,    labels) {
  if (is_listed[graph]++) return
  print graph " " script " " heading >> (VIEW_DIR "/curves/graphs.txt")
  labels = VIEW_DIR "/curves/labels.txt"
  print graph " x: " title_of(x) "\n" graph " x notation: " about[x, "notation"] >> labels
  print graph " key: " label_of(key) "\n" graph " key notation: " about[key, "notation"] >> labels
  print graph " y: " title_of(measure) "\n" graph " backend: " get("backend") >> labels
}
