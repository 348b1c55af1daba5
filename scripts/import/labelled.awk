# Lines such as the course prints, with "Blocksize = 8" or "4 threads". A result may take several:
# its counts are gathered up to the line with the rate, and its probability may follow.

# A card's limit and a reference value are not results.
function is_banner(text, meaning) { return tolower(text) ~ (meaning == "blocksize" ? "max" : "exact|expected") }

# The label that `text` ends with: its last three words, or two, or one.
function label_ending(text,    words, count, from, i, label) {
  sub(/.*[,;:=|]/, "", text)
  count = split(text, words, " ")
  for (from = count > 3 ? count - 2 : 1; from <= count; from++) {
    label = words[from]
    for (i = from + 1; i <= count; i++) label = label " " words[i]
    if (meaning_of(label) != "" && !is_banner(text, meaning_of(label))) return label
  }
  return ""
}

# The unit after a rate overrules its label. Sets printed_scale to what makes MegaTrials/s of it.
function scale_rate(label, text, line,    unit) {
  unit = unit_starting(text)
  printed_scale = millions_a_second(unit, tolower(label) ~ /tr(ia|ai)l/ ? rate_scale(label) : 0)
  if (printed_scale == "") printed_scale = rate_scale(unit) ? rate_scale(unit) : rate_scale(label)
  if (!printed_scale) stop_at(line, quoted(label) " is in " quoted(unit) ", which is not plainly a rate of trials: write it in MegaTrials/s")
}

# Fills found[column] with numbers and labels[column] with their labels. labels[""] has the unknown ones.
function read_labels(text, line, found, labels,    before, number, label, unit, meaning, is_assigned) {
  while (match(text, /-?[0-9]+([.,][0-9]+)*([eE][-+]?[0-9]+)?( *%)?/)) {
    before = substr(text, 1, RSTART - 1)
    number = substr(text, RSTART, RLENGTH)
    text = substr(text, RSTART + RLENGTH)
    label = (is_assigned = sub(/ *[=:][ \t]*$/, "", before)) ? label_ending(before) : ""
    while (label != "" && number ~ /^[0-9][0-9]?[0-9]?( [0-9][0-9][0-9])*$/ && match(text, /^ [0-9][0-9][0-9]([.,][0-9]+)?/) &&
           substr(text, RLENGTH + 1) ~ (rate_scale(label) ? "^([^0-9]|$)" : "^( [0-9][0-9][0-9])*([,;]|$)")) {
      number = number substr(text, 1, RLENGTH)
      text = substr(text, RLENGTH + 1)
    }
    if (rate_scale(label)) {
      sub(/^ *(\+\/?-|\302\261) *[0-9.,]+/, "", text)
      scale_rate(label, text, line)
    } else if (text ~ /^[KM]([^A-Za-z]|$)/) {
      number = number substr(text, 1, 1)
      text = substr(text, 2)
    }
    # The word after a number names it if nothing else has.
    unit = match(text, /^ *[A-Za-z\/]+( +per +[A-Za-z]+)?/) ? substr(text, 1, RLENGTH) : ""
    if (label == "" && substr(text, length(unit) + 1) !~ /^ *=/ && meaning_of(unit) != "") {
      label = unit
      text = substr(text, length(unit) + 1)
      if (rate_scale(label)) printed_scale = rate_scale(label)
    }
    if ((meaning = meaning_of(label)) == "" || holds_words(meaning)) {
      sub(/.*[,;:=|]/, "", before)
      if (is_assigned) labels[""] = labels[""] SUBSEP trimmed(before)
      continue
    }
    if (meaning in found) labels["twice"] = meaning
    found[meaning] = number
    labels[meaning] = label
  }
  for (meaning in found) return 1
  return 0
}

function forget_gathered() {
  split("", gathered)
  split("", gathered_label)
  gathered_lines = gathered_text = ""
}

# What was gathered makes no row: it was a banner, or else a result with a part missing.
function drop_gathered(    lines, count, i) {
  count = split(gathered_lines, lines, " ")
  if ((RATE in gathered && "probability" in gathered) ||
      ("numtrials" in gathered && (RATE in gathered || "probability" in gathered || tolower(gathered_text) ~ /mega/)))
    stop_at(lines[count], "this line needs the trials, a block size or thread count, and MegaTrials/s as numbers")
  if (RATE in gathered && !row_count) stray_rate_line = lines[count]
  for (i = 1; i <= count; i++) pass_over(lines[i], lines[i])
  forget_gathered()
}

function completes_last_row(found,    name) {
  if (!row_count || gathered_lines != "" || RATE in found || !("probability" in found)) return 0
  for (name in found)
    if ((row_count, name) in field && (name == "probability" || field[row_count, name] != found[name])) return 0
  return 1
}

function keep_gathered(line, labels,    name, unknown, i) {
  if ("twice" in labels) stop_at(line, "this line gives " labels["twice"] " twice")
  add_row(line, "labelled")
  for (name in gathered) put(row_count, name, gathered[name], gathered_label[name])
  scale_of[row_count] = printed_scale
  for (i = split(labels[""], unknown, SUBSEP); i > 1; i--) mention("ignored labels", quoted(unknown[i]))
  forget_gathered()
}

# Gives 0 if the line has no label that means anything.
function take_labelled(text, line,    found, labels, name, differs) {
  if (text !~ /[=:]|[0-9] +[A-Za-z]/ || !read_labels(text, line, found, labels)) return 0
  if (completes_last_row(found)) {
    put(row_count, "probability", found["probability"], labels["probability"])
    return 1
  }
  for (name in found) differs += name in gathered && gathered[name] != found[name]
  if (differs || ("threads" in found && RATE in found && "blocksize" in gathered)) drop_gathered()
  for (name in found) {
    gathered[name] = found[name]
    gathered_label[name] = labels[name]
  }
  gathered_lines = gathered_lines " " line
  gathered_text = text
  if (!(RATE in found)) return 1
  if (stray_rate_line && !is_complete(found))
    stop_at(stray_rate_line, "a rate must follow its trials and its block size or thread count")
  if (is_complete(gathered)) keep_gathered(line, labels)
  else drop_gathered()
  return 1
}
