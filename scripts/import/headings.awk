# Which column of results.csv a heading, a printed label or a word of FIELDS means.

function add_columns(names, spellings,    list, count, i, word) {
  count = split(names, list, " ")
  for (i = 1; i <= count; i++) {
    word = column_at[++column_count] = list[i]
    gsub(/_/, "", word)
    spellings[tolower(word)] = list[i]
  }
}

BEGIN {
  RATE = "megatrials_per_second"
  FIELDS_ADVICE = "name them in order, as in FIELDS=trials,blocksize,rate,probability " \
    "or FIELDS=threads,trials,probability,rate"
  add_columns(ENVIRON["IMPORTED_COLUMNS"], column_spelled)
  if (ENVIRON["READING"] == "saved") expect_marks()
  add_columns(ENVIRON["KNOB_COLUMNS"], knob_spelled)
}

# Only in our own files: in another, `timer` or `check` could mean anything.
function expect_marks() { if (!("disturbed" in column_spelled)) add_columns(ENVIRON["MEASURED_ONLY_COLUMNS"], column_spelled) }

function is_knob(name) { return name != "" && index(" " ENVIRON["KNOB_COLUMNS"] " ", " " name " ") }

function holds_words(name) { return name ~ /^(scenario|backend|kernel|origin|disturbed|check|timer)$/ || is_knob(name) }

function squeezed(heading) {
  heading = tolower(heading)
  gsub(/[^a-z0-9]/, "", heading)
  return heading
}

# The factor to MegaTrials/s if the heading names a rate, or else 0.
function rate_scale(heading,    word) {
  word = squeezed(heading)
  sub(/^(max|peak|best|avg|average|mean|cuda|gpu|cpu)?(performance|perf|speed|rate|throughput)(in)?|^max|^peak/, "_", word)
  if (word ~ /^_?(mega|millions?(of)?|m)(trials?|t)((per)?(s|sec|second))?$/ || word == "_") return 1
  if (word !~ /^_?(giga|g|billions?(of)?|kilo|k)?trials?(per)?(s|sec|second)$/ || word == "trials") return 0
  return word ~ /^_?[gb]/ ? 1e3 : word ~ /^_?k/ ? 1e-3 : 1e-6
}

function meaning_of(heading,    word) {
  if (is_knob(heading)) return heading
  word = squeezed(heading)
  if (word in column_spelled) return column_spelled[word]
  if (word in knob_spelled) return knob_spelled[word]
  if (word ~ /^(estimated)?(hit|success)?(probability|prob|chance|likelihood)(of[a-z]+)?(in)?(percent|pct)?$/) return "probability"
  if (word ~ /^((hit|success)(rate|ratio|fraction|percent(age)?)|percent(age)?(of)?(hits?|success))$/) return "probability"
  if (rate_scale(heading)) return RATE
  sub(/^(total)?(number|num|no|n|total)(of)?/, "", word)
  if (word ~ /^(of)?(trials?|samples)(count|size)?$/) return "numtrials"
  if (word ~ /^(cuda|thread)?(blocksizes?|blksize|blockdim|bs|block|localsize)(in)?(threads(perblock)?)?$/) return "blocksize"
  if (word ~ /^(of)?(cuda)?threads(per|ina?|ineach)?block$/) return "blocksize"
  if (word ~ /^(of)?(omp|openmp|cpu)?(threads?|cores)(count)?$/ || squeezed(heading) == "numt") return "threads"
  return ""
}

function is_complete(found) {
  if (READING == "program") return RATE in found
  return "numtrials" in found && RATE in found && ("blocksize" in found || "threads" in found)
}

# Fills names[] with the meaning of each word of FIELDS, and gives their number.
function read_fields(names,    count, i, found) {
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
