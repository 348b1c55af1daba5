# The cells.csv of run B (side=B), then that of run A (side=A): prints B / A for each cell that they
# share. In $TABLE_DIR it leaves points.csv for pivot.awk, and the list of graphs.

BEGIN {
  points = ENVIRON["TABLE_DIR"] "/points.csv"
  graph_list = ENVIRON["TABLE_DIR"] "/curves/graphs.txt"
  print "table,corner,row,heading,rate,marked" > points
}

# Two runs may name the same knobs in another order.
function sorted_words(text,    words, count, w, at, word, sorted) {
  count = split(text, words, " ")
  for (w = 2; w <= count; w++) {
    word = words[w]
    for (at = w; at > 1 && words[at - 1] > word; at--) words[at] = words[at - 1]
    words[at] = word
  }
  for (w = 1; w <= count; w++) sorted = sorted " " words[w]
  return sorted
}

# A run has one program on a processor, so two are compared whatever their files are called.
function cell_of_row() {
  return get("backend") SUBSEP (get("source") == "program" ? "" : get("kernel")) SUBSEP \
    sorted_words(get("setting")) SUBSEP get("size") SUBSEP get("numtrials")
}

function remember(cell,    name) {
  for (name in column) of[side, cell, name] = get(name)
}

function A(name) { return of["A", cell, name] }
function B(name) { return of["B", cell, name] }

function is_foreign(side) { return of[side, cell, "origin"] == "imported" || of[side, cell, "timer"] == "printed" }

# The course's program times its first launch, so that is the rate of ours to set against it.
function course_rate(side) {
  return of[side, cell, is_foreign(side) ? "megatrials_per_second" : "first_launch_megatrials_per_second"] + 0
}

# Empty where the difference is real.
function remark(a, b) {
  if (A("marked") != "") return "not compared: A is marked " A("marked")
  if (B("marked") != "") return "not compared: B is marked " B("marked")
  if (is_foreign("A") != is_foreign("B") && A("backend") == "cuda" && course_rate("A") && course_rate("B"))
    return sprintf("%.3g by first launch", course_rate("B") / course_rate("A"))
  if (A("spread") == "" || B("spread") == "") return "noise unknown"
  return within_noise(a, A("spread"), b, B("spread")) ? "within the noise" : ""
}

function print_cell(a, b,    kernel) {
  if (!shared++) {
    print "MegaTrials/s of A = " first " and B = " second
    printf "%-15s %-15s %8s %12s %12s %8s\n", "kernel", "size", "trials", "A", "B", "B / A"
  }
  kernel = A("backend") " " (A("kernel") == B("kernel") ? "" : B("kernel") " / ") kernel_label()
  printf "%-15s %-15s %8s %12.2f %12.2f %8s  %s\n", kernel, size_name(A("backend")) " " A("size"),
    short_count(A("numtrials")), a, b, (a > 0 ? sprintf("%.3f", b / a) : "-"), remark(a, b)
}

# A graph shows one setting of a kernel: that with A's best shared cell.
function offer_for_graph(kernel, worth) {
  if (kernel in graph_worth && worth <= graph_worth[kernel]) return
  graph_worth[kernel] = worth
  graph_setting[kernel] = A("setting")
  graph_heading[kernel] = A("backend") " " kernel_label()
}

function print_point(kernel, side) {
  print "curves/" kernel, "numtrials", A("numtrials"), size_name(A("backend")) " " A("size") " in " side,
    of[side, cell, "megatrials_per_second"], of[side, cell, "marked"] > points
}

{
  cell = cell_of_row()
  remember(cell)
}

side == "A" && ("B", cell, "size") in of {
  print_cell(A("megatrials_per_second") + 0, B("megatrials_per_second") + 0)
  shared_cell[shared] = cell
  offer_for_graph(kernel_id(), merit(A("megatrials_per_second"), A("marked")))
}

END {
  for (kernel in graph_heading) print kernel " compare " graph_heading[kernel] > graph_list
  for (s = 1; s <= shared; s++) {
    cell = shared_cell[s]
    kernel = A("backend") "-" A("kernel")
    if (A("setting") != graph_setting[kernel]) continue
    print_point(kernel, "A")
    print_point(kernel, "B")
  }
  exit !shared
}
