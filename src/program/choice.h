// MEASURE: which of the numbers that a program printed are wanted. Where that has two answers or
// none, nothing is guessed: the user is shown the lines, and what to type for each number.
#pragma once

#include <stdexcept>

#include "../util/table.h"
#include "../util/text.h"
#include "quantities.h"

namespace mc {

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

}  // namespace mc
