# kernels.csv, then a results.csv: prints cells.csv, which is what every table, graph and report
# reads. Each line starts with four numbers to sort it by.
#
#   setting       the row's knobs, as "UNROLL=2 LAYOUT=rows"
#   size          its block size or its thread count
#   marked        why its timing cannot be trusted, if it cannot
#   best_setting  yes on every row of the setting that has the kernel's best cell
#   best_cell     yes on that cell

BEGIN {
  read_facts(ENVIRON["VIEW_DIR"] "/machine.txt", fact)
  knob_count = split(fact["knobs"], knobs, " ")
  carried_count = split("blocksize threads probability spread warm_megatrials_per_second " \
    "first_launch_megatrials_per_second with_transfers_megatrials_per_second gigabytes_per_second " \
    "occupancy lane_use origin clock_mhz disturbed check timer", carried, " ")
}

function setting_of_row(    k, words) {
  for (k = 1; k <= knob_count; k++)
    if (get(knobs[k]) != "") words = words " " knobs[k] "=" get(knobs[k])
  return substr(words, 2)
}

function mark_of_row() {
  if (get("check") == "failed") return "failed"
  return get("disturbed") == "no" ? "" : get("disturbed")
}

# The user's programs come first, then the GPU's kernels, then the CPU's: the first is the subject.
function list_kernel(kind) {
  source[kernel_id()] = kind
  kernel_place[kernel_id()] = 2e6 * (kind != "program") + 1e6 * (get("backend") != "cuda") + ++kernel_count
}

function keep_row(cell, kernel, setting, size,    c) {
  if (!(setting in setting_place)) setting_place[setting] = ++setting_count
  kernel_of[cell] = kernel
  setting_of[cell] = setting
  front[cell] = kernel_place[kernel] "," setting_place[setting] "," size "," get("numtrials") "," \
    get("backend") "," get("kernel") "," source[kernel] "," setting "," size "," get("numtrials") "," \
    sprintf("%.15g", get("megatrials_per_second")) "," mark_of_row()
  back[cell] = ""
  for (c = 1; c <= carried_count; c++) back[cell] = back[cell] "," get(carried[c])
}

FILENAME == ARGV[1] {
  list_kernel(get("source"))
  next
}

{
  kernel = kernel_id()
  if (!(kernel in source)) list_kernel("built-in")
  size = get(size_name(get("backend")))
  cell = kernel SUBSEP setting_of_row() SUBSEP size SUBSEP get("numtrials")
  worth = merit(get("megatrials_per_second"), mark_of_row())
  # Of repeats the fastest stands, as the course has it.
  if (cell in worth_of && worth <= worth_of[cell]) next
  worth_of[cell] = worth
  keep_row(cell, kernel, setting_of_row(), size)
  if (!(kernel in best) || worth > worth_of[best[kernel]]) best[kernel] = cell
}

function yes_or_no(holds) { return holds ? "yes" : "no" }

END {
  printf "0,0,0,0,backend,kernel,source,setting,size,numtrials,megatrials_per_second,marked,best_setting,best_cell"
  for (c = 1; c <= carried_count; c++) printf ",%s", carried[c]
  print ""
  for (cell in front) {
    leader = best[kernel_of[cell]]
    print front[cell], yes_or_no(setting_of[cell] == setting_of[leader]), yes_or_no(cell == leader) back[cell]
  }
}
