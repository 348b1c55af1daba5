#include "matrix.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "../util/generators.h"

namespace mc {
namespace {

constexpr size_t kStartsCompared = 4;          // a climb begins at the best of these
constexpr CellNumber kLongestLook = 10000000;  // for one cell that WHERE allows

// A permutation of the numbers below `size`: a Feistel network on the next even number of bits,
// applied until the result is below it too (Black and Rogaway's cycle walking, 2002).
CellNumber permuted(CellNumber number, CellNumber size, std::uint64_t seed) {
  int half = 1;
  while (size > CellNumber{1} << 2 * half) ++half;
  const uint32_t mask = (1U << half) - 1;
  const PhiloxBlock keys = philox({0, 0, 0, 0}, seed);
  do {
    for (const uint32_t key : {keys.x, keys.y, keys.z, keys.w}) {
      const uint32_t low = number & mask;
      number = CellNumber{low} << half | ((number >> half) ^ (mixBits(low ^ key) & mask));
    }
  } while (number >= size);
  return number;
}

class Replay {
 public:
  Replay(const Matrix& matrix, const Merits& known) : matrix_(matrix), known_(known) {}

  const CellNumbers& needed() const { return needed_; }

  // Steps along one axis after another, for as long as any step gains. Before it gives up it takes
  // ever longer steps, which cross a dip or a gap that WHERE leaves.
  void climbFromBestOf(const CellNumbers& starts) {
    CellNumber here = bestOf(starts.front(), starts);
    size_t longest = 0;
    for (const Axis& axis : matrix_.axes()) longest = std::max(longest, axis.values.size());
    for (size_t step = 1; step < longest && needed_.empty() && std::isfinite(known_.at(here));) {
      const CellNumber before = here;
      for (const Axis& axis : matrix_.axes()) here = climbAlong(axis, here, step);
      if (here != before && !passed_.insert(here).second) return;  // it would only repeat a climb
      step = here == before ? 2 * step : 1;
    }
  }

 private:
  // The steps double while they gain, so a long axis is crossed in a few.
  CellNumber climbAlong(const Axis& axis, CellNumber here, size_t step) {
    for (; needed_.empty(); step *= 2) {
      const CellNumber best = bestOf(here, neighboursOf(here, axis, step));
      if (best == here) break;
      here = best;
    }
    return here;
  }

  // Words have no order, so every other one is a step away.
  CellNumbers neighboursOf(CellNumber cell, const Axis& axis, size_t step) const {
    const size_t own = axis.placeIn(cell);
    const size_t last = axis.values.size() - 1;
    CellNumbers cells;
    for (size_t place = 0; place <= last; ++place) {
      const bool isStep = place == own - std::min(own, step) || place == std::min(own + step, last);
      if ((isStep || !axis.isNumeric) && matrix_.allows(axis.moved(cell, place)))
        cells.push_back(axis.moved(cell, place));
    }
    return cells;
  }

  CellNumber bestOf(CellNumber best, const CellNumbers& others) {
    for (const CellNumber cell : others) {
      if (known_.count(cell) == 0) needed_.push_back(cell);
    }
    for (const CellNumber cell : others) {
      if (needed_.empty() && known_.at(cell) > known_.at(best)) best = cell;
    }
    return best;
  }

  const Matrix& matrix_;
  const Merits& known_;
  std::set<CellNumber> passed_;
  CellNumbers needed_;
};

}  // namespace

CellNumbers ScatteredCells::take(size_t count) {
  CellNumbers cells;
  for (CellNumber refused = 0; cells.size() < count && tried_ < matrix_.size();) {
    const CellNumber cell = permuted(tried_++, matrix_.size(), seed_);
    if (matrix_.allows(cell)) {
      cells.push_back(cell);
      refused = 0;
    } else if (++refused > kLongestLook) {
      fail("WHERE allows so few cells that none was found among 1e7: shorten AXES");
    }
  }
  return cells;
}

CellNumbers nextCellsOfSearch(const Matrix& matrix, std::uint64_t seed, const Merits& known) {
  ScatteredCells scattered(matrix, seed);
  Replay replay(matrix, known);
  while (replay.needed().empty()) {
    const CellNumbers starts = scattered.take(kStartsCompared);
    if (starts.empty()) break;
    replay.climbFromBestOf(starts);
  }
  return replay.needed();
}

}  // namespace mc
