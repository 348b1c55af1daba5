# The unit after a rate. src/program/units.csv is the table, and tests/readings.tsv holds this to the
# sweep's reader, src/program/units.cpp.

BEGIN { read_units_table("src/program/units.csv") }

function trimmed(text) {
  sub(/^[ \t]+/, "", text)
  sub(/[ \t]+$/, "", text)
  return text
}

# Symbols go by their case. Words are in small letters, after a space.
function read_units_table(path,    line, fields, spellings, i) {
  getline line < path
  while ((getline line < path) > 0) {
    split(line, fields, ",")
    for (i = split(fields[3], spellings, " "); i > 0; i--) add_unit(spellings[i], fields)
    for (i = split(fields[4], spellings, " "); i > 0; i--) add_unit(" " spellings[i], fields)
  }
}

function add_unit(key, fields) {
  unit_dimension[key] = fields[1]
  unit_size[key] = fields[2]
}

# Its key in the table, or "".
function unit_key(word,    lower) {
  if (word in unit_size) return word
  lower = " " tolower(word)
  if (!(lower in unit_size) && length(word) > 2) sub(/s$/, "", lower)
  return lower in unit_size ? lower : ""
}

# An m is milli before a second, and mega before anything else.
function prefix_size(letters, is_of_time,    key) {
  key = unit_key(is_of_time ? tolower(letters) : toupper(substr(letters, 1, 1)) tolower(substr(letters, 2)))
  return key != "" && unit_dimension[key] == (is_of_time ? "small" : "large") ? unit_size[key] : 0
}

# Gives the size of one word with any prefix, and sets term_dimension. That is "" for a noun that the table
# lacks, and "unsure" if its first letter may also be a prefix, as in Mults. term_noun is the word less its prefix.
function term_size(word,    cut, rest, key, size) {
  term_noun = word
  if ((key = unit_key(word)) != "" && (term_dimension = unit_dimension[key]) != "small") return unit_size[key]
  for (cut = length(word) > 8 ? 8 : length(word) - 1; cut > 0; cut--) {
    key = unit_key(rest = substr(word, cut + 1))
    term_dimension = key == "" ? "" : unit_dimension[key]
    if (!(size = prefix_size(substr(word, 1, cut), term_dimension == "s")) || term_dimension ~ /^(small|large)$/) continue
    if (key != "") return size * unit_size[key]
    if (cut <= 2 && rest !~ /^[A-Z][a-z]/) continue
    term_noun = rest
    return size
  }
  term_dimension = word ~ /^[kKMGT]./ ? "unsure" : ""
  return 1
}

# The words at the start of a text that are a unit, with a slash for each `per`.
function unit_starting(text,    prefixes) {
  gsub(/ +[Pp]er +|_per_| *\/ */, "/", text)
  while (match(text, /^ *[A-Za-z]+ +(of +)?[A-Za-z]/) && prefix_size(first_word(text), 0)) {
    prefixes = prefixes first_word(text) " "
    text = substr(text, RLENGTH)
  }
  if (!match(text, /^ *[A-Za-z_-]*(\/[A-Za-z]+)*/) || substr(text, RLENGTH + 1) ~ /^ *=/) return trimmed(prefixes)
  return trimmed(prefixes trimmed(substr(text, 1, RLENGTH)))
}

function first_word(text,    words) {
  split(text, words, " ")
  return words[1]
}

# How many millions a second one of that unit is, 0 if it is no rate of things that are counted, or "" if
# it is no unit. A prefix alone, as in 1.5K, multiplies the `usual` unit.
function millions_a_second(unit, usual,    sides, words, count, i, size, counted) {
  if (!(count = split(unit, sides, "/"))) return ""
  size = 1
  for (i = split(sides[1], words, /[ _-]+/); i > 0; i--) {
    size *= words[i + 1] != "" && prefix_size(words[i], 0) ? prefix_size(words[i], 0) : term_size(words[i])
    if (words[i + 1] == "") counted = term_dimension
  }
  if (counted == "unsure" && (count == 1 || size > 1)) counted = ""
  if (counted != "" && counted !~ /^(large|trial|iteration|op|(op|frame|query|request|transaction)\/s)$/) return 0
  if (count == 1) return size == 1 && counted !~ /\// ? "" : counted == "large" && usual ? size * usual : size / 1e6
  size /= term_size(sides[2] == "S" ? "s" : sides[2])
  return count == 2 && term_dimension == "s" ? size / 1e6 : 0
}
