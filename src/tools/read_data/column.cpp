#include <algorithm>
#include <cmath>
#include <numeric>

#include "sheet.h"

namespace mc {
namespace data {
namespace {

// Where a sheet's one table lies, less the titles above it and the totals and remarks below.
struct Table {
  std::vector<SheetRow> headings;  // none, or one, or more if there are units; each is `width` wide
  std::vector<SheetRow> rows;      // at least one
  size_t width;
  size_t summaries;  // rows such as "Total" at the end, which are left out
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

Strings wordsIn(const SheetRow& row) { return split(lowered(join(row.cells, " ")), " :.()"); }

bool isTotal(const std::string& word) {
  return word == "total" || word == "totals" || word == "subtotal";
}

bool isSummary(const Strings& words) {
  static const Strings labels = split(
      "grand sum mean average avg median min max minimum maximum count stdev stddev sd std var "
      "variance",
      " ");
  return !words.empty() && (isTotal(words[0]) || isAmong(words[0], labels));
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

void checkRow(const SheetRow& row, const SheetRow& top, bool isFirst) {
  if (row.isBelowGap && !isFirst) {
    fail(
        "line %zu is below an empty line, so it could be a total or another table. Delete it and "
        "what follows, or else the empty line.",
        row.line);
  }
  const Strings words = wordsIn(row);
  if (isSummary(words) || anyOf(words, isTotal)) {
    fail("line %zu looks like a total, among the values. Delete the totals, or else rename it.",
         row.line);
  }
  if (row.cells.size() > top.cells.size() || row.width < top.cells.size()) refuseWidth(row, top);
}

// Fails, naming the line, if a heading, a total or another table could be taken for values.
Table tableOf(Rows rows) {
  if (!anyOf(rows, hasNumber)) fail("it has no numbers");
  dropRemarks(rows);
  const size_t first = firstOfValues(rows);
  Table table = {headingsAbove(rows, first), {}, 0, 0};
  for (; rows.size() > first + 1 && isSummary(wordsIn(rows.back())); ++table.summaries)
    rows.pop_back();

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
    if (isRepeat && !rows[at].isBelowGap) continue;
    checkRow(rows[at], top, at == first);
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

// A total with no label, or with one in another language.
bool endsInItsSum(const std::vector<double>& values) {
  const auto last = values.end() - 1;
  const auto terms = std::count_if(values.begin(), last, [](double value) { return value != 0; });
  const double sum = std::accumulate(values.begin(), last, 0.0);
  return terms >= 3 && std::fabs(sum - *last) < 1e-6 * std::fabs(sum) &&
         std::find(values.begin(), last, *last) == last;
}

}  // namespace

Column readColumn(const std::string& bytes, const std::string& wanted) {
  Sheet sheet = sheetOf(bytes, numberOfColumn(wanted) > 1);
  const Table table = tableOf(std::move(sheet.rows));
  const size_t at = columnFor(table, wanted);
  checkHeadings(table, at, wanted);
  const char decimal = decimalMarkOf(table, at, sheet.separator);
  Column column = {nameOf(table, at), table.rows[0].line, 0, {}, 0, table.summaries};
  for (const SheetRow& row : table.rows) {
    if (isMissing(row.cell(at))) {
      ++column.missing;
    } else {
      column.values.push_back(valueIn(row, at, decimal));
      column.lastLine = row.line;
    }
  }
  if (column.values.empty()) fail("column %s has no numbers", column.name.c_str());
  if (column.values.size() > kMaxValues) {
    fail("it has %zu values, and the most is %zu", column.values.size(), kMaxValues);
  }
  if (endsInItsSum(column.values)) {
    fail("line %zu is the sum of the values above it. Delete it, or move it up if it is a value.",
         column.lastLine);
  }
  return column;
}

}  // namespace data
}  // namespace mc
