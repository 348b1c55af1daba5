// A task is a reducer and the trials to run it over. It is what a worker is asked to do.
//
// Adding doubles in another order changes their last bits, so the order is fixed here, by the
// trials' numbers alone. The trials are cut into pieces, and a piece's subsequences are dealt in
// turn to 32 lanes. Each lane adds its trials one by one, the lanes are added as a tree, and the
// pieces are added one by one. On a GPU a warp takes a piece; on a CPU a thread does.
#pragma once

#include <string>
#include <vector>

#include "../stats/hit_count.h"
#include "../util/range.h"
#include "reducers.h"

namespace mc {

constexpr int kLanes = 32;

// A replicate has two independent sequences of trials. Only PairReducer takes the second.
enum class Side { A, B };

inline uint64_t sequenceOf(uint32_t replicate, Side side) {
  return uint64_t{2} * replicate + (side == Side::B ? 1 : 0);
}

struct Batch {
  uint32_t replicate;
  Range trials;
  uint64_t pieceSize;  // pieces start at its multiples

  PORTABLE Range pieces() const {
    return {trials.begin / pieceSize, divideRoundingUp(trials.end, pieceSize)};
  }

  PORTABLE Range trialsOf(uint64_t piece) const {
    const uint64_t begin = piece * pieceSize;
    const uint64_t end = begin + pieceSize;
    return {begin > trials.begin ? begin : trials.begin, end < trials.end ? end : trials.end};
  }
};

struct Task {
  std::string reducerName;
  std::string reducerBytes;
  Batch batch;

  // The reducer's answers. A worker is not sent them.
  int counterCount;
  int sumCount;
  int evaluations;

  template <typename Reducer>
  bool has() const {
    return reducerName == Reducer::name();
  }

  template <typename Reducer>
  Reducer reducer() const {
    Reducer copy = {};
    reducerBytes.copy(reinterpret_cast<char*>(&copy), sizeof copy);
    return copy;
  }

  // The same task on just those pieces.
  Task partOf(Range pieces) const {
    Task part = *this;
    part.batch.trials = {batch.trialsOf(pieces.begin).begin, batch.trialsOf(pieces.end - 1).end};
    return part;
  }
};

template <typename Reducer>
Task taskOf(const Reducer& reducer, Batch batch) {
  return {Reducer::name(),
          {reinterpret_cast<const char*>(&reducer), sizeof reducer},
          batch,
          reducer.counterCount(),
          reducer.sumCount(),
          reducer.evaluations()};
}

// In pieces of whole groups. Their size follows from the number of trials alone, as the order must.
Batch batchOf(uint32_t replicate, Range trials);

// Hits add up alike in any order, so a piece is one trial.
inline Task countingTask(uint32_t replicates, Range trials) {
  return taskOf(HitReducer{replicates}, {0, trials, 1});
}

// As words on one line, and back.
std::string textOf(const Task& task);
Task parseTask(const std::string& text);

// What a task gives.
struct PartialSums {
  std::vector<uint64_t> counters;
  std::vector<double> pieceSums;  // the first piece's, then the second's, and so on
};

// ---- What a reducer has added up so far ---------------------------------------------------------

struct Totals {
  uint64_t reached;  // the first trial that is not in them
  double seconds;    // of counting; NaN if not known
  std::vector<uint64_t> counters;
  std::vector<double> sums;

  // Both take trials that follow.
  void add(const Totals& later);
  void add(const PartialSums& later);

  // For HitReducer's, when they start at trial 0.
  HitCount hitCount(Kind kind = kHit) const { return {countersOf(kind), reached}; }
  std::vector<uint64_t> countersOf(Kind kind) const {
    const size_t each = counters.size() / kKinds;
    return {counters.data() + kind * each, counters.data() + (kind + 1) * each};
  }
};

Totals emptyTotals(const Task& task);
Totals totalOf(const std::vector<Totals>& parts);

// "REACHED SECONDS COUNTER... SUM...", with every bit of each sum. The parser fails unless the line
// has as many of each as `like`.
std::string textOf(const Totals& totals);
Totals parseTotals(const std::string& line, const Totals& like);

}  // namespace mc
