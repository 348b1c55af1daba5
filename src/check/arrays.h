// A program's tables of inputs and its flags, found in the arrays that the probe saved.
#pragma once

#include "problem.h"
#include "program.h"

namespace mc {

// Where an array has a number for each trial.
struct Layout {
  size_t array;  // its number, in the order of allocation
  size_t offset;
  size_t stride;
  size_t width;

  size_t at(size_t trial) const { return offset + trial * stride; }
};

// How a table's values become an input's.
struct Scale {
  double factor;
  double shift;

  double operator()(double value) const { return factor * value + shift; }
};

// A float or a double for each trial, as the host left it. Of a program that has more trials than
// it was given, only the first are kept.
struct InputTable {
  Layout layout;
  std::vector<float> values;
  std::vector<float> sorted;  // those that were set
  size_t bytesCopiedIn;

  bool isWhole() const { return sorted.size() == values.size(); }
  bool isConstant() const { return !sorted.empty() && sorted.front() == sorted.back(); }
  std::string range(Scale scale) const;

  // They are taken as they are, unless they are an angle in radians.
  Scale scaleTo(const Input& input) const;

  // From their range to the input's, as for a program that keeps numbers from 0 to 1.
  Scale stretchTo(const Input& input) const;

  bool isDrawnAs(const Input& input, Scale scale) const;
  bool mayBeOf(const Input& input) const { return isDrawnAs(input, scaleTo(input)); }
};

// An array that the work wrote, with a 0 or a 1 for each trial.
struct Flags {
  std::vector<bool> hits;
  size_t unwritten;
  size_t bytes;
  size_t bytesCopiedOut;  // all of them, where the host needs no copy

  size_t hitCount() const { return std::count(hits.begin(), hits.end(), true); }
  double share() const {
    return static_cast<double>(hitCount()) / static_cast<double>(hits.size());
  }
};

using Numbers = std::vector<size_t>;  // of trials

struct Arrays {
  Arrays() = default;
  Arrays(const Run& watched, size_t trialsRun, const std::vector<Problem>& problems);

  // The files for a run in which those trials, over and over, take the place of all but the first.
  Files planted(const Numbers& chosen) const;

  size_t trials = 0;
  Strings bytes;  // of each array
  std::vector<InputTable> tables;
  std::vector<Flags> flags;
};

}  // namespace mc
