// The one reader of what a program prints, in four steps with a file each:
//
//   units.cpp        what a word such as ms or GB/s means
//   quantities.cpp   every number, with the words around it
//   choice.cpp       which of them MEASURE means
//   answer.cpp       which are a Monte Carlo program's rate and probability
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "../scenario/description.h"
#include "../util/table.h"
#include "../util/text.h"

namespace mc {

// What the words around a printed number say of it. units.csv is the one table of units, which
// scripts/import/units.awk reads too: its symbols must have their case, and its words need not.

enum class Better { Unknown, Less, More };

// As columns.csv has it.
inline const char* nameOf(Better better) { return better == Better::Less ? "min" : "max"; }

struct Unit {
  std::string text;
  double size = 1;        // 1e-3 for ms/step
  std::string dimension;  // "s/step": without prefixes, and the same for every spelling
  bool isKnown = false;   // otherwise it is just the word after a number, such as "nodes"

  // Less of a time, or of a time for each of something. More of something for each second.
  Better better() const;
  bool isMeasure() const { return better() != Better::Unknown; }

  // Whether its size turns on how its first letter is taken.
  bool isUnsure() const;
};

// The M of "Mpixels" is a prefix and that of "Mults" is not, and no table could list every noun.
enum class Initial { Letter, Prefix };
Unit unitOf(const std::string& text, Initial initial = Initial::Letter);

// How many letters at the start of that text are a unit, as "ms" in "ms on average".
size_t lengthOfUnit(const std::string& text);

// The rate or time that a label holds, as "Time (ms)" and "ops_per_second" do, or an empty unit.
Unit unitWithin(const std::string& label);

// For a label with no unit, such as "Elapsed" or "Peak Performance".
Better betterByName(const std::string& label);

// As from ms to s, or from s/it to it/s. NaN if the units are not of one kind.
double converted(double value, const std::string& from, const std::string& to);

// Every number is found with the words around it, in time in proportion to the text.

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

// Without a terminal's codes, and with plain letters for the signs that units use.
std::string cleaned(const std::string& line);

// For each line that has a digit, a nan or an inf.
void forEachLine(const std::string& output, const std::function<void(const SharedLine&)>& take);

// The number that starts there. `Grouped` takes "1 234.5" for one.
enum class Spaces { Part, Group };
Numeral numeralAt(const std::string& text, size_t at, Spaces spaces = Spaces::Part);

// What those digits of the line would be, if they were its only number.
Quantity quantityOf(const Numeral& numeral, const std::string& line);

// MEASURE: which of the numbers that a program printed are wanted. Where that has two answers or
// none, nothing is guessed: the user is shown the lines, and what to type for each number.

// The user must choose.
struct Unclear : std::runtime_error {
  using runtime_error::runtime_error;
};

// A number that a choice may mean.
struct Candidate {
  SharedLine line;
  Quantity quantity;
  int fit;  // only those that fit best count
};
using Candidates = std::vector<Candidate>;

class Choice {
 public:
  // Words of a label, a position on the line, `wall`, a piece of the line with {} for the number,
  // or nothing for the one rate or time. All but a piece may be named, as in `Speedup=4`.
  explicit Choice(const std::string& text = "");

  bool isEmpty() const { return kind_ == Kind::AnyMeasure; }
  bool isWall() const { return kind_ == Kind::Wall; }
  bool isExact() const { return kind_ == Kind::Position || kind_ == Kind::Piece; }
  const std::string& text() const { return text_; }
  const std::string& name() const { return name_; }

  // The heading of its column in results.csv, if it is not the first.
  std::string column() const;

  // Each has the user's name for it, if there is one, and any unit in that name.
  Candidates candidatesOn(const SharedLine& line) const;

 private:
  enum class Kind { AnyMeasure, Words, Position, Piece, Wall };

  int fitOf(const Quantity& quantity) const;

  Kind kind_;
  std::string name_;
  std::string text_;
};

// MEASURE's choices, or one empty choice for none.
std::vector<Choice> choicesIn(const std::string& measure);

// What a program printed in one cell of a sweep.
struct Output {
  const std::string& text;
  Row cell;          // its axes' values, by which the program's own line is known
  char decimalMark;  // DECIMAL, or 0

  // Throws Unclear, with `trouble` and a MEASURE for each candidate, or else for each number.
  [[noreturn]] void ask(const std::string& trouble, Candidates candidates = {}) const;

  // Asks if the digits themselves can be read in two ways.
  double valueOf(const Candidate& chosen, const Choice& choice) const;
};

struct Reading {
  double value;
  std::string label;  // for titles; plain text with no commas
  std::string unit;   // likewise
  Better better;
  bool isRepeated;  // it is the last of several lines that look alike
};

// A reading for each choice.
std::vector<Reading> readMeasures(const Output& output, const std::vector<Choice>& choices,
                                  double wallSeconds);

// What a Monte Carlo program printed: its rate, its probability and its counts. labels.csv says
// what each may be called, here and in an import.

struct Answer {
  bool hasRate = false;
  double rate = 0;   // in millions a second
  std::string unit;  // of the rate as printed, if that does not count trials
  Row counts;        // those of the cell's axes that it printed
  bool hasProbability = false;
  double probability = 0;  // as a share, however impossible
  int decimals = 0;        // of that share
  double printed = 0;      // the same number, which may be in percent
  bool isPercent = false;

  // The rate's number, if it and the probability are a pair with no words.
  Candidate bareRate = {};

  // Whether that many trials could give it. They cannot give one outside 0 to 100%.
  bool fits(std::uint64_t trials, Expectation expected) const;
};

// Half of the last digit. A share with no decimals was not rounded: it is what dividing two
// integers gives.
double roundingAt(int decimals);

// The output's cell has the size's column, then numtrials. There are two answers if the line alone
// does not show which of a pair is the rate. Asks if it has no rate, or several.
std::vector<Answer> readAnswers(const Output& output, const Choice& choice = Choice());

// The same for a caller that knows the rate, and so needs none. There may be no answer at all, and
// there are two for a pair unless one of them is marked as a percentage.
std::vector<Answer> readProbabilities(const Output& output);

}  // namespace mc
