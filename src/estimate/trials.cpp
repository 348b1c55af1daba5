#include "trials.h"

#include "../study/row.h"
#include "../study/text.h"
#include "answer.h"

namespace mc {
namespace {

struct OneByOneLoop {
  const SobolTrials& net;

  PORTABLE uint64_t operator()(Range points) const {
    SobolPoint point = net.pointAt(points.begin);
    uint64_t hits = 0;
    for (uint64_t index = points.begin; index < points.end; ++index) {
      hits += isHit(net.cellsAt(point, index));
      net.step(index, point);
    }
    return hits;
  }
};

// The low bits of a Gray code number a column, and the rest a row. Every row is the same pattern of
// points, moved: so the pattern is a table in the L1 cache, and an input costs a load and an XOR.
class RowLoop {
 public:
  static constexpr int kColumnBits = 8;
  static constexpr uint32_t kColumns = 1 << kColumnBits;

  explicit RowLoop(const SobolTrials& net) : net_(net) {
    SobolPoint offset = {};
    for (uint32_t index = 0; index < kColumns; ++index) {
      for (int field = 0; field < kCellCount; ++field) {
        pattern_[field][grayCode(index)] = offset.at[field];
      }
      net.step(index, offset);
    }
  }

  PORTABLE uint64_t operator()(Range rows) const {
    SobolPoint corner = net_.pointWith(grayCode(rows.begin) << kColumnBits);
    uint64_t total = 0;
    for (uint64_t row = rows.begin; row < rows.end; ++row) {
      total += hitsInRow(corner, grayCode(row) << kColumnBits);
      moveBy(net_.direction[kColumnBits + bitFlippedAfter(row)], corner);
    }
    return total;
  }

 private:
  PORTABLE uint32_t hitsInRow(const SobolPoint& corner, uint64_t code) const {
    uint32_t hits = 0;  // as narrow as a float, so that the vectors stay full
    for (uint32_t column = 0; column < kColumns; ++column) {
      SobolPoint point;
      MC_UNROLL
      for (int field = 0; field < kCellCount; ++field) {
        point.at[field] = corner.at[field] ^ pattern_[field][column];
      }
      hits += isHit(net_.cellsOf(point, code + column));
    }
    return hits;
  }

  const SobolTrials& net_;
  alignas(64) uint32_t pattern_[kCellCount][kColumns];
};

uint64_t countPoints(Cpu cpu, const SobolTrials& net, Range points) {
  const Cut cut = cutAtMultiples(points, RowLoop::kColumns);
  const Cpu oneThread = {1, cpu.instructions};
  const bool repaysThreads = cut.whole.size() >= 256;
  uint64_t hits = 0;
  if (cut.whole.size() > 0)
    hits = balancedSum(repaysThreads ? cpu : oneThread, cut.whole, RowLoop(net));
  for (const Range ragged : {cut.before, cut.after}) {
    if (ragged.size() > 0) hits += parallelSum(oneThread, ragged, OneByOneLoop{net});
  }
  return hits;
}

}  // namespace

Replicates makeReplicates(uint64_t seed) {
  Replicates replicates(kReplicates);
  for (int replicate = 0; replicate < kReplicates; ++replicate) {
    replicates[replicate] = makeSobolTrials(seed, replicate);
  }
  return replicates;
}

Hits sobolOnCpu(Cpu cpu, const Replicates& replicates, Range trials) {
  Hits hits(kReplicates);
  for (int replicate = 0; replicate < kReplicates; ++replicate) {
    hits[replicate] = countPoints(cpu, replicates[replicate], pointsOf(replicate, trials));
  }
  return hits;
}

Hits sobolOneByOne(Cpu cpu, const Replicates& replicates, Range trials) {
  Hits hits(kReplicates);
  for (int replicate = 0; replicate < kReplicates; ++replicate) {
    hits[replicate] =
        parallelSum(cpu, pointsOf(replicate, trials), OneByOneLoop{replicates[replicate]});
  }
  return hits;
}

void printSobolRow(Result result, uint64_t seed, const Hits& hits) {
  requireNearReference("the replicates add up to", Method::Sobol, {result.trials, 0, hits},
                       expectation());
  result.scenario = scenarioName();
  result.kernel = nameOf(Method::Sobol);
  result.seed = seed;
  result.hits = sumOf(hits);
  print(csvOf({rowOf(result)}));
}

}  // namespace mc
