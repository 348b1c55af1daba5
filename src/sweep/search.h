// Which cells to measure next, when not all of them can be.
#pragma once

#include <map>

#include "matrix.h"

namespace mc {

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
