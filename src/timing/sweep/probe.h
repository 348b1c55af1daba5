// Asks the compiler what each cell of a user's file depends on. A probe is the cell as the
// preprocessor leaves it, so it shows which -D names count and which headers are read.
#pragma once

#include <iosfwd>

#include "sweep.h"

namespace mc {

// Cuts the preprocessor's output down to a digest, and a line for each file but the system's.
std::string summariseProbe(std::istream& preprocessed);

// The files that make is to write so, for the user's source in that folder.
Strings probesOf(const Sweep& sweep, const std::string& folder);

struct Dependencies {
  Strings knobs;  // those that change it
  Strings files;
};

// Fails if the source ignores its size or its trials, or if a file has changed since the run read
// it.
Dependencies examineProbes(const Sweep& sweep, const std::string& folder);

// Keeps the digests of those files in the run.
void recordFiles(const Sweep& sweep);

}  // namespace mc
