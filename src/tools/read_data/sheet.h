// A file that a spreadsheet saved as text, cut into cells.
#pragma once

#include <string>
#include <vector>

#include "../../util/text.h"

namespace mc {
namespace data {

// The number in a cell if `decimal` is its decimal mark, and otherwise NaN. It may have thousands
// marks, a currency's sign, a percent sign, or brackets for a minus.
double numberIn(const std::string& cell, char decimal);

// With either decimal mark.
bool isNumber(const std::string& cell);

// Whether it is empty, or says that there is no value, as NA does.
bool isMissing(const std::string& cell);

struct SheetRow {
  size_t line;      // where it starts, from 1
  bool isBelowGap;  // an empty row lies between it and the one before
  size_t width;     // its cells, with any empty ones at the end
  Strings cells;    // with no quotes, and no spaces at their ends; the last is not empty

  const std::string& cell(size_t column) const {
    static const std::string empty;
    return column < cells.size() ? cells[column] : empty;
  }
};

struct Sheet {
  char separator;              // 0 for a file of one column
  std::vector<SheetRow> rows;  // without those that are empty, or comments
};

// `wantsColumns` settles that lines such as 1,5 are two columns and not a decimal comma.
Sheet sheetOf(const std::string& bytes, bool wantsColumns);

// ---- The measurements in one column: column.cpp -------------------------------------------------

constexpr size_t kMaxValues = 1 << 20;  // as many rows as a spreadsheet has

struct Column {
  std::string name;  // its number, and its heading if it has one
  size_t firstLine;
  size_t lastLine;
  std::vector<double> values;                    // in the file's order
  size_t missing;                                // rows with no value there
  std::vector<std::uint64_t> linesOfStatistics;  // such as "Total" at the end, which are left out
};

// `wanted` is a heading, a number from 1, or empty for the only column of numbers. Where the file
// can be read in two ways this fails, and names the line.
Column readColumn(const std::string& bytes, const std::string& wanted);

}  // namespace data
}  // namespace mc
