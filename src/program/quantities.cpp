#include "reader.h"

#include <strings.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "../util/pattern.h"

namespace mc {
namespace {

// With these limits, the work for each number is bounded however long its line is.
constexpr size_t kLongestLead = 200;
constexpr size_t kLongestUnit = 80;
constexpr size_t kLongestRow = 4000;
constexpr size_t kMostBareNumbers = 1000;

// ---- Numerals ----------------------------------------------------------------------------------

size_t countAt(const std::string& text, size_t at, bool (*isOne)(char)) {
  size_t end = at;
  while (end < text.size() && isOne(text[end])) ++end;
  return end - at;
}

size_t digitsAt(const std::string& text, size_t at) { return countAt(text, at, isDigit); }

bool marksDigit(const std::string& text, size_t at, const char* marks) {
  return at + 1 < text.size() && isOneOf(text[at], marks) && isDigit(text[at + 1]);
}

// Where the groups of thousands end that follow the first digits. 1.234 alone has a decimal point,
// since programs run in the C locale.
size_t endOfGroups(const std::string& text, size_t first, const char* marks) {
  const size_t start = first + digitsAt(text, first);
  if (start == first || start > first + 3 || text[first] == '0' || !marksDigit(text, start, marks))
    return start;
  const char mark[] = {text[start], '\0'};
  size_t end = start;
  while (text[end] == mark[0] && digitsAt(text, end + 1) == 3) end += 4;
  const bool hasDecimalComma =
      marksDigit(text, end, ",") && !marksDigit(text, end + 1 + digitsAt(text, end + 1), ".,");
  const bool isFraction = mark[0] == '.' && end == start + 4 && !hasDecimalComma;
  return isFraction || (mark[0] != ' ' && marksDigit(text, end, mark)) ? start : end;
}

// What follows the letter there, if that starts an exponent. Fortran writes 1.5D+03.
std::string exponentAt(const std::string& text, size_t at) {
  const bool isSigned =
      at < text.size() && isOneOf(text[at], "eEdD") && marksDigit(text, at + 1, "+-");
  if (isSigned) return text.substr(at + 1, 1 + digitsAt(text, at + 2));
  return marksDigit(text, at, "eE") ? text.substr(at + 1, digitsAt(text, at + 1)) : "";
}

// As in 1h2m5s or "1 min 5 s", which need two parts or more.
Numeral durationAt(const std::string& text, size_t begin) {
  Numeral duration;
  size_t parts = 0;
  double larger = HUGE_VAL;
  for (size_t at = begin; larger >= 60 && isDigit(text[at]); ++parts) {
    const Numeral part = numeralAt(text, at);
    at = text[part.end] == ' ' ? part.end + 1 : part.end;
    const std::string word = text.substr(at, std::min(countAt(text, at, isLetter), kLongestUnit));
    if (word.empty() || (parts == 0 && !isOneOf(word[0], "dhm"))) break;
    const Unit unit = unitOf(word == "m" ? "min" : word == "d" ? "day" : word);
    if (unit.dimension != "s" || unit.size >= larger || part.value * unit.size > larger) break;
    duration.value += part.value * unit.size;
    duration.end = at + word.size();
    larger = part.isWhole ? unit.size : 0;
    at = text[duration.end] == ' ' ? duration.end + 1 : duration.end;
  }
  duration.begin = parts > 1 ? begin : duration.end;
  return duration;
}

// As in 1:02.5 or 1:00:02.
Numeral clockAt(const std::string& text, size_t begin) {
  Numeral clock = numeralAt(text, begin);
  const size_t first = clock.end;
  while (clock.isWhole && text[clock.end] == ':' && digitsAt(text, clock.end + 1) == 2) {
    const Numeral part = numeralAt(text, clock.end + 1);
    clock.value = 60 * clock.value + part.value;
    clock.end = part.end;
    clock.isWhole = part.isWhole;
  }
  if (clock.end == first) clock.end = begin;
  return clock;
}

// The digits of L2, sha-256 and BM_sort/1024 are parts of names. What follows a number is its unit,
// which may lead to another, as in 3ms/4ms.
size_t endOfWord(const std::string& text, size_t at, bool followsNumber) {
  const auto goesOn = [&] {
    return isAlphanumeric(text[at]) || text[at] == '_' ||
           (!followsNumber && isOneOf(text[at], "/.-") && isAlphanumeric(text[at + 1]));
  };
  while (at < text.size() && goesOn()) ++at;
  return at;
}

// ---- Sentences ---------------------------------------------------------------------------------

std::string wordsBefore(const std::string& text, size_t from, size_t at) {
  from = std::max(from, at - std::min(at, kLongestLead));
  return text.substr(from, at - from);
}

std::string lastClauseOf(const std::string& words) {
  const std::string clauses = trimmed(words, " \t\",;:=|");
  return trimmed(clauses.substr(clauses.find_last_of(",;:=|") + 1), " \t\"");
}

bool endsInAssignment(const std::string& lead) {
  const size_t last = lead.find_last_not_of(" \t\"[(~");
  return last != std::string::npos && isOneOf(lead[last], "=:");
}

// Less any key to the number's form, such as "(h:mm:ss)" or "(mean +/- sd)".
std::string labelIn(const std::string& lead) {
  static const Pattern key(" *[(][^()]*(:|[+]/-)[^()]*[)]");
  if (!endsInAssignment(lead)) return "";
  const std::string label = lead.substr(0, lead.find_last_of("=:"));
  return lastClauseOf(contains(label, ")") ? key.removedFrom(label) : label);
}

// Its unit is the one after it, or else the one in its name. Only without a unit that we know does
// the name say which way is better.
void settleMeaning(Quantity& quantity) {
  Unit& unit = quantity.unit;
  const bool isOnlyPrefix = unit.isKnown && unit.dimension.empty();
  const bool isSettled = unit.isKnown && !isOnlyPrefix;
  if (!isSettled && !quantity.name.empty()) {
    const Unit named = unitWithin(quantity.name);
    if (named.isKnown) unit = isOnlyPrefix ? unitOf(unit.text + ' ' + named.text) : named;
  }
  const bool hasDimension = unit.isKnown && !unit.dimension.empty();
  quantity.better = hasDimension ? unit.better() : betterByName(quantity.name);
}

bool namesMeasure(const std::string& name) {
  return unitWithin(name).isMeasure() || betterByName(name) != Better::Unknown;
}

// Gives where the unit ends that follows the number, straight away or in brackets.
size_t takeUnit(const std::string& text, Quantity& quantity) {
  if (!quantity.unit.text.empty()) return quantity.end;
  const size_t next = std::min(text.find_first_not_of(" \t", quantity.end), text.size());
  const bool isInBrackets = text[next] == '(' || text[next] == '[';
  const size_t begin = isInBrackets ? next + 1 : next;
  const size_t length = lengthOfUnit(text.substr(begin, kLongestUnit));
  if (length == 0) return quantity.end;
  const Unit unit = unitOf(text.substr(begin, length));
  const bool isClosed = text[begin + length] == ')' || text[begin + length] == ']';
  if (isInBrackets && !(isClosed && unit.isMeasure())) return quantity.end;
  quantity.unit = unit;
  return begin + length + (isInBrackets ? 1 : 0);
}

// The longest reading of the digits there that the words before them bear out.
Quantity readNumber(const std::string& text, size_t at, const std::string& lead) {
  Quantity quantity;
  Numeral& numeral = quantity;
  numeral = numeralAt(text, at);
  if (numeral.end == at || !isDigit(text[at])) return quantity;
  Numeral time = durationAt(text, at);
  if (time.end == time.begin && text[numeral.end] == ':' && betterByName(lead) == Better::Less)
    time = clockAt(text, at);
  if (time.end > time.begin) {
    numeral = time;
    quantity.unit = unitOf("s");
  } else if (text[numeral.end] == ' ' && endsInAssignment(lead)) {
    const Numeral grouped = numeralAt(text, at, Spaces::Group);
    const bool endsClause = grouped.end == text.size() || isOneOf(text[grouped.end], ",;");
    if (grouped.end > numeral.end &&
        ((grouped.isWhole && endsClause) || namesMeasure(labelIn(lead))))
      numeral = grouped;
  }
  return quantity;
}

std::vector<Quantity> numbersIn(const std::string& text) {
  std::vector<Quantity> numbers;
  size_t count = 0;
  size_t from = 0;  // the end of the last number
  for (size_t at = 0; at < text.size();) {
    const char before = at == 0 ? ' ' : text[at - 1];
    const bool isJoined = isAlphanumeric(before) || isOneOf(before, "-+/.");
    const bool mayStart = isDigit(text[at]) ? before != '^' : !isJoined;
    if (!mayStart || numeralAt(text, at).end == at) {
      const bool isWord = isLetter(text[at]) || text[at] == '_' || isDigit(text[at]);
      at = isWord ? endOfWord(text, at, count > 0 && at <= from + 1) : at + 1;
      continue;
    }
    const std::string lead = wordsBefore(text, from, at);
    Quantity number = readNumber(text, at, lead);
    if (marksDigit(text, number.end, ".")) {  // a version, such as 1.2.3
      at = endOfWord(text, at + 1, false);
      continue;
    }
    number.position = ++count;
    number.text = text.substr(at, std::min(number.end - at, kLongestUnit));
    at = from = number.end;
    const bool hasWords = hasLetter(lead) || hasLetter(text.substr(at, 2));
    if (count <= kMostBareNumbers || hasWords) numbers.push_back(number);
  }
  return numbers;
}

// As "Time for" does: the number after it is then a count within a longer label.
bool endsInLink(const std::string& name) {
  return isOneOf(name.substr(name.rfind(' ') + 1), "for with of on at in using");
}

class Sentence {
 public:
  explicit Sentence(const std::string& text) : text_(text), numbers_(numbersIn(text)) {
    if (numbers_.empty()) return;
    Quantity last = numbers_.back();
    const std::string opening = lastClauseOf(wordsBefore(text, 0, numbers_.front().begin));
    wordsTrail_ = takeUnit(text, last) > last.end && (!hasLetter(opening) || endsInLink(opening));
  }

  std::vector<Quantity> read() {
    for (size_t at = 0; at < numbers_.size(); ++at) {
      takeLead(at);
      from_ = takeUnit(text_, numbers_[at]);
      if (at + 1 < numbers_.size()) shareWordsBetween(numbers_[at], numbers_[at + 1]);
    }
    for (size_t at = numbers_.size(); at-- > 1;) shareUnit(at);
    for (Quantity& number : numbers_) settleMeaning(number);
    return numbers_;
  }

 private:
  std::string between(const Quantity& first, const Quantity& second) const {
    return wordsBefore(text_, first.end, second.begin);
  }

  void takeLead(size_t at) {
    Quantity& number = numbers_[at];
    const std::string lead = wordsBefore(text_, from_, number.begin);
    number.lead = trimmed(lead);
    number.label = labelIn(lead);
    number.name = number.label.empty() ? lastClauseOf(lead) : number.label;
    if (!hasLetter(number.name)) number.name.clear();
    if (at == 0) return;

    Quantity& earlier = numbers_[at - 1];
    const std::string marks = trimmed(lead, " \t(");
    number.isUncertainty = marks == "+/-" || marks == "+-";
    const bool onlyAssigns = !hasLetter(between(earlier, number)) && endsInAssignment(lead);
    const bool startsClause = lead.find_first_of(",;") != std::string::npos && hasLetter(lead);
    if (onlyAssigns || (endsInLink(earlier.name) && !earlier.unit.isMeasure() && !startsClause)) {
      // "Time for N=4: 0.25" and "Time for 4 threads, 9 nodes: 0.25" name their last number.
      const std::string counted = contains(lead, ",") ? "" : earlier.unit.text;
      number.name = join(split(earlier.name + ' ' + counted + ' ' + number.name, " "), " ");
      number.lead = earlier.lead + ' ' + number.lead;
      earlier.name = earlier.lead = "";
    } else if (!hasLetter(lead) && !number.isUncertainty && isInList(earlier, number)) {
      number.name = earlier.name;
      number.lead = earlier.lead;
    }
  }

  bool isRange(const Quantity& first, const Quantity& second) const {
    const std::string marks = between(first, second);
    return marks == "/" || marks == "-" || marks == "..";
  }

  // Each number of "time: 1.2 1.3" or "fib: [1.2 ms 1.3 ms]" has the same claim to the label.
  bool isInList(const Quantity& earlier, Quantity next) const {
    takeUnit(text_, next);
    if (!next.unit.text.empty() && !next.unit.isMeasure()) return false;
    const bool isOpen = endsWith(earlier.lead, "[") && !contains(between(earlier, next), "]");
    return isOpen || isRange(earlier, next) ||
           (earlier.unit.text.empty() && namesMeasure(earlier.name));
  }

  // They may be the unit of the first, as in "2 threads : 1000 trials", or the label of the second,
  // as in "Hits: 230 Rate: 31.5".
  void shareWordsBetween(Quantity& number, Quantity next) {
    const std::string rest = trimmed(wordsBefore(text_, from_, next.begin));
    const bool hasName = !number.name.empty() && !endsInLink(number.name);
    if (from_ == number.end) return;
    takeUnit(text_, next);
    bool leadsNext = false;
    if (rest.empty()) {
      leadsNext = !number.unit.isKnown && !wordsTrail_ && !endsInLink(number.name);
      // In "N = 4 seconds 0.25" there is no telling, so both numbers get the word.
      const bool isDisputed =
          number.unit.isMeasure() && next.unit.text.empty() && !namesMeasure(number.name);
      if (isDisputed) from_ = number.end;
    } else if (rest[0] == '=') {
      leadsNext = true;
    } else if (rest[0] == ':') {
      leadsNext = hasName || namesMeasure(number.unit.text);
    } else if (rest.find_first_of(",;|") == std::string::npos && endsInAssignment(rest)) {
      leadsNext = hasName && !number.unit.isKnown;  // the first of a label's several words
    }
    if (!leadsNext) return;
    number.unit = {};
    from_ = number.end;
  }

  // As in "min, mean, max: 1.2, 1.3, 1.4 ms". Two would be too few: think of "N = 4, 1.4 ms".
  bool endsSeries(size_t at) const {
    return at > 1 && !numbers_[at - 2].label.empty() &&
           !hasLetter(between(numbers_[at - 2], numbers_[at]));
  }

  // The unit at the end of "12.5 +/- 0.3 ms" or "1.2/1.3/1.4 ms" is that of them all.
  void shareUnit(size_t at) {
    Quantity& earlier = numbers_[at - 1];
    Quantity& number = numbers_[at];
    if (!earlier.unit.text.empty()) return;
    if (number.unit.isMeasure() &&
        (number.isUncertainty || isRange(earlier, number) || endsSeries(at))) {
      earlier.unit = number.unit;
    } else if (numeralAt(text_, earlier.begin, Spaces::Group).end >= number.end &&
               (number.unit.isKnown || number.mayBePart || !earlier.label.empty())) {
      earlier.mayBePart = number.mayBePart = true;
    }
  }

  const std::string& text_;
  std::vector<Quantity> numbers_;
  size_t from_ = 0;          // where the words start that may lead the next number
  bool wordsTrail_ = false;  // as in "4 threads 100 nodes", and not "threads 4 nodes 100"
};

// ---- Tables ------------------------------------------------------------------------------------

// Between spaces, a field may have several words if wider gaps set it apart.
constexpr char kWideGap[] = "  ";

struct TableField {
  std::string text;
  size_t begin;
};

// An empty field keeps its place, unless it is among spaces or tabs, or at an end.
std::vector<TableField> fieldsOf(const std::string& line, const std::string& separator) {
  std::vector<TableField> fields;
  for (size_t at = 0; at <= line.size();) {
    const size_t end = std::min(line.find(separator, at), line.size());
    const std::string text = trimmed(line.substr(at, end - at), " \t\"");
    if (!text.empty() || (!fields.empty() && !contains(" \t", separator.substr(0, 1))))
      fields.push_back({text, line.find(text, at)});
    at = end + separator.size();
  }
  while (!fields.empty() && fields.back().text.empty()) fields.pop_back();
  return fields;
}

// The first of these marks that the line has, or else either kind of gap.
Strings separatorsOf(const std::string& line) {
  for (const char* mark : {";", "|", ",", "\t"}) {
    if (contains(trimmed(line), mark)) return {mark};
  }
  return {kWideGap, " "};
}

class TableReader {
 public:
  void read(Line& line) {
    line.quantities = Sentence(line.text).read();
    if (line.text.size() > kLongestRow) return;
    const Strings separators = separatorsOf(line.text);
    bool hasNumberField = false;
    for (const std::string& separator : separators) {
      if (readRow(separator, line, hasNumberField)) return;
    }
    if (hasNumberField || !mayBeHeadings(line)) return;
    for (const std::string& separator : separators) {
      Strings names;
      for (const TableField& field : fieldsOf(line.text, separator)) names.push_back(field.text);
      if (names.size() > 1) headingsFor(separator, names.size()) = names;
    }
  }

 private:
  // By their separator and number, so that a line of prose seldom takes the place of any.
  Strings& headingsFor(const std::string& separator, size_t count) {
    return headings_[{separator[0], count}];
  }

  static bool saysSomething(const Quantity& quantity) {
    return !quantity.label.empty() || quantity.isMeasure();
  }

  static bool mayBeHeadings(const Line& line) {
    const std::string text = trimmed(line.text);
    return hasLetter(text) && !isOneOf(text.back(), ".!:") &&
           !anyOf(line.quantities, saysSomething);
  }

  // A row's name may have no heading, as in "Triad: 2 3".
  Strings headingsOver(const std::vector<TableField>& fields, const std::string& separator) {
    Strings headings = headingsFor(separator, fields.size());
    if (!headings.empty() || !startsWithName(fields)) return headings;
    headings = headingsFor(separator, fields.size() - 1);
    if (!headings.empty()) headings.insert(headings.begin(), "");
    return headings;
  }

  static bool startsWithName(const std::vector<TableField>& fields) {
    return !fields.empty() && endsWith(fields[0].text, ":");
  }

  // Words and numbers with only single spaces between them may well be a sentence.
  static bool readsAsProse(const Line& line, const std::vector<TableField>& fields,
                           size_t numbers) {
    const auto hasUnit = [](const Quantity& each) {
      return each.unit.isKnown || !each.label.empty();
    };
    return 2 * numbers < fields.size() ||
           (startsWithName(fields) ? numbers < 2 : anyOf(line.quantities, hasUnit));
  }

  // A row's fields are numbers and names. Gives false for a sentence.
  bool readRow(const std::string& separator, Line& line, bool& hasNumberField) {
    const std::vector<TableField> fields = fieldsOf(line.text, separator);
    const Strings headings = headingsOver(fields, separator);
    const bool isHeaded = !headings.empty();
    std::vector<Quantity> numbers;
    Strings names;
    std::string nameBefore;
    bool isRow = isHeaded || separator != kWideGap;
    for (size_t at = 0; at < fields.size(); ++at) {
      const std::string& text = fields[at].text;
      const std::vector<Quantity> found = Sentence(text).read();
      if (found.size() != 1 || found[0].begin > 0 ||
          trimmed(text.substr(found[0].end)) != found[0].unit.text) {
        isRow &= found.empty() || (isHeaded && !anyOf(found, saysSomething));
        names.push_back(nameBefore = trimmed(text, ": "));
        continue;
      }
      hasNumberField = true;
      Quantity number = found[0];
      isRow &= isHeaded || number.end + 1 >= text.size();  // alone, "1,234 ms" is one number
      number.begin += fields[at].begin;
      number.end += fields[at].begin;
      number.position = numbers.size() + 1;
      number.label = isHeaded ? headings[at] : "";
      number.name = isHeaded ? trimmed(join(names, " ") + ' ' + number.label) : nameBefore;
      nameBefore.clear();
      numbers.push_back(number);
    }
    const bool isSpread = separator == kWideGap && fields.size() > 2;
    const bool mayBeProse = separator[0] == ' ' && !names.empty() && !isSpread;
    if (!isRow || numbers.empty()) return false;
    if (mayBeProse && (!isHeaded || readsAsProse(line, fields, numbers.size()))) return false;
    for (Quantity& number : numbers) {
      number.lead = join(names, " ");
      settleMeaning(number);
    }
    line.quantities = numbers;
    line.isOnlyNumbers = names.empty();
    return true;
  }

  std::map<std::pair<char, size_t>, Strings> headings_;
};

size_t shapeOf(const Line& line) {
  std::string words;
  size_t from = 0;
  const auto addUpTo = [&](size_t end) {
    for (; from < end; ++from) {
      if (isAlphanumeric(line.text[from])) words += line.text[from];
    }
  };
  for (const Quantity& quantity : line.quantities) {
    addUpTo(quantity.begin);
    words += '#' + quantity.label;
    Quantity bare = quantity;
    bare.unit = {};
    const size_t end = takeUnit(line.text, bare);
    from = quantity.unit.isKnown && bare.unit.text == quantity.unit.text ? end : quantity.end;
  }
  addUpTo(line.text.size());
  return std::hash<std::string>()(words);
}

}  // namespace

std::string cleaned(const std::string& line) {
  static const std::pair<std::string, const char*> kSigns[] = {
      {"\xC2\xB5", "u"}, {"\xCE\xBC", "u"},     {"\xC2\xB1", "+/-"},  {"\xE2\x88\x92", "-"},
      {"\xC2\xA0", " "}, {"\xE2\x80\xAF", " "}, {"\xE2\x80\x93", "-"}};
  std::string text;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\033' && line[at + 1] == '[') {
      at = std::min(line.find_first_not_of("0123456789;?", at + 2), line.size());
      continue;
    }
    text += line[at] != '\t' && std::iscntrl(line[at] & 0xFF) != 0 ? ' ' : line[at];
  }
  for (const auto& sign : kSigns) text = replaced(text, sign.first, sign.second);
  return text;
}

Numeral numeralAt(const std::string& text, size_t at, Spaces spaces) {
  Numeral numeral;
  numeral.begin = numeral.end = at;
  const size_t first = text[at] == '-' ? at + 1 : at;
  const bool isWord =
      (strncasecmp(&text[first], "nan", 3) == 0 || strncasecmp(&text[first], "inf", 3) == 0) &&
      endOfWord(text, first, false) == first + 3;
  if (!isWord && !isDigit(text[first]) && !marksDigit(text, first, ".")) return numeral;

  // A comma after a digit shows that commas part a list here.
  const bool isInList = at > 1 && text[at - 1] == ',' && isDigit(text[at - 2]);
  const char* marks = isInList ? "'_" : ",.'_";
  size_t end = isWord ? first + 3 : endOfGroups(text, first, spaces == Spaces::Group ? " " : marks);
  std::string plain = text.substr(at, end - at);
  const bool hasCommas = contains(plain, ",");
  numeral.hasUnclearComma = hasCommas && end - first <= 7;
  plain = without(plain, [](char letter) { return isOneOf(letter, ",.'_ "); });

  const size_t fraction = end < text.size() ? digitsAt(text, end + 1) : 0;
  const bool hasComma = text[end] == ',' && fraction > 0 && !isInList && !hasCommas &&
                        !marksDigit(text, end + 1 + fraction, ".,");
  const bool hasPoint =
      text[end] == '.' && (fraction > 0 || text[end + 1] == ' ' || text[end + 1] == '\0');
  if (!isWord && (hasComma || hasPoint)) {
    plain += '.' + text.substr(end + 1, fraction);
    end += 1 + fraction;
    numeral.decimals = static_cast<int>(fraction);
    numeral.hasUnclearComma = numeral.hasUnclearComma && fraction == 0;
  }
  const std::string exponent = exponentAt(text, end);
  if (!exponent.empty()) {
    plain += 'e' + exponent;
    end += 1 + exponent.size();
    numeral.decimals -= static_cast<int>(std::strtol(exponent.substr(0, 5).c_str(), nullptr, 10));
  }
  numeral.end = end;
  numeral.value = std::strtod(plain.c_str(), nullptr);
  numeral.isWhole = std::isfinite(numeral.value) && !contains(plain, ".") && numeral.decimals <= 0;
  return numeral;
}

void Quantity::rename(const std::string& given) {
  const Better asPrinted = better;
  name = given;
  if (unit.isUnsure() && unitWithin(name).isMeasure()) unit = {};
  settleMeaning(*this);
  if (better == Better::Unknown) better = asPrinted;
}

Quantity quantityOf(const Numeral& numeral, const std::string& line) {
  Quantity quantity;
  static_cast<Numeral&>(quantity) = numeral;
  quantity.text = line.substr(numeral.begin, numeral.end - numeral.begin);
  quantity.name = lastClauseOf(wordsBefore(line, 0, numeral.begin));
  takeUnit(line, quantity);
  settleMeaning(quantity);
  return quantity;
}

void forEachLine(const std::string& output, const std::function<void(const SharedLine&)>& take) {
  TableReader reader;
  for (size_t at = 0, end = 0; at < output.size(); at = end + 1) {
    end = std::min(output.find_first_of("\r\n", at), output.size());
    const auto line = std::make_shared<Line>();
    line->text = cleaned(output.substr(at, end - at));
    reader.read(*line);
    line->shape = shapeOf(*line);
    if (!line->quantities.empty() || anyOf(line->text, isDigit)) take(line);
  }
}

}  // namespace mc
