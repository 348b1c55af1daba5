# Which column of results.csv a heading, a printed label or a word of FIELDS means.

function add_columns(names, spellings,    list, count, i, word) {
  count = split(names, list, " ")
  for (i = 1; i <= count; i++) {
    word = column_at[++column_count] = list[i]
    gsub(/_/, "", word)
    spellings[tolower(word)] = list[i]
  }
}

# The sweep's reader of a program's output has the same table.
function read_labels_table(path,    line, fields) {
  getline line < path
  while ((getline line < path) > 0) {
    split(line, fields, ",")
    label_column[++label_count] = fields[1]
    label_scale[label_count] = fields[2] + 0
    label_pattern[label_count] = "^(" fields[3] ")$"
  }
}

BEGIN {
  read_labels_table("src/program/labels.csv")
  RATE = "megatrials_per_second"
  FIELDS_ADVICE = "name them in order, as in FIELDS=trials,blocksize,rate,probability " \
    "or FIELDS=threads,trials,probability,rate"
  read_column_list(ENVIRON["COLUMN_LIST"])
  add_columns(common_columns, column_spelled)
  if (ENVIRON["READING"] == "saved") expect_marks()
}

# The columns up to `origin` are those that any program's timings may have.
function read_column_list(path,    line, fields) {
  getline line < path
  while ((getline line < path) > 0) {
    split(line, fields, ",")
    role_of[fields[1]] = fields[2]
    if (fields[2] == "knob") knob_columns = knob_columns " " fields[1]
    else if (common_columns ~ / origin$/) own_columns = own_columns " " fields[1]
    else common_columns = common_columns " " fields[1]
  }
}

# Only in our own files: in another, `timer` or `check` could mean anything.
function expect_marks() {
  if ("disturbed" in column_spelled) return
  add_columns(own_columns, column_spelled)
  add_columns(knob_columns, knob_spelled)
}

function is_knob(name) { return name in role_of && role_of[name] == "knob" }

function holds_words(name) { return name ~ /^(scenario|backend|kernel|origin|disturbed|check|timer)$/ || is_knob(name) }

function squeezed(heading) {
  heading = tolower(heading)
  gsub(/[^a-z0-9]/, "", heading)
  return heading
}

# The row of labels.csv that a heading matches, or 0.
function label_number(heading,    word, i) {
  word = squeezed(heading)
  if (word in label_number_of) return label_number_of[word]
  for (i = 1; i <= label_count; i++) if (word ~ label_pattern[i]) return label_number_of[word] = i
  return label_number_of[word] = 0
}

# The factor to MegaTrials/s if the heading names a rate, or else 0.
function rate_scale(heading) { return label_column[label_number(heading)] == RATE ? label_scale[label_number(heading)] : 0 }

function meaning_of(heading,    word) {
  if (is_knob(heading)) return heading
  word = squeezed(heading)
  if (word in column_spelled) return column_spelled[word]
  return word in knob_spelled ? knob_spelled[word] : label_column[label_number(heading)] ""
}

function is_complete(found) { return "numtrials" in found && RATE in found && ("blocksize" in found || "threads" in found) }

# Fills names[] with the meaning of each word of FIELDS, and gives their number.
function read_fields_variable(names,    count, i, found) {
  count = split(ENVIRON["FIELDS"], field_word, /[, ]+/)
  for (i = 1; i <= count; i++) {
    names[i] = meaning_of(field_word[i])
    if (field_word[i] != "-" && (names[i] == "" || names[i] in found))
      stop_at(0, "FIELDS takes trials, blocksize, threads, rate and probability, once each, and - to skip; " \
        "not " quoted(field_word[i]))
    found[names[i]] = 1
  }
  fields_were_used = 1
  if (grid_count && !row_count) found[RATE] = 1
  if (!is_complete(found)) stop_at(0, "FIELDS must name trials, rate, and blocksize or threads")
  return count
}
