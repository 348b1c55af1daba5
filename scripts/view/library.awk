# What the awk programs share: our CSV files by column name, a run's facts, and names for people.
# Counts stay strings wherever they are keys, because some awks round large numbers there.

BEGIN { FS = OFS = "," }

FNR == 1 {
  split("", column)
  for (column_count = 0; column_count < NF; ) { column_count++; column[$column_count] = column_count }
  next
}

# This row's cell in that column. A column that the file lacks is empty.
function get(name) { return name in column ? $column[name] "" : "" }

function read_facts(path, facts,    line, end) {
  while ((getline line < path) > 0)
    if (end = index(line, ": ")) facts[substr(line, 1, end - 1)] = substr(line, end + 2)
  close(path)
}

# 4194304 is 4M.
function short_count(count,    unit) {
  count += 0
  for (unit = 0; unit < 4 && count >= 1024 && count % 1024 == 0; unit++) count /= 1024
  return sprintf("%.0f", count) (unit ? substr("KMGT", unit, 1) : "")
}

# Orders timings. A marked one comes below every sound one, however fast it claims to be.
function merit(rate, marked) { return marked == "" ? rate + 0 : -1 / (1 + rate) }

# Whether two rates are too near to tell apart. No timer repeats to better than 1%.
function within_noise(rate, spread, other_rate, other_spread,    noise) {
  noise = 1 + (spread + other_spread > 0.01 ? spread + other_spread : 0.01)
  return rate + 0 <= other_rate * noise && other_rate + 0 <= rate * noise
}

function size_name(backend) { return backend == "cuda" ? "blocksize" : "threads" }
function processor(backend) { return backend == "cuda" ? "GPU" : "CPU" }

# The rest are about the current row of cells.csv.

function kernel_id() { return get("backend") "-" get("kernel") }

function timer_label() { return get("timer") == "printed" ? " (as printed)" : "" }
function kernel_label() { return get("kernel") (get("setting") == "" ? "" : " " get("setting")) timer_label() }

# The user's own kernels, and the first on each processor, are shown in full. Ask it of every row.
function is_featured() {
  if (!(get("backend") in first_kernel)) first_kernel[get("backend")] = get("kernel")
  return get("source") != "built-in" || first_kernel[get("backend")] == get("kernel")
}
