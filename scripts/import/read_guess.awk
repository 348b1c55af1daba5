# The reader, part 4: the columns of rows that have no header, from FIELDS or from their values.

function layout_from_fields(    names, count, i, meaning, found) {
  count = split(ENVIRON["FIELDS"], names, /[, ]+/)
  for (i = 1; i <= count; i++) {
    if (names[i] == "-") continue
    meaning = meaning_of(names[i])
    if (meaning == "" || meaning in found)
      stop_at(0, "FIELDS takes trials, blocksize, threads, rate and probability, once each, and - to skip; not " quoted(names[i]))
    place[BARE, meaning] = found[meaning] = i
    if (meaning == RATE) rate_scale[BARE] = heading_scale
  }
  if (!is_complete(found)) stop_at(0, "FIELDS must name trials, rate, and blocksize or threads")
  if (count != width[BARE]) stop_at(first_bare_line, "FIELDS names " count " columns, and this row has " width[BARE])
}

function give_up(cause) {
  stop_at(first_bare_line, "there is no header, and " cause ". Add one over the columns, or " FIELDS_ADVICE)
}

# For each column: its least and greatest value, and whether any has a percent sign or a fraction.
function survey_bare_rows(    r, i, cells, text) {
  for (r = 1; r <= record_count; r++) {
    if (record_layout[r] != BARE) continue
    split(record[r], cells, SUBSEP)
    for (i = 1; i <= width[BARE]; i++) {
      text = plain_number(cells[i], record_line[r], "column " i, 0)
      if (cells[i] ~ /%/) has_percent[i] = 1
      if (index(text, ".")) has_fraction[i] = 1
      text = cells[i] ~ /[KkMmGg]$/ ? read_count(cells[i], record_line[r], "column " i) + 0 : text + 0
      if (!(i in least) || text < least[i]) least[i] = text
      if (text > greatest[i]) greatest[i] = text
    }
  }
}

# Project #5 prints the trials before the block size, and Project #1 the threads before the trials.
function guess_counts(a, b,    trials, size) {
  trials = greatest[a] > greatest[b] ? a : b
  size = a + b - trials
  if (greatest[size] >= 1024 && greatest[trials] <= 1024 || greatest[trials] < 1000 || greatest[size] > 1024)
    give_up("it is not clear which column holds the trials")
  place[BARE, "numtrials"] = trials
  if (size < trials && least[size] <= 2 && greatest[size] <= 64) place[BARE, "threads"] = size
  else if (least[size] >= 8 && (trials < size || greatest[size] >= 128)) place[BARE, "blocksize"] = size
  else give_up("column " size " could hold block sizes or thread counts")
}

function could_be_probability(i, other) { return has_percent[i] || (!has_percent[other] && greatest[i] <= 100) }

function guess_reals(a, b) {
  if (b == "" && has_percent[a]) give_up("no column looks like MegaTrials/s")
  if (b != "" && could_be_probability(a, b) == could_be_probability(b, a))
    give_up("columns " a " and " b " could each be the rate")
  if (b != "") place[BARE, "probability"] = could_be_probability(a, b) ? a : b
  place[BARE, RATE] = b != "" && could_be_probability(a, b) ? b : a
}

function settle_bare_layout(    i, counts, reals, count_total, real_total) {
  rate_scale[BARE] = 1
  if (ENVIRON["FIELDS"] != "") return layout_from_fields()
  if (width[BARE] > 4) give_up("the row has " width[BARE] " columns where 3 or 4 are expected")
  survey_bare_rows()
  for (i = 1; i <= width[BARE]; i++) {
    if (has_fraction[i] || has_percent[i]) reals[++real_total] = i
    else counts[++count_total] = i
  }
  if (count_total != 2) give_up("it is not clear which two columns are the counts")
  guess_counts(counts[1], counts[2])
  guess_reals(reals[1], reals[2])
}
