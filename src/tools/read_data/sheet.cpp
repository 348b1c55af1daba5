#include "sheet.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace mc {
namespace data {
namespace {

// In ASCII, with no currency.
std::string simplified(std::string cell) {
  const auto isPlain = [](char letter) { return letter != '$' && (letter & 0x80) == 0; };
  if (allOf(cell, isPlain)) return cell;
  for (const char* space : {"\u00A0", "\u202F", "\u2009"}) cell = replaced(cell, space, " ");
  for (const char* currency : {"$", "\u20AC", "\u00A3", "\u00A5"})
    cell = replaced(cell, currency, "");
  return trimmed(replaced(replaced(cell, "\u2212", "-"), "\u2019", "'"));
}

// Whether `at` is a thousands mark: after one to three digits that do not start with 0, or after
// an earlier group, and before just three.
bool isThousandsMark(const std::string& text, size_t at, const std::string& before) {
  const size_t end = std::min(text.find_first_not_of("0123456789", at + 1), text.size());
  const bool followsGroup = before.size() > 3 && at > 3 && text[at - 4] == text[at];
  return end - at == 4 && !before.empty() && before[0] != '0' &&
         (before.size() <= 3 || followsGroup) && allOf(before, isDigit);
}

// With a newline at the end of each line, whichever system wrote it.
std::string plainTextOf(std::string text) {
  if (text.find('\0') != std::string::npos) fail("it is not text; save it as CSV");
  if (startsWith(text, "\xEF\xBB\xBF")) text.erase(0, 3);
  for (const char* end : {"\r\r\n", "\r\n", "\r"}) text = replaced(text, end, "\n");
  return replaced(text, "\x1A", "") + '\n';  // DOS's end of file
}

// Reads the cell at `at`, and leaves `at` on the separator or the newline that ends it.
std::string readCell(const std::string& text, char separator, size_t& at, size_t& line) {
  std::string cell;
  while (text[at] == ' ') ++at;
  if (text[at] == '"') {
    const size_t firstLine = line;
    for (++at;; ++at) {
      if (text[at] == '"') {
        ++at;
        if (text[at] != '"') break;  // two stand for one
      }
      if (at + 1 == text.size()) fail("line %zu opens a quote that is never closed", firstLine);
      line += text[at] == '\n' ? 1 : 0;
      cell += text[at] == '\n' ? ' ' : text[at];
    }
  }
  while (text[at] != separator && text[at] != '\n') cell += text[at++];
  return trimmed(cell);
}

// A spreadsheet's errors, such as #N/A and #DIV/0!, start as a comment does.
bool isComment(const std::string& text, size_t at) {
  if (text[at] != '#') return false;
  const size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", at + 1);
  return text[end] != '!' && text[end] != '?' && text.compare(at, 4, "#N/A") != 0;
}

std::vector<SheetRow> rowsOf(const std::string& text, char separator) {
  std::vector<SheetRow> rows;
  size_t line = 1;
  bool isBelowGap = false;
  for (size_t at = 0; at < text.size(); ++at, ++line) {
    if (isComment(text, at) || text.compare(at, 4, "sep=") == 0) {
      at = text.find('\n', at);
      continue;
    }
    SheetRow row = {line, isBelowGap, 0, {readCell(text, separator, at, line)}};
    while (text[at] != '\n') row.cells.push_back(readCell(text, separator, ++at, line));
    row.width = row.cells.size();
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (separator == ' ') row.width = row.cells.size();
    isBelowGap = row.cells.empty();
    if (!isBelowGap) rows.push_back(row);
  }
  return rows;
}

// Enough to get past any title.
constexpr size_t kRowsToJudgeBy = 200;

// Whether at least half of the lines that have a digit have it, outside quotes.
bool separates(const Strings& lines, char separator) {
  size_t withDigits = 0;
  size_t withSeparator = 0;
  for (const std::string& line : lines) {
    if (line[0] == '#' || line.find_first_of("0123456789") == std::string::npos) continue;
    bool isQuoted = false;
    ++withDigits;
    withSeparator += anyOf(line, [&](char letter) {
      isQuoted = isQuoted != (letter == '"');
      return !isQuoted && letter == separator;
    });
  }
  return withSeparator > 0 && 2 * withSeparator >= withDigits;
}

// Whether this mark is part of the numbers, as in 1,5 or 25 %, in a file of one column. Only its
// heading can tell, by being one cell, or a line with just a number and no mark.
bool isWithinNumbers(const Strings& lines, char mark) {
  bool isTold = false;
  bool hasBegun = false;
  for (const std::string& line : lines) {
    const bool hasMark = trimmed(line).find(mark) != std::string::npos;
    if (isNumber(trimmed(line))) {
      hasBegun = true;
      isTold = isTold || !hasMark;
    } else if (!hasBegun) {
      isTold = !hasMark || mark == ' ' || line[0] == '"';
    } else if (hasMark && line[0] != '#') {
      return false;
    }
  }
  return hasBegun && isTold;
}

char separatorOf(const std::string& text, bool wantsColumns) {
  Strings lines = split(text.substr(0, text.rfind('\n', 1 << 20)), "\n");
  if (startsWith(text, "sep=")) return text[4];
  lines.resize(std::min(lines.size(), kRowsToJudgeBy));
  for (const char separator : {'\t', ';', '|'}) {
    if (separates(lines, separator)) return separator;
  }
  for (const char separator : {',', ' '}) {
    if (separates(lines, separator) && (wantsColumns || !isWithinNumbers(lines, separator)))
      return separator;
  }
  return 0;
}

}  // namespace

double numberIn(const std::string& cell, char decimal) {
  std::string text = simplified(cell);
  double scale = 1;
  if (text.size() > 2 && text.front() == '(' && text.back() == ')')
    text = '-' + text.substr(1, text.size() - 2);
  if (!text.empty() && text.back() == '%') {
    text = trimmed(text.substr(0, text.size() - 1));
    scale = 100;
  }
  if (!text.empty() && (text[0] == '-' || text[0] == '+')) {
    scale = text[0] == '-' ? -scale : scale;
    text = trimmed(text.substr(1));
  }
  if (text.empty() || !(isDigit(text[0]) || text[0] == decimal)) return NAN;

  // A plain space may lie between two numbers. A no-break one, which is now plain too, cannot.
  const char* marks = contains(cell, " ") ? ".,'" : ".,' ";
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == decimal) {
      plain += '.';
    } else if (isDigit(text[at]) || std::strchr("eE+-", text[at]) != nullptr) {
      plain += text[at];
    } else if (std::strchr(marks, text[at]) == nullptr || !isThousandsMark(text, at, plain)) {
      return NAN;
    }
  }
  char* end = nullptr;
  const double size = std::strtod(plain.c_str(), &end);
  return *end == '\0' ? size / scale : NAN;
}

bool isNumber(const std::string& cell) {
  return !std::isnan(numberIn(cell, '.')) || !std::isnan(numberIn(cell, ','));
}

bool isMissing(const std::string& cell) {
  return cell.size() <= 4 &&
         isAmong(lowered(cell), {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"});
}

Sheet sheetOf(const std::string& bytes, bool wantsColumns) {
  const std::string text = plainTextOf(bytes);
  const char separator = separatorOf(text, wantsColumns);
  return {separator, rowsOf(text, separator)};
}

}  // namespace data
}  // namespace mc
