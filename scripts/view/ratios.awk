# The cells.csv of run B (side=B), then that of run A (side=A): prints B / A for each cell that they
# share, in a table for each measure. It leaves the headline's points in points.csv. With `gate`, a
# share, it lists each cell: in slower.txt if B is worse by more than that, in noisy.txt if their noise
# could explain it, and otherwise in marked.txt or passed.txt.

BEGIN {
  points = VIEW_DIR "/points.csv"
  print points_header() > points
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
    sorted_words(get("setting") " " get("down") "=" get(get("down")) " " get("across") "=" get(get("across")))
}

function backend_label() { return get("backend") == "" ? "" : get("backend") " " }

function remember(cell,    name) {
  for (name in column) if (get(name) != "") of[side, cell, name] = get(name)
}

function A(name) { return of["A", cell, name] }
function B(name) { return of["B", cell, name] }

function place_in(side,    down, across) {
  down = of[side, cell, "down"]
  across = of[side, cell, "across"]
  return down "=" of[side, cell, down] (across == "" ? "" : " " across "=" of[side, cell, across])
}

function is_foreign(side) { return of[side, cell, "origin"] == "imported" || of[side, cell, "timer"] == "printed" }

# The course's program times its first launch, so that is the rate of ours to set against it.
function course_rate(side) {
  return of[side, cell, is_foreign(side) ? HEADLINE : "first_launch_megatrials_per_second"] + 0
}

# Empty where the difference is real.
function remark(measure) {
  if (A("marked") != "") return "not compared: A is marked " A("marked")
  if (B("marked") != "") return "not compared: B is marked " B("marked")
  if (measure != HEADLINE) return "noise unknown"
  if (is_foreign("A") != is_foreign("B") && A("backend") == "cuda" && course_rate("A") && course_rate("B"))
    return sprintf("%.3g by first launch", course_rate("B") / course_rate("A"))
  if (A("spread") == "" || B("spread") == "") return "noise unknown"
  if (!within_noise(A(measure), A("spread"), B(measure), B("spread"))) return ""
  return sprintf("within the noise of %.3g%%", 100 * noise_of(A("spread"), B("spread")))
}

function print_ratio(measure,    a, b) {
  if (measure != HEADLINE && (A(measure) == "" || B(measure) == "")) return
  a = A(measure) + 0
  b = B(measure) + 0
  if (!has_heading[measure]++) {
    print (measure == HEADLINE ? "" : "\n" label_of(measure) " in ") unit_of(measure) " of A = " first " and B = " second
    printf label_format " %-15s %8s %12s %12s %8s\n", SERIES, A("backend") == "" ? "" : "size", unit_of(A("across")), "A", "B", "B / A"
  }
  printf label_format " %-15s %8s %12s %12s %8s  %s\n", label[cell], A("down") " " A(A("down")), shown(A("across"), A(A("across"))),
    figure(A(measure)), figure(B(measure)), (a > 0 && B(measure) != "" ? sprintf("%.3f", b / a) : "-"), remark(measure)
}

function figure(value) { return value == "" ? "-" : sprintf(has_figures(HEADLINE) && abs(value) < 1000 ? "%.4g" : "%.2f", value) }

function list_cell(file, why) { print "  " label[cell] " at " place_in("A") ": " why > (VIEW_DIR "/" file) }

# A disturbed row says nothing of the code.
function check_gate(    loss) {
  if (A("marked") != "") return list_cell("marked.txt", A("marked") " in " first)
  if (B("marked") != "" && B("marked") == B("disturbed")) return list_cell("marked.txt", B("marked") " in " second)
  if (B("marked") != "") return list_cell("slower.txt", "it is marked " B("marked"))
  loss = merit(HEADLINE, A(HEADLINE), "") - merit(HEADLINE, B(HEADLINE), "")
  list_cell(loss <= gate * abs(A(HEADLINE)) ? "passed.txt" : within_noise(A(HEADLINE), A("spread"), B(HEADLINE), B("spread")) ? "noisy.txt" : "slower.txt",
    figure(B(HEADLINE)) " against " figure(A(HEADLINE)) " " unit_of(HEADLINE))
}

# A graph shows one setting of a series: that with A's best shared cell.
function offer_for_graph(series, worth) {
  if (series in graph_worth && worth <= graph_worth[series]) return
  graph_worth[series] = worth
  graph_setting[series] = A("setting")
  graph_heading[series] = backend_label() kernel_label()
}

function print_point(series, side,    x, curve) {
  if (of[side, cell, HEADLINE] == "") return
  x = A("across") == "" ? A("down") : A("across")
  curve = (A("across") == "" ? "" : A("down") " " shown(A("down"), A(A("down"))) " in ") side
  list_graph(series, "compare", graph_heading[series], x, "", HEADLINE)
  print point("curves/" series, x, A(x), curve, HEADLINE, of[side, cell, HEADLINE], of[side, cell, "marked"]) > points
}

{
  cell = cell_of_row()
  remember(cell)
}

get("best_cell") == "yes" {
  examples[side] = examples[side] "  " (side == "A" ? first : second) " has " backend_label() kernel_label() ", such as at " place_in(side) "\n"
}

side == "A" && ("B", cell, "down") in of {
  shared_cell[++shared] = cell
  series_at[cell] = series_id()
  label[cell] = backend_label() (A("kernel") == B("kernel") ? "" : B("kernel") " / ") kernel_label()
  offer_for_graph(series_id(), merit_of_row(HEADLINE))
}

side == "A" { lacking += !(("B", cell, "down") in of) }

END {
  width = 15
  for (cell in label) if (length(label[cell]) > width) width = length(label[cell])
  label_format = "%-" width "s"
  for (m = 1; m <= count_of["measure"]; m++) {
    for (s = 1; s <= shared; s++) {
      cell = shared_cell[s]
      print_ratio(named["measure", m])
      if (m == 1 && gate != "") check_gate()
      if (m > 1 || A("setting") != graph_setting[series_at[cell]]) continue
      print_point(series_at[cell], "A")
      print_point(series_at[cell], "B")
    }
  }
  if (gate != "" && lacking && b_is_search == "") print "  " lacking " cell(s) of " first " are missing from " second > (VIEW_DIR "/slower.txt")
  if (!shared) printf "%s%s", examples["A"], examples["B"]
  exit !shared
}
