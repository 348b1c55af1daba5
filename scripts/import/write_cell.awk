# Prints the one result of a program that was built for one cell.

function printed_count(r, name) { return cell[r, name] == "" ? "-" : read_count(cell[r, name], line_of[r], name) }

function agrees(printed, built) { return printed == "-" || printed == built "" }

# A program may print several, as when it loops over sizes of its own. The first for this cell counts.
function chosen_row(    r) {
  for (r = 1; r <= row_count; r++)
    if (agrees(printed_count(r, CELL_SIZE_COLUMN), ENVIRON["CELL_SIZE"]) &&
        agrees(printed_count(r, "numtrials"), ENVIRON["CELL_TRIALS"])) return r
  return 1
}

# Even an impossible probability is passed on: it is the check's to fail, and the timing may be sound.
function printed_probability(r,    text) {
  if (cell[r, "probability"] == "") return "- -"
  text = plain_number(cell[r, "probability"], line_of[r], "the probability", 0)
  return sprintf("%.10g %.3g", text * probability_scale(r), half_last_digit(text) * probability_scale(r))
}

END {
  if (!row_count) stop_at(0, "there is no rate in MegaTrials/s")
  r = chosen_row()
  printf "%.12g %s %s %s\n", rate_of(r), printed_probability(r),
    printed_count(r, CELL_SIZE_COLUMN), printed_count(r, "numtrials")
}
