// Quasi-Monte Carlo: scrambled Sobol points, which src/sampling/sobol.h describes.
#pragma once

#include "../../sampling/sobol_points.h"
#include "../../scenario/tables.h"
#include "../sequence.h"

namespace mc {
namespace sobol {

// A and B are the two halves of one point, which so has twice as many dimensions as a trial.
struct Sequence {
  SobolNet net;

  Sequence(uint64_t seed, uint32_t replicate, Side side)
      : net(makeSobolNet(seed, static_cast<int>(replicate),
                         side == Side::B ? kCoordinateCount : 0)) {}

  class Cursor {
   public:
    PORTABLE Cursor(const Sequence& sequence, uint64_t subsequence)
        : net_(sequence.net),
          first_(subsequence * kTrialsPerSubsequence),
          point_(net_.pointAt(first_)) {}

    PORTABLE Uniforms next(uint32_t step) {
      if (step > 0) net_.step(step - 1, point_);  // only the index's low bits count here
      return net_.uniformsAt(point_, first_ + step);
    }

   private:
    const SobolNet& net_;
    uint64_t first_;
    SobolPoint point_;
  };
};

// The low bits of a Gray code number a column, and the rest a row. Every row is the same pattern of
// points, moved: so the pattern is a table in the L1 cache, and an input costs a load and an XOR.
class RowLoop {
 public:
  static constexpr int kColumnBits = 8;
  static constexpr uint32_t kColumns = 1 << kColumnBits;

  RowLoop(const SobolNet& net, AccidentCounter& accidents) : net_(net), accidents_(accidents) {
    SobolPoint offset = {};
    for (uint32_t index = 0; index < kColumns; ++index) {
      for (int dimension = 0; dimension < kCoordinateCount; ++dimension) {
        pattern_[dimension][grayCode(index)] = offset.at[dimension];
      }
      net.step(index, offset);
    }
  }

  HOST_INLINE uint64_t operator()(Range rows) const {
    SobolPoint corner = net_.pointWith(grayCode(rows.begin) << kColumnBits);
    uint64_t total = 0;
    for (uint64_t row = rows.begin; row < rows.end; ++row) {
      total += hitsInRow(corner, grayCode(row) << kColumnBits);
      moveBy(net_.direction[kColumnBits + bitFlippedAfter(row)], corner);
    }
    return total;
  }

 private:
  HOST_INLINE uint32_t hitsInRow(const SobolPoint& corner, uint64_t code) const {
    const auto valuesAt = [&](uint64_t column) MC_INLINED {
      SobolPoint point;
      MC_UNROLL
      for (int dimension = 0; dimension < kCoordinateCount; ++dimension) {
        point.at[dimension] = corner.at[dimension] ^ pattern_[dimension][column];
      }
      return valuesOf(net_.uniformsOf(point, code + column));
    };
    return hitsAmong<kColumns>(valuesAt, accidents_);
  }

  const SobolNet& net_;
  AccidentCounter& accidents_;
  alignas(64) uint32_t pattern_[kCoordinateCount][kColumns];
};

inline uint64_t countOnCpu(Cpu cpu, const Sequence& sequence, Range points,
                           AccidentCounter& accidents) {
  const Cut cut = cutAtMultiples(points, RowLoop::kColumns);
  if (cut.whole.size() < 256) cpu.threads = 1;  // too few to repay starting more
  return (cut.whole.size() == 0 ? 0
                                : balancedSum(cpu, cut.whole, RowLoop(sequence.net, accidents))) +
         countInOrder(cpu, sequence, cut.before, accidents) +
         countInOrder(cpu, sequence, cut.after, accidents);
}

}  // namespace sobol
}  // namespace mc

#ifdef __CUDACC__
#include "sobol.cuh"
#endif
