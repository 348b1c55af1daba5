// What a user's code depends on. A probe is a cell as the preprocessor leaves it, so a few of them
// show which -D names count and which headers are read.
#pragma once

#include <iosfwd>

#include "plan.h"

namespace mc {

// Cuts the preprocessor's output down to a digest, and a line for each file but the system's.
std::string summariseProbe(std::istream& preprocessed);

struct Probed {
  Strings wanted;  // what make is to preprocess next; until there is none, the rest is not known
  Strings knobs;   // those that change the code
  Strings files;   // that any cell may read, with the libraries in FLAGS
};

// Two probes that differ settle an axis, so most need one turn. Fails for an axis that changes
// nothing, unless it is a knob, which another file may use.
Probed examineProbes(const Subject& subject, const Settings& settings);

// Fails if one of them has changed since the run read it.
void requireUnchanged(const Strings& files, const RunFolder& run, const Settings& settings);

// Once the run is made, keeps there the digests of all that were asked about.
void recordFiles(const RunFolder& run, const Settings& settings);

}  // namespace mc
