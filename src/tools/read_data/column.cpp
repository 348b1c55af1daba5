#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "../../util/table.h"
#include "sheet.h"

namespace mc {
namespace data {
namespace {

// Where a sheet's one table lies, less the titles above it and the remarks below.
struct Table {
  std::vector<SheetRow> headings;  // none, or one, or more if there are units; each is `width` wide
  std::vector<SheetRow> rows;      // at least one
  size_t width;
};

using Rows = std::vector<SheetRow>;

bool hasNumber(const SheetRow& row) { return anyOf(row.cells, isNumber); }

// A number, or a word such as NA.
bool isValue(const std::string& cell) {
  return isNumber(cell) || (!cell.empty() && isMissing(cell));
}

// The first row with a number, or those with an NA between it and the heading.
size_t firstOfValues(const Rows& rows) {
  size_t first = findIf(rows, hasNumber) - rows.begin();
  while (first > 1 && !rows[first].isBelowGap && !rows[first - 1].isBelowGap &&
         anyOf(rows[first - 1].cells, isValue))
    --first;
  return first;
}

Strings nameOf(const SheetRow& row) {
  return split(lowered(join(without(row.cells, isValue), " ")), " :.()");
}

bool namesStatistic(const SheetRow& row) {
  const Strings words = nameOf(row);
  const auto isTotal = [](const std::string& word) {
    return isOneOf(word, "total totals subtotal");
  };
  return anyOf(words, isTotal) ||
         (!words.empty() &&
          isOneOf(words[0], "mean average avg median minimum maximum stdev stddev variance"));
}

// These may as well start the name of a person or a place, so only the row's number can tell.
std::string statisticHintedBy(const SheetRow& row) {
  static const mc::Row hints = {
      {"sum", "sum"},      {"grand", "mean"},    {"min", "least"},
      {"max", "greatest"}, {"count", "count"},   {"n", "count"},
      {"sd", "deviation"}, {"std", "deviation"}, {"standard", "deviation"},
      {"var", "variance"}};
  return nameOf(row).empty() ? "" : hints[nameOf(row)[0]];
}

bool mayNameStatistic(const SheetRow& row) {
  return namesStatistic(row) || !statisticHintedBy(row).empty();
}

// Whether the two can have the same columns.
bool linesUp(const SheetRow& one, const SheetRow& other) {
  return one.cells.size() <= other.width && other.cells.size() <= one.width;
}

// The widest of the rows that run down to the first values and line up with them.
Rows headingsAbove(const Rows& rows, size_t first) {
  Rows headings;
  for (size_t at = first; at > 0 && linesUp(rows[at - 1], rows[first]); --at) {
    const SheetRow& row = rows[at - 1];
    if (!headings.empty() && row.cells.size() > headings[0].cells.size()) headings.clear();
    if (headings.empty() || row.cells.size() == headings[0].cells.size())
      headings.insert(headings.begin(), row);
    if (row.isBelowGap) break;
  }
  return headings;
}

[[noreturn]] void refuseWidth(const SheetRow& row, const SheetRow& top) {
  fail(
      "line %zu has %zu cell(s), and line %zu has %zu. Save it as CSV, with a heading over every "
      "column (in R, row.names=FALSE), and put # before any title.",
      row.line, row.cells.size(), top.line, top.cells.size());
}

// Words under a gap.
void dropRemarks(Rows& rows) {
  const auto last = std::find_if(rows.rbegin(), rows.rend(), hasNumber);
  rows.erase(
      std::find_if(last.base(), rows.end(), [](const SheetRow& row) { return row.isBelowGap; }),
      rows.end());
}

// Fails, naming the line, if a heading could be taken for values.
Table tableOf(Rows rows) {
  if (!anyOf(rows, hasNumber)) fail("it has no numbers");
  dropRemarks(rows);
  const size_t first = firstOfValues(rows);
  Table table = {headingsAbove(rows, first), {}, 0};
  const bool isHeaded = !table.headings.empty();
  const SheetRow top = isHeaded ? table.headings[0] : rows[first];
  if (!isHeaded && first > 0 && !top.isBelowGap) refuseWidth(top, rows[first - 1]);
  if (!isHeaded && !allOf(top.cells, isValue)) {
    fail(
        "line %zu could be a heading, a title or values. Give every column a heading that is not "
        "a number, and put # before any title.",
        top.line);
  }
  table.width = top.cells.size();
  for (size_t at = first; at < rows.size(); ++at) {
    const bool isRepeat = isHeaded && at > first && rows[at].cells == top.cells;  // joined files
    if (isRepeat) continue;
    const bool fits = rows[at].cells.size() <= table.width && rows[at].width >= table.width;
    if (!fits && !namesStatistic(rows[at])) refuseWidth(rows[at], top);
    table.rows.push_back(std::move(rows[at]));
  }
  return table;
}

// A column's number from 1, or else 0.
size_t numberOfColumn(const std::string& wanted) {
  return !wanted.empty() && wanted.size() < 6 && allOf(wanted, isDigit) ? std::stoul(wanted) : 0;
}

std::string nameOf(const Table& table, size_t column) {
  const std::string words = table.headings.empty() ? "" : table.headings[0].cell(column);
  return format("%zu", column + 1) + (words.empty() ? "" : format(" '%.40s'", words.c_str()));
}

// With or without its unit, as in "Load (kN)".
bool isHeaded(const Table& table, size_t column, const std::string& wanted) {
  return anyOf(table.headings, [&](const SheetRow& row) {
    const std::string cell = lowered(row.cell(column));
    const std::string name = lowered(wanted);
    return name == cell || name == trimmed(cell.substr(0, cell.find_first_of("([")));
  });
}

// Those with more numbers than words. R and pandas put row numbers first, under no heading.
std::vector<size_t> numericColumns(const Table& table) {
  constexpr size_t kRowsToJudgeBy = 1000;
  std::vector<size_t> columns;
  for (size_t column = 0; column < table.width; ++column) {
    int lead = 0;
    bool hasAny = false;
    for (size_t at = 0; at < std::min(table.rows.size(), kRowsToJudgeBy); ++at) {
      const std::string& cell = table.rows[at].cell(column);
      hasAny = hasAny || isNumber(cell);
      lead += isNumber(cell) ? 1 : isMissing(cell) ? 0 : -1;
    }
    if (hasAny && lead >= 0) columns.push_back(column);
  }
  if (columns.size() > 1 && columns[0] == 0 && isHeaded(table, 0, "") && table.headings.size() == 1)
    columns.erase(columns.begin());
  return columns;
}

size_t columnFor(const Table& table, const std::string& wanted) {
  std::vector<size_t> found;
  for (size_t column = 0; column < table.width && !wanted.empty(); ++column) {
    if (isHeaded(table, column, wanted)) found.push_back(column);
  }
  const size_t number = numberOfColumn(wanted);
  if (found.empty() && number >= 1 && number <= table.width) return number - 1;
  if (wanted.empty()) found = numericColumns(table);
  if (found.size() == 1) return found[0];

  Strings names;
  for (const size_t column : found.empty() ? numericColumns(table) : found)
    names.push_back(nameOf(table, column));
  if (names.empty()) fail("it has no column of numbers");
  const std::string fault = wanted.empty()  ? "it has several columns of numbers"
                            : found.empty() ? "it has no column '" + wanted + "'"
                                            : "it has several columns '" + wanted + "'";
  fail("%s. Write empirical(file,column) with the heading or the number of one of these: %s",
       fault.c_str(), join(names, "; ").c_str());
}

// The mark of the first cell that can be read in only one way, or 0.
char plainMarkIn(const Table& table, size_t firstColumn, size_t endColumn) {
  for (const SheetRow& row : table.rows) {
    for (size_t column = firstColumn; column < endColumn; ++column) {
      const bool takesPoint = !std::isnan(numberIn(row.cell(column), '.'));
      const bool takesComma = !std::isnan(numberIn(row.cell(column), ','));
      if (takesPoint != takesComma) return takesPoint ? '.' : ',';
    }
  }
  return 0;
}

// If every number is like 1,234 only the file's separator can tell, and then only of its usual
// mark.
char decimalMarkOf(const Table& table, size_t column, char separator) {
  const char own = plainMarkIn(table, column, column + 1);
  const char plain = own != 0 ? own : plainMarkIn(table, 0, table.width);
  if (plain != 0) return plain;
  const char usual = separator == ';' ? ',' : '.';
  for (const SheetRow& row : table.rows) {
    const std::string& cell = row.cell(column);
    if (isNumber(cell) && cell.find(usual == '.' ? ',' : '.') != std::string::npos) {
      fail(
          "line %zu has '%s', whose mark could be for decimals or for thousands. Save the file "
          "with no thousands marks, or with four decimals.",
          row.line, cell.c_str());
    }
  }
  return usual;
}

double valueIn(const SheetRow& row, size_t column, char decimal) {
  const std::string& cell = row.cell(column);
  const double value = numberIn(cell, decimal);
  if (std::isnan(value)) {
    fail("line %zu has '%.40s', which is not a number%s", row.line, cell.c_str(),
         isNumber(cell) ? format(" with '%c' as its decimal mark, like the others", decimal).c_str()
                        : "");
  }
  if (std::fabs(value) > 1e30)
    fail("line %zu has %.40s, which is beyond 1e30", row.line, cell.c_str());
  return value;
}

// A first value gone wrong, such as 1O or <5, would pass for a heading or a unit.
void checkHeadings(const Table& table, size_t column, const std::string& wanted) {
  for (const SheetRow& row : table.headings) {
    const std::string cell = lowered(row.cell(column));
    const Strings words = split(cell, " ");
    if (words.empty() || cell == lowered(wanted)) continue;
    const bool isUnderHeading = &row != table.headings.data() && table.width > 1;
    const bool hasWideDigit = cell >= "\uFF10" && cell < "\uFF1A";
    if (cell.find_first_of("0123456789<>~#") == 0 || hasWideDigit || cell == "inf" ||
        cell == "-inf" ||
        ((isUnderHeading || contains(words.back(), ".")) && isNumber(words.back()))) {
      fail("line %zu has '%.40s', which is not a number. If it is a title, put # before it.",
           row.line, row.cell(column).c_str());
    }
  }
}

// ---- Rows that may be no measurements -----------------------------------------------------------

// Statistics stand at the end, and there are few of them.
constexpr size_t kMostStatistics = 16;

int decimalsIn(const std::string& cell, char decimal) {
  const size_t mark = cell.find(decimal);
  if (mark == std::string::npos) return 0;
  return static_cast<int>(std::min(cell.find_first_not_of("0123456789", mark + 1), cell.size()) -
                          mark - 1);
}

std::map<std::string, double> statisticsOf(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  double squares = 0;
  for (const double value : values) squares += std::pow(value - sum / count, 2);
  const auto ends = std::minmax_element(values.begin(), values.end());
  return {{"sum", sum},
          {"mean", sum / count},
          {"count", count},
          {"least", *ends.first},
          {"greatest", *ends.second},
          {"deviation", std::sqrt(squares / (count - 1))},
          {"deviation (over n)", std::sqrt(squares / count)},
          {"variance", squares / (count - 1)},
          {"variance (over n)", squares / count}};
}

struct Printed {
  double value;
  int decimals;
};

// The statistic of the values above it that a row's number is, or nothing. Values fit one by chance
// too, so something else must set the row apart.
std::string statisticIn(const Rows& rows, size_t at, Printed number,
                        const std::vector<double>& above, int decimalsAbove) {
  if (above.size() < 2 || at + kMostStatistics < rows.size() || 2 * at < rows.size()) return "";
  const std::string hint = statisticHintedBy(rows[at]);
  const bool followsGap = rows[at].isBelowGap && !rows[at - 1].isBelowGap &&
                          nameOf(rows[at]).empty() && at + 3 >= rows.size();
  const bool isFiner = number.decimals > decimalsAbove && above.size() > 2;
  const bool isNew = std::count(above.begin(), above.end(), number.value) == 0 &&
                     countIf(above, [](double value) { return value != 0; }) > 2;
  for (const auto& statistic : statisticsOf(above)) {
    const bool isExact = isOneOf(statistic.first, "sum count least greatest");
    const double rounding =
        isExact ? 1e-6 * std::fabs(number.value) : 0.51 * std::pow(0.1, number.decimals);
    const bool standsApart = followsGap || isFiner ||
                             (!hint.empty() && startsWith(statistic.first, hint)) ||
                             (statistic.first == "sum" && isNew);
    if (standsApart && std::fabs(statistic.second - number.value) <= rounding)
      return statistic.first;
  }
  return "";
}

// Whether that row and all below it are statistics by their names, and are so left out. Fails if
// it may be one.
bool startsStatistics(const Rows& rows, size_t at, const std::string& statistic) {
  const bool isNamed = namesStatistic(rows[at]);
  const bool isSure =
      isNamed || (!statistic.empty() && (at + 1 < rows.size() || statistic == "sum"));
  if (at > 0 && isSure && std::all_of(&rows[at], &rows.back() + 1, mayNameStatistic)) return true;
  if (isNamed)
    fail("line %zu looks like a total, among the values. Delete the totals, or else rename it.",
         rows[at].line);
  if (statistic.empty()) return false;
  fail("line %zu is the %s of the values above it. Delete it, or move it up if it is a value.",
       rows[at].line, statistic.c_str());
}

// Where all the rest have names, those at the end that have none were added by another hand.
void checkNamelessEnd(const Rows& rows) {
  const auto isNameless = [](const SheetRow& row) { return nameOf(row).empty(); };
  if (!isNameless(rows.back())) return;
  const auto first = findIf(rows, isNameless);
  if (first - rows.begin() < 3 || !std::all_of(first, rows.end(), isNameless) ||
      rows.end() - first > std::min<std::ptrdiff_t>(first - rows.begin(), kMostStatistics))
    return;
  fail(
      "line %zu has no name, unlike those above it, so it could be a statistic. Delete it, or give "
      "it a name.",
      first->line);
}

// With no heading, a year or a count that is unlike the values under it may be one.
void checkFirstValue(const Column& column) {
  const std::vector<double> rest(column.values.begin() + 1, column.values.end());
  const double first = column.values[0];
  const auto isWhole = [](double value) { return value == std::floor(value); };
  const auto isYear = [&](double value) {
    return isWhole(value) && value >= 1900 && value <= 2100;
  };
  if (rest.size() < 2) return;
  const auto ends = std::minmax_element(rest.begin(), rest.end());
  const double width = *ends.second - *ends.first;
  const bool isUnlike = first < *ends.first - width || first > *ends.second + width ||
                        (rest.size() > 4 && !anyOf(rest, isWhole));
  if (isUnlike && (isYear(first) || first == static_cast<double>(rest.size())))
    fail(
        "line %zu has %g, which could be a heading or a value. Put # before a heading, or a word "
        "on a line above a value.",
        column.firstLine, first);
}

}  // namespace

Column readColumn(const std::string& bytes, const std::string& wanted) {
  Sheet sheet = sheetOf(bytes, numberOfColumn(wanted) > 1);
  const Table table = tableOf(std::move(sheet.rows));
  const size_t at = columnFor(table, wanted);
  checkHeadings(table, at, wanted);
  const char decimal = decimalMarkOf(table, at, sheet.separator);
  const Rows& rows = table.rows;
  Column column = {nameOf(table, at), rows[0].line, 0, {}, 0, {}};
  int mostDecimals = 0;
  for (size_t row = 0; row < rows.size(); ++row) {
    const std::string& cell = rows[row].cell(at);
    const Printed number = {numberIn(cell, decimal), decimalsIn(cell, decimal)};
    if (startsStatistics(rows, row, statisticIn(rows, row, number, column.values, mostDecimals))) {
      while (row < rows.size()) column.linesOfStatistics.push_back(rows[row++].line);
    } else if (isMissing(cell)) {
      ++column.missing;
    } else {
      column.values.push_back(valueIn(rows[row], at, decimal));
      column.lastLine = rows[row].line;
      mostDecimals = std::max(mostDecimals, number.decimals);
    }
  }
  if (column.values.empty()) fail("column %s has no numbers", column.name.c_str());
  if (column.values.size() > kMaxValues) {
    fail("it has %zu values, and the most is %zu", column.values.size(), kMaxValues);
  }
  checkNamelessEnd(rows);
  if (table.headings.empty()) checkFirstValue(column);
  return column;
}

}  // namespace data
}  // namespace mc
