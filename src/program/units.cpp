#include "reader.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace mc {
namespace {

constexpr size_t kMostNouns = 3;  // as in "hash table lookups per second"

struct Term {
  std::string dimension;  // empty if the table lacks it
  double size;
};

struct UnitTable {
  std::map<std::string, Term> symbols;
  std::map<std::string, Term> words;
};

const UnitTable& unitTable() {
  static UnitTable table;
  if (!table.words.empty()) return table;
  for (const Row& row : readTable("src/program/units.csv")) {
    const Term term = {row["dimension"], row.number("size")};
    for (const std::string& symbol : split(row["symbols"], " ")) table.symbols[symbol] = term;
    for (const std::string& word : split(row["words"], " ")) table.words[word] = term;
  }
  if (table.words.empty()) fail("src/program/units.csv is missing");
  return table;
}

std::string singular(std::string word) {
  if (word.size() > 2 && word.back() == 's') word.pop_back();
  return word;
}

Term lookUp(const std::string& word) {
  const UnitTable& table = unitTable();
  if (table.symbols.count(word) > 0) return table.symbols.at(word);
  for (const std::string& spelling : {lowered(word), singular(lowered(word))}) {
    if (table.words.count(spelling) > 0) return table.words.at(spelling);
  }
  return {"", 1};
}

// People write MS and gb/s, so the case of a prefix is no guide. What follows it is: an m is milli
// before a second, and mega before anything else.
Term prefixOf(std::string letters, bool isOfTime) {
  letters = lowered(letters);
  if (!isOfTime) letters[0] = static_cast<char>(std::toupper(letters[0]));
  const Term prefix = lookUp(letters);
  return prefix.dimension == (isOfTime ? "small" : "large") ? prefix : Term{"", 1};
}

bool isPrefix(const std::string& word) { return !prefixOf(word, false).dimension.empty(); }
bool isPer(const std::string& word) { return word == "/" || lowered(word) == "per"; }

// One word with any prefix. Its dimension is empty unless the table has the rest.
Term termOf(const std::string& word, Initial initial, std::string& noun) {
  noun = word;
  Term whole = lookUp(word);
  if (!whole.dimension.empty() && whole.dimension != "small") return whole;
  for (size_t cut = std::min<size_t>(word.size() - 1, 8); cut > 0; --cut) {
    const std::string rest = word.substr(cut);
    const Term base = lookUp(rest == "S" ? "s" : rest);
    const Term prefix = prefixOf(word.substr(0, cut), base.dimension == "s");
    if (prefix.dimension.empty() || base.dimension == "small" || base.dimension == "large")
      continue;
    const bool isSpelt = cut > 2 || (isUpper(rest[0]) && isLower(rest[1]));  // megasums, MSums
    const bool mayBeSymbol =
        initial == Initial::Prefix && !lookUp(word.substr(0, cut)).dimension.empty();
    if (base.dimension.empty() && !isSpelt && !mayBeSymbol) continue;
    noun = rest;
    return {base.dimension, prefix.size * base.size};
  }
  return {"", 1};
}

Term termOf(const std::string& word) {
  std::string noun;
  return termOf(word, Initial::Letter, noun);
}

struct Word {
  std::string text;
  size_t begin;
  size_t end;
};

// "MegaOps_per/s" has Mega, Ops, per, / and s. A capital parts none so short as the Mi of MiB.
std::vector<Word> wordsIn(const std::string& text) {
  std::vector<Word> words;
  for (size_t begin = 0, end = 1; begin < text.size(); begin = end++) {
    if (!isAlphanumeric(text[begin]) && text[begin] != '/' && text[begin] != '%') continue;
    const auto startsWord = [&](size_t at) {
      return at - begin > 2 && isLower(text[at - 1]) && isUpper(text[at]) && isLetter(text[at + 1]);
    };
    while (isAlphanumeric(text[begin]) && isAlphanumeric(text[end]) && !startsWord(end)) ++end;
    words.push_back({text.substr(begin, end - begin), begin, end});
  }
  return words;
}

// Only spaces and slashes part these words. A digit makes a word a name.
std::vector<Word> leadingWordsOf(const std::string& text) {
  std::vector<Word> words;
  for (size_t at = 0; isLetter(text[at]) || text[at] == '/' || text[at] == '%';) {
    size_t end = at + 1;
    const auto joins = [&] { return isOneOf(text[end], "_-") && isLetter(text[end + 1]); };
    while (isLetter(text[at]) && (isLetter(text[end]) || joins())) ++end;
    if (isLetter(text[at]) && isDigit(text[end])) break;
    words.push_back({text.substr(at, end - at), at, end});
    at = text[end] == ' ' ? end + 1 : end;
  }
  return words;
}

bool namesTime(const std::string& word) {
  const std::string lower = lowered(word);
  return isOneOf(word, "elapsed latency duration") || endsWith(lower, "time");
}

// "ops_per_second" is written "ops/s".
Unit unitSpelt(const std::string& text) {
  if (!contains(text, "_")) return unitOf(text);
  std::string plain;
  for (const Word& word : wordsIn(text)) {
    const bool isSecond = isOneOf(singular(word.text), "sec second");
    if (!plain.empty() && plain.back() != '/' && !isPer(word.text)) plain += ' ';
    plain += isPer(word.text) ? "/" : isSecond ? "s" : word.text;
  }
  return unitOf(plain);
}

// The unit around the word `per`, which is at that place in a label.
Unit ratioAround(size_t per, const std::vector<Word>& words, const std::string& label) {
  size_t first = per - 1;
  size_t last = per + 1;
  // A physicist's "time/ms" is a time in ms.
  if (namesTime(words[first].text)) return unitOf(words[last].text);
  while (last + 2 < words.size() && isPer(words[last + 1].text)) last += 2;
  while (first > 0 && words[first - 1].end == words[first].begin &&
         termOf(words[first].text).dimension.empty())
    --first;
  for (size_t at = first; at > 0 && at + kMostNouns > per; --at) {
    if (isPrefix(words[at - 1].text) && (at == first || words[at - 1].text.size() > 2))
      first = at - 1;
  }
  return unitSpelt(label.substr(words[first].begin, words[last].end - words[first].begin));
}

// A word for a time may be no unit: think of "Min time", "second run" and "thread(s)".
bool isUsedAsUnit(size_t at, const std::vector<Word>& words, const std::string& label) {
  const Word& word = words[at];
  const std::string before = ' ' + label.substr(0, word.begin);
  const bool isInBrackets = endsWith(before, "(") || endsWith(before, "[");
  const bool isLast = at + 1 == words.size();
  const bool isOfTime = betterByName(label) == Better::Less;
  if (isInBrackets) return isOfTime || word.text != "s" || before[before.size() - 2] == ' ';
  if (isOneOf(word.text, "min day second")) return false;
  if (isOneOf(word.text, "s h") || (isOneOf(word.text, "sec") && endsWith(before, "_")))
    return isOfTime && isLast;
  return isOfTime || isLast;
}

}  // namespace

Better Unit::better() const {
  const Strings parts = split(' ' + dimension, "/");
  const bool isPerTime = std::count(parts.begin() + 1, parts.end(), "s") > 0;
  if ((parts[0] == " s") == isPerTime) return Better::Unknown;
  return isPerTime ? Better::More : Better::Less;
}

bool Unit::isUnsure() const { return isMeasure() && unitOf(text, Initial::Prefix).size != size; }

Unit unitOf(const std::string& text, Initial initial) {
  static std::map<std::pair<std::string, Initial>, Unit> known;  // a loop repeats its words
  Unit& unit = known[{text, initial}];
  if (unit.text == text) return unit;
  unit.text = text;
  const std::vector<Word> words =
      contains(lookUp(text).dimension, "/") ? std::vector<Word>{{text, 0, 0}} : wordsIn(text);
  bool isBelow = false;  // the line of the fraction
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at].text;
    const bool leadsNoun = at + 1 < words.size() && !isPer(words[at + 1].text);
    isBelow |= isPer(word);
    if (isPer(word)) unit.dimension += '/';
    if (isPer(word) || word == "of") continue;
    std::string noun;
    Term term =
        termOf(isBelow && word == "S" ? "s" : word, at == 0 ? initial : Initial::Letter, noun);
    if (leadsNoun && isPrefix(word)) term = prefixOf(word, false);
    unit.size = isBelow ? unit.size / term.size : unit.size * term.size;
    unit.isKnown = unit.isKnown || !term.dimension.empty();
    if (term.dimension.empty()) term.dimension = singular(lowered(noun));
    if (term.dimension != "large") unit.dimension += term.dimension;
  }
  // GFLOPS/s is a common way to write GFLOPS.
  if (endsWith(unit.dimension, "/s/s")) unit.dimension.resize(unit.dimension.size() - 2);
  return unit;
}

size_t lengthOfUnit(const std::string& text) {
  const std::vector<Word> words = leadingWordsOf(text);
  if (words.empty()) return 0;

  const auto wordAt = [&](size_t at) { return at < words.size() ? words[at].text : " "; };
  const auto leadsToPer = [&](size_t at) { return isPer(wordAt(at + 1)) && at + 2 < words.size(); };
  const auto isLink = [&](size_t at) { return isOneOf(wordAt(at), "in at for with on and is"); };
  size_t last = isPer(wordAt(0)) ? 1 : 0;
  if (last == words.size()) return 0;
  while (last + 1 < words.size() && !isPer(wordAt(last + 1)) && !isLink(last + 1) &&
         (isPrefix(wordAt(last)) || (last > 0 && wordAt(last) == "of")))
    ++last;
  if (!unitOf(wordAt(last)).isKnown) {
    for (size_t noun = last; noun < last + kMostNouns && !isLink(noun); ++noun) {
      if (!leadsToPer(noun)) continue;
      last = noun;
      break;
    }
  }
  while (leadsToPer(last)) last += 2;
  return words[last].end;
}

Unit unitWithin(const std::string& label) {
  const std::vector<Word> words = wordsIn(label);
  for (size_t at = 1; at + 1 < words.size(); ++at) {
    if (!isPer(words[at].text)) continue;
    Unit ratio = ratioAround(at, words, label);
    if (ratio.isMeasure() || ratio.dimension == "s/s") return ratio;
  }
  for (size_t at = 0; at < words.size(); ++at) {
    Unit unit = unitOf(words[at].text);
    if (unit.better() == Better::More) return unit;
    if (unit.better() != Better::Less) continue;
    Unit rate = at == 0 ? Unit() : unitOf(words[at - 1].text + '/' + words[at].text);
    const bool isRate = rate.isMeasure() && !termOf(words[at - 1].text).dimension.empty();
    if (isRate && label[words[at].begin - 1] == '_' && unit.size == 1) return rate;  // as in gb_s
    if (isUsedAsUnit(at, words, label)) return unit;
  }
  return {};
}

Better betterByName(const std::string& label) {
  const std::vector<Word> words = wordsIn(label);
  bool isTime = false;
  bool isRate = false;
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at].text;
    const std::string next = at + 1 < words.size() ? singular(words[at + 1].text) : "-";
    isTime = isTime || (namesTime(word) && !isOneOf(next, "step stamp limit version"));
    // After any other word, as in "error rate" and "clock speed", these mean something else.
    const bool standsAlone =
        at == 0 || isOneOf(words[at - 1].text, "peak best max average avg mean total gpu cpu");
    isRate = isRate || isOneOf(word, "performance throughput bandwidth") ||
             (standsAlone && isOneOf(word, "rate speed"));
  }
  return isTime == isRate ? Better::Unknown : isTime ? Better::Less : Better::More;
}

double converted(double value, const std::string& from, const std::string& to) {
  for (const Initial ofFrom : {Initial::Letter, Initial::Prefix}) {
    for (const Initial ofTo : {Initial::Letter, Initial::Prefix}) {
      const Unit given = unitOf(from, ofFrom);
      const Unit wanted = unitOf(to, ofTo);
      if (given.dimension == wanted.dimension) return value * given.size / wanted.size;
      const Strings parts = split(given.dimension, "/");
      if (parts.size() == 2 && parts[1] + '/' + parts[0] == wanted.dimension)
        return 1 / (value * given.size) / wanted.size;
    }
  }
  return NAN;
}

}  // namespace mc
