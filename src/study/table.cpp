#include "table.h"

#include <cstdlib>
#include <fstream>
#include <limits>

#include "text.h"

namespace mc {
namespace {

std::vector<std::string> cellsIn(const std::string& line) {
  std::vector<std::string> cells(1);
  bool inQuotes = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"' && inQuotes && line[at + 1] == '"') {
      cells.back() += line[++at];
    } else if (line[at] == '"') {
      inQuotes = !inQuotes;
    } else if (line[at] == ',' && !inQuotes) {
      cells.emplace_back();
    } else {
      cells.back() += line[at];
    }
  }
  return cells;
}

// Numbers and plain words stand bare.
std::string written(const std::string& text) {
  return text.find_first_of(",\" ") == std::string::npos ? text : csvText(text);
}

}  // namespace

const std::string& Row::operator[](const std::string& column) const {
  static const std::string empty;
  for (const Cell& cell : cells_) {
    if (cell.column == column) return cell.text;
  }
  return empty;
}

double Row::number(const std::string& column) const {
  const std::string& text = (*this)[column];
  return text.empty() ? 0 : parseReal(column, text);
}

std::uint64_t Row::count(const std::string& column) const {
  const std::string& text = (*this)[column];
  return text.empty() ? 0 : parseWhole(column, text, 0, std::numeric_limits<std::uint64_t>::max());
}

void Row::set(const std::string& column, const std::string& text) {
  for (Cell& cell : cells_) {
    if (cell.column != column) continue;
    cell.text = text;
    return;
  }
  cells_.push_back({column, text});
}

void Row::set(const Row& cells) {
  for (const Cell& cell : cells.cells()) set(cell.column, cell.text);
}

std::string csvHeader(const Row& row) {
  std::string line;
  for (const Cell& cell : row.cells()) line += ',' + cell.column;
  return line.erase(0, 1);
}

std::string csvLine(const Row& row) {
  std::string line;
  for (const Cell& cell : row.cells()) line += ',' + written(cell.text);
  return line.erase(0, 1);
}

std::string csvOf(const Table& table, const Row& heading) {
  Row columns = heading;
  for (const Row& row : table) {
    for (const Cell& cell : row.cells()) columns.set(cell.column, "");
  }
  std::string text = csvHeader(columns) + '\n';
  for (const Row& row : table) {
    Row whole;
    for (const Cell& cell : columns.cells()) whole.set(cell.column, row[cell.column]);
    text += csvLine(whole) + '\n';
  }
  return text;
}

Table readTable(std::istream& text, const std::string& name) {
  std::string line;
  std::getline(text, line);
  const std::vector<std::string> columns = cellsIn(line);
  Table table;
  while (std::getline(text, line)) {
    const std::vector<std::string> cells = cellsIn(line);
    if (cells.size() != columns.size() || text.eof()) {
      fail("%s, line %zu: the row is not whole", name.c_str(), table.size() + 2);
    }
    table.emplace_back();
    for (size_t at = 0; at < cells.size(); ++at) table.back().set(columns[at], cells[at]);
  }
  return table;
}

Table readTable(const std::string& path) {
  std::ifstream file(path.c_str());
  return readTable(file, path);
}

}  // namespace mc
