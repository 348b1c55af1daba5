// The cells of a sweep. There may be too many to list, so a cell goes by its number.
#pragma once

#include <functional>
#include <map>

#include "../util/table.h"
#include "../util/text.h"

namespace mc {

using CellNumber = std::uint64_t;
using CellNumbers = std::vector<CellNumber>;

// WHERE: an expression of whole numbers, as the preprocessor's #if reads one. `lookUp` gives what a
// name stands for, or fails. A division by zero fails when it is met.
using Expression = std::function<std::int64_t(CellNumber cell)>;
Expression parseCondition(const std::string& text,
                          const std::function<Expression(const std::string& name)>& lookUp);

struct Axis {
  std::string name;
  Strings values;     // rising if they are all numbers, else as the user gave them
  bool isNumeric;     // then a value's neighbours in the list are like it
  CellNumber stride;  // from a cell to the one with the next value

  size_t placeIn(CellNumber cell) const { return cell / stride % values.size(); }
  CellNumber moved(CellNumber cell, size_t place) const {
    return cell - placeIn(cell) * stride + place * stride;
  }
  bool hasOnlyCounts() const;
};

// Each once, and in order of value if they are all numbers.
Strings inOrder(const Strings& values);

class Matrix {
 public:
  // `lists` has each axis's values with commas. The last axis changes fastest.
  explicit Matrix(const Row& lists);

  // Whether every name in that condition is an axis, or a word among the values.
  bool knows(const std::string& condition) const;

  void restrictTo(const std::string& condition) {
    where_ = parseCondition(condition, [this](const std::string& name) { return meaningOf(name); });
  }

  const std::vector<Axis>& axes() const { return axes_; }
  Strings names() const {
    return mapped(axes_, [](const Axis& each) { return each.name; });
  }

  // `variable` is for the message, if there is no such axis.
  const Axis& axis(const std::string& name, const char* variable) const;

  CellNumber size() const { return size_; }
  bool allows(CellNumber cell) const;
  CellNumbers everyCell() const;  // that it allows; fails if they are too many to measure

  Row valuesOf(CellNumber cell) const {
    Row values;
    for (const Axis& each : axes_) values.set(each.name, each.values[each.placeIn(cell)]);
    return values;
  }

  CellNumber cellOf(const Row& values) const;  // size() if it is not in the matrix

 private:
  Strings words() const {
    Strings all;
    for (const Axis& each : axes_) append(all, each.values);
    return all;
  }

  Expression meaningOf(const std::string& name) const;

  std::vector<Axis> axes_;
  CellNumber size_ = 1;
  Expression where_;
};

// ---- Which cells to measure next, when not all of them can be -----------------------------------

// What each measured cell is worth. More is better, and one that failed is worth minus infinity.
using Merits = std::map<CellNumber, double>;

// Every cell that WHERE allows, once, in an order that the seed scatters over the matrix.
class ScatteredCells {
 public:
  ScatteredCells(const Matrix& matrix, std::uint64_t seed) : matrix_(matrix), seed_(seed) {}

  // That many, or fewer when they run out.
  CellNumbers take(size_t count);

 private:
  const Matrix& matrix_;
  std::uint64_t seed_;
  CellNumber tried_ = 0;
};

// Hill climbing with random restarts. It is played again from the seed over what is known, up to
// the first step that needs cells which are not. So it keeps no state, and resumes as it would have
// gone on. Gives those cells, or none if there are no more.
CellNumbers nextCellsOfSearch(const Matrix& matrix, std::uint64_t seed, const Merits& known);

}  // namespace mc
