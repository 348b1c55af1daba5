// A program's text: what it says of itself, and its rewriting for the CPU.
#pragma once

#include <map>
#include <set>

#include "../util/text.h"

namespace mc {

struct SourceLine {
  std::string place;  // FILE:LINE
  std::string code;   // with no comments, and nothing between quotes
};

class SourceText {
 public:
  // From what `g++ -E -dD` prints, or from a file as it is. The system's headers are left out.
  SourceText(const std::string& text, const std::string& fileName);

  // The place of the first line with a match, or nothing.
  std::string find(const std::string& pattern) const;

  // Whether a name seems to stand for it, as TXMIN, dtxs and holeTx do for tx.
  bool hasName(const std::string& input) const;

  // The numbers given to names such as TXMIN, MIN_TX, or THMIN for theta. `end` is min or max.
  std::vector<double> boundsOf(const std::string& input, const std::string& end) const;

  bool hasNumber(double number) const;
  bool hasNeighbours(double first, double second) const;

 private:
  void addWordsOf(const std::string& code);
  void addName(const std::string& name, const std::string& rest);  // `rest` of its line

  std::vector<SourceLine> lines_;
  std::set<std::string> names_;
  std::multimap<std::string, double> constants_;  // names that are given a number
  std::vector<double> numbers_;                   // in order, without their signs
};

// What `g++ -E -dD` printed for a .cu file, as C++ for the stand-in.
std::string rewrittenForCpu(const std::string& preprocessed);

// By their looks alone, so that files can be sorted into programs before any is compiled.
std::set<std::string> functionsDefinedIn(const std::string& text);

}  // namespace mc
