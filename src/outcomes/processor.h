// What a GPU or a CPU does for `make outcomes`: it runs a pass over a batch of trials.
//
// Adding doubles in another order changes their last bits, so the order is fixed here, by the
// trials' numbers alone. The trials are cut into pieces, and a piece's runs are dealt in turn to 32
// lanes. Each lane adds its trials one by one, the lanes are added as a tree, and the host adds the
// pieces one by one. On a GPU a warp takes a piece; on a CPU a thread does, with vector lanes.
#pragma once

#include <vector>

#include "../study/range.h"
#include "passes.h"

namespace mc {
namespace outcomes {

constexpr int kLanes = 32;

// Which of a seed's independent sequences of trials. Plain sampling's A of replicate 0 is the one
// that every other command runs.
enum class Side { TrialA, TrialB };

inline uint64_t sequenceOf(uint32_t replicate, Side side) {
  return uint64_t{2} * replicate + (side == Side::TrialB ? 1 : 0);
}

struct Batch {
  uint32_t replicate;
  Range trials;
  uint64_t pieceSize;  // whole groups; pieces start at its multiples

  PORTABLE Range pieces() const {
    return {trials.begin / pieceSize, divideRoundingUp(trials.end, pieceSize)};
  }

  PORTABLE Range trialsOf(uint64_t piece) const {
    const uint64_t begin = piece * pieceSize;
    const uint64_t end = begin + pieceSize;
    return {begin > trials.begin ? begin : trials.begin, end < trials.end ? end : trials.end};
  }
};

struct BatchResult {
  std::vector<uint64_t> counters;
  std::vector<double> pieceSums;  // the first piece's, then the second's, and so on
};

class Processor {
 public:
  virtual ~Processor() = default;

  // How many pieces it takes to keep it busy.
  virtual uint64_t piecesAtOnce() const = 0;

  virtual BatchResult run(const RankPass& pass, Batch batch) = 0;
  virtual BatchResult run(const TallyPass& pass, Batch batch) = 0;
  virtual BatchResult run(const PairPass& pass, Batch batch) = 0;
};

}  // namespace outcomes
}  // namespace mc
