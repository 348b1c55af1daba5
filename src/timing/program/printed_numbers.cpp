#include "printed_numbers.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "../../util/pattern.h"

namespace mc {
namespace {

constexpr size_t kLongestLine = 20000;

const Pattern& numberPattern() {
  static const Pattern number(
      "-?([0-9]+([.,'_][0-9]+)*\\.?|\\.[0-9]+|\\b(nan|inf)\\b)(e[-+]?[0-9]+)?( *%|[KM]\\b)?");
  return number;
}

std::string trimmed(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\"");
  return first == std::string::npos
             ? ""
             : text.substr(first, text.find_last_not_of(" \t\"") + 1 - first);
}

bool isNumber(const std::string& text) {
  return !text.empty() && numberPattern().find(text).text == text;
}

// "1,048,576" has groups of thousands, and "31,50" a decimal comma.
std::string plainDigits(const std::string& text) {
  static const Pattern hasGroupsOfCommas("^-?[1-9][0-9]{0,2}(,[0-9]{3})+([^0-9,]|$)");
  static const Pattern hasGroupsOfPoints("\\..*[.,]");
  const bool commaIsDecimal =
      hasGroupsOfPoints.isIn(text) || (contains(text, ",") && !hasGroupsOfCommas.isIn(text));
  std::string digits;
  for (const char letter : text) {
    if (letter == (commaIsDecimal ? ',' : '.')) digits += '.';
    if (!contains(".,'_ ", {letter})) digits += letter;
  }
  return digits;
}

// A line as a table's row: cut at the first of these marks that it has, or else at spaces.
Strings fieldsIn(const std::string& line) {
  for (const char* mark : {";", "|", ",", "\t"}) {
    if (!contains(trimmed(line), mark)) continue;
    Strings fields = split(line, mark);
    std::transform(fields.begin(), fields.end(), fields.begin(), trimmed);
    return fields;
  }
  return split(line, " ");
}

// Headings of several words are set apart by wider gaps.
Strings headingsIn(const std::string& line, size_t count) {
  static const Pattern gap("  +");
  if (fieldsIn(line).size() == count) return fieldsIn(line);
  Strings headings;
  Pattern::Match match = gap.find(trimmed(line));
  for (; match.found; match = gap.find(match.after)) headings.push_back(match.before);
  headings.push_back(match.before);
  return headings.size() == count ? headings : Strings();
}

// Nothing unless it is a row of numbers, or under headings a row that starts no sentence.
PrintedLine readRow(const std::string& line, const std::string& headingLine) {
  static const Pattern sentence("[=:] *[0-9]|[0-9] +[a-z]");
  const Strings fields = fieldsIn(line);
  const Strings headings = headingsIn(headingLine, fields.size());
  PrintedLine numbers;
  for (size_t at = 0; at < fields.size(); ++at) {
    if (isNumber(fields[at]))
      numbers.push_back({fields[at], headings.empty() ? "" : headings[at], ""});
  }
  const bool isRow = numbers.size() == fields.size() || (!headings.empty() && !sentence.isIn(line));
  return isRow ? numbers : PrintedLine();
}

// As in "rate = 1 234.5". Without the label, those would be two numbers.
std::string withoutSpacesInNumbers(const std::string& line) {
  static const Pattern grouped("[=:] *[0-9]{1,3}( [0-9]{3})+([.,][0-9]+)? *($|[,;]|[a-z]+/)");
  Pattern::Match match = grouped.find(line);
  if (!match.found) return line;
  for (size_t at = 1; at + 1 < match.text.size(); ++at) {
    if (match.text[at] == ' ' && std::isdigit(match.text[at - 1]) &&
        std::isdigit(match.text[at + 1]))
      match.text[at] = '_';
  }
  return match.before + match.text + withoutSpacesInNumbers(match.after);
}

PrintedLine readSentence(const std::string& line) {
  static const Pattern label("[^,;:=|]*[=:][ \t]*$");
  static const Pattern unit("^ *[a-z][a-z/-]*( +per +[a-z]+)?");
  static const Pattern assignment("^ *=");
  PrintedLine numbers;
  for (Pattern::Match number = numberPattern().find(withoutSpacesInNumbers(line)); number.found;
       number = numberPattern().find(number.after)) {
    // In "2 threads : 1000 trials", the word is the first number's unit, and not the second's
    // label.
    const bool followsUnit =
        !numbers.empty() && numbers.back().label.empty() &&
        trimmed(number.before.substr(0, number.before.find(':'))) == numbers.back().unit;
    const std::string words =
        label.find(followsUnit ? number.before.substr(number.before.find(':') + 1) : number.before)
            .text;
    const Pattern::Match after = unit.find(number.after);
    numbers.push_back({number.text, trimmed(words.substr(0, words.find_first_of("=:"))),
                       assignment.isIn(after.after) ? "" : trimmed(after.text)});
    if (numbers.back().isBare()) numbers.pop_back();
  }
  return numbers;
}

}  // namespace

double PrintedNumber::value() const {
  const size_t suffix = std::string("KM").find(static_cast<char>(std::toupper(text.back())));
  return std::strtod(plainDigits(text).c_str(), nullptr) *
         (suffix == std::string::npos ? 1 : std::pow(1024, suffix + 1));
}

int PrintedNumber::decimals() const {
  if (!std::isfinite(value())) return 0;
  const std::string digits = plainDigits(text);
  const size_t end = std::min(digits.find_first_of("eE%kKmM"), digits.size());
  const size_t point = std::min(digits.find('.'), end - 1);
  const auto exponent = end < digits.size() ? std::strtol(&digits[end + 1], nullptr, 10) : 0;
  return static_cast<int>(end - point - 1 - exponent);
}

bool PrintedNumber::hasUnclearComma() const {
  static const Pattern unclear("^[1-9][0-9]{0,2},[0-9]{3}$");
  return unclear.isIn(text);
}

bool PrintedNumber::isWhole() const {
  return std::isfinite(value()) && !isPercent() && !contains(plainDigits(text), ".");
}

std::vector<PrintedLine> numbersIn(const std::string& output) {
  static const Pattern colours("\033\\[[0-9;]*m");
  static const Pattern headings("^[^0-9]*[a-z][^0-9]*$");
  std::vector<PrintedLine> lines;
  std::string headingLine;
  for (std::string line : split(output, "\r\n")) {
    line = colours.removedFrom(line.substr(0, kLongestLine));
    if (headings.isIn(line)) headingLine = line;
    PrintedLine numbers = readRow(line, headingLine);
    if (numbers.empty()) numbers = readSentence(line);
    if (!numbers.empty()) lines.push_back(numbers);
  }
  return lines;
}

}  // namespace mc
