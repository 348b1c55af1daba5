// The one reader of what a program prints. It finds every number with the words around it, in time
// in proportion to the text, and knows nothing of which of them is wanted.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "units.h"

namespace mc {

// Digits as they were printed. One that is not there has no length.
struct Numeral {
  size_t begin = 0;  // on its line
  size_t end = 0;
  double value = 0;
  int decimals = 0;
  bool isWhole = false;
  bool hasUnclearComma = false;  // 123,456 may have a decimal comma. Its value is as if not.
};

struct Quantity : Numeral {
  std::string text;
  size_t position = 0;  // among its line's numbers, from 1
  Unit unit;
  std::string label;  // the words before its = or :, or the heading of its column
  std::string name;   // for people: its label, or else the words before it, with its row's name
  std::string lead;   // all the words since the number before it, or all those of its row
  Better better = Better::Unknown;
  bool isUncertainty = false;  // the 0.3 of "12.5 +/- 0.3"
  bool mayBePart = false;      // either number of "copy 1 234.5 MB/s"

  bool isMeasure() const { return better != Better::Unknown && !isUncertainty; }
  bool isPercent() const { return unit.dimension == "share"; }

  // A name may bring a unit, and say which way is better.
  void rename(const std::string& given);
};

struct Line {
  std::string text;
  std::vector<Quantity> quantities;
  bool isOnlyNumbers = false;

  // The same for lines that differ only in their numbers and units, as the passes of a loop do.
  size_t shape = 0;
};

using SharedLine = std::shared_ptr<const Line>;

// For each line that has a digit, a nan or an inf.
void forEachLine(const std::string& output, const std::function<void(const SharedLine&)>& take);

// The number that starts there. `Grouped` takes "1 234.5" for one.
enum class Spaces { Part, Group };
Numeral numeralAt(const std::string& text, size_t at, Spaces spaces = Spaces::Part);

// What those digits of the line would be, if they were its only number.
Quantity quantityOf(const Numeral& numeral, const std::string& line);

}  // namespace mc
