#include "table.h"

#include <algorithm>
#include <fstream>
#include <limits>

namespace mc {
namespace {

constexpr char kFormulaStarts[] = "=+-@";

Strings fieldsIn(const std::string& line) {
  Strings fields(1);
  bool inQuotes = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"' && inQuotes && line[at + 1] == '"') {
      fields.back() += line[++at];
    } else if (line[at] == '"') {
      inQuotes = !inQuotes;
      if (inQuotes && line[at + 1] == '\'' && isOneOf(line[at + 2], kFormulaStarts)) ++at;
    } else if (line[at] == ',' && !inQuotes) {
      fields.emplace_back();
    } else {
      fields.back() += line[at];
    }
  }
  return fields;
}

// Numbers and plain words stand bare. Other text is quoted, on one line, and behind an apostrophe
// if a spreadsheet would take it for a formula.
std::string written(const std::string& text, bool isUsersText) {
  const auto isPlain = [](char letter) {
    return isAlphanumeric(letter) || isOneOf(letter, "._+-");
  };
  const bool isFormula = isOneOf(text[0], kFormulaStarts) && (isUsersText || !allOf(text, isPlain));
  const bool hasMarks = text.find_first_of(",\" ") != std::string::npos || plainText(text) != text;
  if (text.empty() || !(isUsersText || isFormula || hasMarks)) return text;
  return (isFormula ? "\"'" : "\"") + replaced(plainText(text), "\"", "\"\"") + '"';
}

// As nearly all of a table's rows have, which spares looking each column up.
bool haveSameColumns(const Row& a, const Row& b) {
  const auto same = [](const Field& x, const Field& y) { return x.column == y.column; };
  return a.fields().size() == b.fields().size() &&
         std::equal(a.fields().begin(), a.fields().end(), b.fields().begin(), same);
}

}  // namespace

Row::Row(const Strings& columns, const Strings& texts) : fields_(columns.size()) {
  for (size_t at = 0; at < columns.size(); ++at) fields_[at] = {columns[at], texts.at(at)};
}

const std::string& Row::operator[](const std::string& column) const {
  static const std::string empty;
  for (const Field& field : fields_) {
    if (field.column == column) return field.text;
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

Strings Row::columns() const {
  return mapped(fields_, [](const Field& field) { return field.column; });
}

Row Row::restrictedTo(const Strings& columns) const {
  return {columns, mapped(columns, [&](const std::string& column) { return (*this)[column]; })};
}

void Row::set(const std::string& column, const std::string& text) {
  for (Field& field : fields_) {
    if (field.column != column) continue;
    field.text = text;
    return;
  }
  fields_.push_back({column, text});
}

void Row::set(const Row& fields) {
  for (const Field& field : fields.fields()) set(field.column, field.text);
}

bool matches(const Row& row, const Row& pattern) {
  return allOf(pattern.fields(),
               [&](const Field& field) { return row[field.column] == field.text; });
}

Table rowsWhere(const Table& table, const Row& pattern) {
  return only(table, [&](const Row& row) { return matches(row, pattern); });
}

Row rowWhere(const Table& table, const Row& pattern) {
  const auto found = findIf(table, [&](const Row& row) { return matches(row, pattern); });
  return found == table.end() ? Row() : *found;
}

Row rowWithMost(const Table& table, const std::string& column) {
  Row most;
  for (const Row& row : table) {
    if (row.number(column) > most.number(column)) most = row;
  }
  return most;
}

Strings columnOf(const Table& table, const std::string& name) {
  return mapped(table, [&](const Row& row) { return row[name]; });
}

std::string settingOf(const Row& values) {
  std::string text;
  for (const Field& value : values.fields()) text += ' ' + value.column + '=' + value.text;
  return text.erase(0, 1);
}

Row listsIn(const std::string& text) {
  Row lists;
  for (const std::string& list : split(text, " ")) {
    const std::string name = list.substr(0, list.find('='));
    lists.set(name, join(distinct(split(lists[name] + list.substr(name.size()), "=,")), ","));
  }
  return lists;
}

std::string csvHeader(const Row& row) { return join(row.columns(), ","); }

std::string csvLine(const Row& row, const Strings& texts) {
  const auto write = [&](const Field& one) {
    return written(one.text, isAmong(one.column, texts));
  };
  return join(mapped(row.fields(), write), ",");
}

std::string csvOf(const Table& table, const Row& heading, const Strings& texts) {
  Row columns = heading;
  for (const Row& row : table) {
    if (haveSameColumns(row, columns)) continue;
    for (const Field& field : row.fields()) columns.set(field.column, "");
  }
  std::string text = csvHeader(columns) + '\n';
  for (const Row& row : table) {
    text +=
        csvLine(haveSameColumns(row, columns) ? row : row.restrictedTo(columns.columns()), texts) +
        '\n';
  }
  return text;
}

Table readTable(std::istream& text, const std::string& name) {
  std::string line;
  std::getline(text, line);
  const Strings columns = fieldsIn(line);
  Table table;
  while (std::getline(text, line)) {
    const Strings fields = fieldsIn(line);
    if (fields.size() != columns.size() || text.eof()) {
      fail("%s, line %zu: the row is not whole", name.c_str(), table.size() + 2);
    }
    table.emplace_back(columns, fields);
  }
  return table;
}

Table readTable(const std::string& path) {
  std::ifstream file(path.c_str());
  return readTable(file, path);
}

}  // namespace mc
