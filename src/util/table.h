// Our own CSV files, by column name. The reader is strict: it takes what the writer gives, and
// fails on anything else. Other people's files go through scripts/import.
#pragma once

#include <iosfwd>

#include "text.h"

namespace mc {

struct Field {
  std::string column;
  std::string text;
};

class Row {
 public:
  Row() = default;
  Row(std::initializer_list<Field> fields) : fields_(fields) {}
  Row(const Strings& columns, const Strings& texts);

  // A column that the row lacks reads as empty, and an empty number as 0.
  const std::string& operator[](const std::string& column) const;
  double number(const std::string& column) const;
  std::uint64_t count(const std::string& column) const;

  Strings columns() const;
  Row restrictedTo(const Strings& columns) const;

  // A new column goes last.
  void set(const std::string& column, const std::string& text);
  void set(const Row& fields);

  bool empty() const { return fields_.empty(); }
  const std::vector<Field>& fields() const { return fields_; }

 private:
  std::vector<Field> fields_;
};

using Table = std::vector<Row>;

// Whether the row has every field of `pattern`, and the rows that do.
bool matches(const Row& row, const Row& pattern);
Table rowsWhere(const Table& table, const Row& pattern);

// The first of them, and the first with the greatest number in that column. Both are empty if there
// is none.
Row rowWhere(const Table& table, const Row& pattern);
Row rowWithMost(const Table& table, const std::string& column);

inline bool hasRow(const Table& table, const Row& pattern) {
  return !rowWhere(table, pattern).empty();
}

// One column of every row.
Strings columnOf(const Table& table, const std::string& name);

// As in "TILE=16 LAYOUT=rows".
std::string settingOf(const Row& values);

// "TILE=8,16 LAYOUT=rows TILE=32" as a row, with each name's values once.
Row listsIn(const std::string& text);

std::string csvHeader(const Row& row);
std::string csvLine(const Row& row, const Strings& texts = {});

// The columns are those of `heading`, then the rows' others in the order they first appear. Those
// in `texts` hold a user's text, which is quoted even if it looks like a number.
std::string csvOf(const Table& table, const Row& heading = {}, const Strings& texts = {});

// `name` is for messages. A file that is not there is an empty table.
Table readTable(std::istream& text, const std::string& name);
Table readTable(const std::string& path);

}  // namespace mc
