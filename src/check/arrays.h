// A CUDA program's device arrays, as the probe recorded them: its tables of inputs, and its flags.
#pragma once

#include "problem.h"

namespace mc {

// An array with a float or a double for each trial, as a launch found it.
struct InputTable {
  size_t array;  // its number, in the order of allocation
  std::vector<float> values;
  std::vector<float> sorted;  // those that were set
  size_t bytesCopiedIn;

  bool isWhole() const { return sorted.size() == values.size(); }
  bool isConstant() const { return !sorted.empty() && sorted.front() == sorted.back(); }
  std::string range() const;

  // What its values must be multiplied by to be drawn as that input is: 1, or for an angle in
  // radians, degrees per radian. 0 if they are not that input's.
  double scaleTo(const Input& input) const;
};

// An array that a kernel wrote, with a 0 or a 1 for each trial.
struct Flags {
  std::vector<bool> hits;
  size_t unwritten;
  size_t bytes;
  size_t bytesCopiedOut;  // all of them, where the host needs no copy
};

struct Arrays {
  std::vector<InputTable> tables;
  std::vector<Flags> flags;
};

// None if there is no record in the folder.
Arrays readArrays(const std::string& folder, size_t trials);

}  // namespace mc
