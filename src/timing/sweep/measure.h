// Starts a sweep's binaries, and keeps what they print.
#pragma once

#include "sweep.h"

namespace mc {

// Before any timing: asks a binary of each source which kernels it has, measures the card's
// limits and counts a reference, unless the run knows these already.
void inspect(const Sweep& sweep);

// Keeps the cell's rows. If it fails, that is reported and remembered, and the sweep can go on.
void measure(const Sweep& sweep, const Cell& cell, size_t round);

// How many cells have failed in this sweep.
size_t countFailedCells(const Sweep& sweep);

}  // namespace mc
