# What the columns of bare rows hold, judged by their values. Where that is in doubt, it stops.

function give_up(cause) {
  stop_at(line_of[first_bare_row], "there is no header, and " cause ". Add one over the columns" \
    (READING == "foreign" ? ", or " FIELDS_ADVICE : ""))
}

function bare_number(r, i) { return plain_number(bare[r, i], line_of[r], "column " i, 0) }

function bare_value(r, i) {
  return bare[r, i] ~ /[KkMmGg]$/ ? read_count(bare[r, i], line_of[r], "column " i) + 0 : bare_number(r, i) + 0
}

function widen(axis, value) {
  if (!(axis in least) || value < least[axis]) least[axis] = value
  if (value > greatest[axis]) greatest[axis] = value
}

function survey_bare_rows(    r, i) {
  for (r = first_bare_row; r <= row_count; r++) {
    for (i = 1; i <= bare_width && table_of[r] == "bare"; i++) {
      if (bare[r, i] ~ /%/) has_percent[i] = 1
      if (has_percent[i] || index(bare_number(r, i), ".")) is_real[i] = 1
      if (has_percent[i] || bare_value(r, i) % 1) has_fraction[i] = 1
      widen(i, bare_value(r, i))
    }
  }
}

# Which of two surveyed axes holds the trials, or "". No block has over 1024 threads.
function trials_axis(a, b,    larger, smaller) {
  larger = greatest[a] > greatest[b] ? a : b
  smaller = larger == a ? b : a
  if (greatest[smaller] > 1024 || greatest[larger] < 1000 || greatest[smaller] == 1024 && greatest[larger] == 1024) return ""
  return larger
}

# Project #5 prints the trials before the block size, and Project #1 the threads before the trials.
function guess_counts(names,    i, counts, total, trials, size) {
  for (i = 1; i <= bare_width; i++) if (!is_real[i]) counts[++total] = i
  if (!total) for (i = 1; i <= bare_width; i++) if (!has_fraction[i]) counts[++total] = i
  if (total != 2) give_up("it is not clear which two columns are the counts")
  if ((trials = trials_axis(counts[1], counts[2])) == "") give_up("it is not clear which column holds the trials")
  size = counts[1] + counts[2] - trials
  names[trials] = "numtrials"
  if (size < trials && least[size] <= 2 && greatest[size] <= 64) names[size] = "threads"
  else if (least[size] >= 8 && (trials < size || greatest[size] >= 128)) names[size] = "blocksize"
  else give_up("column " size " could hold block sizes or thread counts")
}

function could_be_probability(i, other) { return has_percent[i] || (!has_percent[other] && greatest[i] <= 100) }

# A probability is a whole number of hits over the trials, which few rates happen to be.
function is_share_of_trials(i, names,    r, at, per_unit, hits) {
  for (at = bare_width; at > 0 && names[at] != "numtrials"; ) at--
  for (r = first_bare_row; at && r <= row_count; r++) {
    if (table_of[r] != "bare") continue
    per_unit = bare_value(r, at) / (greatest[i] > 1 ? 100 : 1)
    hits = bare_value(r, i) * per_unit
    if ((hits - int(hits + 0.5)) ^ 2 > (half_last_digit(bare_number(r, i)) * per_unit + 1e-6 * hits) ^ 2) return 0
  }
  return 1
}

function probability_column(a, b, names) {
  if (could_be_probability(a, b) != could_be_probability(b, a)) return could_be_probability(a, b) ? a : b
  if (could_be_probability(a, b) && is_share_of_trials(a, names) != is_share_of_trials(b, names))
    return is_share_of_trials(a, names) ? a : b
  give_up("columns " a " and " b " could each be the rate")
}

# Fills names[] with the column that each field belongs to, and gives their number.
function guess_columns(names,    i, reals, total) {
  if (bare_width > 4) give_up("the row has " bare_width " columns where 3 or 4 are expected")
  survey_bare_rows()
  guess_counts(names)
  for (i = 1; i <= bare_width; i++) if (names[i] == "") names[reals[++total] = i] = RATE
  if (total > 2) give_up("it is not clear which two columns are the counts")
  if (total == 2) names[probability_column(reals[1], reals[2], names)] = "probability"
  else if (has_percent[reals[1]]) give_up("no column looks like MegaTrials/s")
  else if (ends_in_empty_field && greatest[reals[1]] <= 100 && greatest[reals[1]] < 1.2 * least[reals[1]] && row_count > 3)
    give_up("column " reals[1] " hardly moves, as a probability would not, while the one after it is empty")
  return bare_width
}
