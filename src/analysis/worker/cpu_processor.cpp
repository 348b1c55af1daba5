#include "cpu_processor.h"

#include <algorithm>

namespace mc {
namespace {

// One group of trials at a time, as tables.
struct Group {
  const TrialMaker& maker;
  uint32_t replicate;
  Side side;
  std::vector<uint32_t> uniforms;
  std::vector<float> inputs;
  float values[kTableSize] = {};
  uint32_t marks[kTableSize] = {};

  Group(const InputLayout& layout, const TrialMaker& trialMaker, Batch batch, Side ofPair)
      : maker(trialMaker),
        replicate(batch.replicate),
        side(ofPair),
        uniforms((layout.dimensions.size() + 1) * kTableSize),
        inputs(size_t{kTableSize} * layout.inputCount) {}

  void make(uint64_t number) {
    maker.drawUniforms(replicate, side, number, uniforms.data());
    maker.makeInputs(uniforms.data(), inputs.data());
    maker.evaluate(inputs.data(), values, marks);
  }

  bool isHit(int at) const { return countOf(kHit, marks[at]) != 0; }
};

// Calls visit(place, lane) for those of a group's trials whose numbers in it are `wanted`. The loop
// for a whole group has no test in it, and so becomes vector code.
template <typename Visit>
PORTABLE void forEachPlace(Range wanted, const Visit& visit) {
  if (wanted.size() == kTableSize) {
    for (int step = 0; step < kSteps; ++step) {
      for (int lane = 0; lane < kLanes; ++lane) visit(step * kLanes + lane, lane);
    }
    return;
  }
  for (int trial = static_cast<int>(wanted.begin); trial < static_cast<int>(wanted.end); ++trial) {
    visit(trial % kSteps * kLanes + trial / kSteps, trial / kSteps);
  }
}

// A recorder adds a group to the counters and to the lanes' sums. Each thread has its own copy.
struct RankRecorder {
  RankReducer reducer;
  Group group;

  PORTABLE void record(uint64_t number, Range wanted, uint64_t* counters, double* /*laneSums*/) {
    group.make(number);
    uint32_t keys[kTableSize];
    int found[kTableSize];
    for (int at = 0; at < kTableSize; ++at) {
      keys[at] = keyOf(group.values[at]);
      found[at] = -1;
    }
    for (int window = 0; window < reducer.windows; ++window) {
      for (int at = 0; at < kTableSize; ++at) {
        found[at] = reducer.isIn(window, keys[at]) ? window : found[at];
      }
    }
    forEachPlace(wanted, [&](int at, int /*lane*/) {
      if (found[at] >= 0) ++counters[reducer.counterOf(found[at], keys[at])];
    });
  }
};

struct TallyRecorder {
  TallyReducer reducer;
  Group group;

  PORTABLE void record(uint64_t number, Range wanted, uint64_t* counters, double* laneSums) {
    group.make(number);
    forEachPlace(wanted, [&](int at, int lane) {
      reducer.addPowers(group.values[at], laneSums + lane, kLanes);
    });
    forEachPlace(wanted, [&](int at, int /*lane*/) {
      const uint32_t marks = marksOf(group.values[at], group.isHit(at));
      counters[counterOfSlot(kSlotAccidents, false)] += countOf(kDoubtful, marks);
      counters[counterOfSlot(kSlotAccidents, true)] += countOf(kNanHit, marks);
    });
    countSlots(wanted, counters, [&](int at) { return reducer.axis.slotOf(group.values[at]); });
    for (int dimension = 0; dimension < reducer.bandedDimensions; ++dimension) {
      const uint32_t* uniforms = &group.uniforms[static_cast<size_t>(dimension) * kTableSize];
      countSlots(wanted, counters,
                 [&](int at) { return slotOfBand(dimension, bandOfStratum(uniforms[at])); });
    }
  }

  // Finding the counters becomes vector code, though adding to them cannot.
  template <typename SlotAt>
  PORTABLE void countSlots(Range wanted, uint64_t* counters, const SlotAt& slotAt) const {
    int found[kTableSize];
    for (int at = 0; at < kTableSize; ++at) found[at] = counterOfSlot(slotAt(at), group.isHit(at));
    forEachPlace(wanted, [&](int at, int /*lane*/) { ++counters[found[at]]; });
  }
};

struct PairRecorder {
  PairReducer reducer;
  const std::vector<Factor>& factors;
  Group a;
  Group b;

  void swapInputs(const Factor& factor) {
    for (const size_t position : factor.positions) {
      float* table = &a.inputs[position * kTableSize];
      std::swap_ranges(table, table + kTableSize, &b.inputs[position * kTableSize]);
    }
  }

  PORTABLE void record(uint64_t number, Range wanted, uint64_t* /*counters*/, double* laneSums) {
    a.make(number);
    b.make(number);
    const auto ofA = [&](int at) { return reducer.quantity(a.values[at], a.isHit(at)); };
    const auto ofB = [&](int at) { return reducer.quantity(b.values[at], b.isHit(at)); };
    forEachPlace(wanted, [&](int at, int lane) {
      PairReducer::addPair(ofA(at), ofB(at), laneSums + lane, kLanes);
    });
    for (int factor = 0; factor < reducer.factors; ++factor) {
      float values[kTableSize];
      uint32_t marks[kTableSize];
      swapInputs(factors[factor]);
      a.maker.evaluate(a.inputs.data(), values, marks);
      swapInputs(factors[factor]);
      double* sums = &laneSums[static_cast<size_t>(PairReducer::firstSumOf(factor)) * kLanes];
      forEachPlace(wanted, [&](int at, int lane) {
        const double mixed = reducer.quantity(values[at], countOf(kHit, marks[at]) != 0);
        PairReducer::addFactor(ofA(at), ofB(at), mixed, sums + lane, kLanes);
      });
    }
  }
};

// The tree that a warp's shuffles make.
double addLanes(double* lanes) {
  for (int distance = kLanes / 2; distance > 0; distance /= 2) {
    for (int lane = 0; lane < distance; ++lane) lanes[lane] += lanes[lane + distance];
  }
  return lanes[0];
}

template <typename Recorder>
HOST_INLINE uint64_t recordPieces(const Recorder& original, Batch batch, Range pieces,
                                  PartialSums& result) {
  if (pieces.size() == 0) return 0;
  Recorder recorder = original;
  const size_t sumCount = recorder.reducer.sumCount();
  std::vector<uint64_t> counters(result.counters.size());
  for (uint64_t piece = pieces.begin; piece < pieces.end; ++piece) {
    std::vector<double> laneSums(sumCount * kLanes);
    const Batch groups = {batch.replicate, batch.trialsOf(piece), kTableSize};
    for (uint64_t group = groups.pieces().begin; group < groups.pieces().end; ++group) {
      const Range trials = groups.trialsOf(group);
      const Range wanted = {trials.begin - group * kTableSize, trials.end - group * kTableSize};
      recorder.record(group, wanted, counters.data(), laneSums.data());
    }
    const size_t firstSum = (piece - batch.pieces().begin) * sumCount;
    for (size_t sum = 0; sum < sumCount; ++sum) {
      result.pieceSums[firstSum + sum] = addLanes(&laneSums[sum * kLanes]);
    }
  }
#pragma omp critical
  for (size_t at = 0; at < counters.size(); ++at) result.counters[at] += counters[at];
  return 0;
}

template <typename Recorder>
PartialSums recordBatch(Cpu cpu, const Recorder& recorder, Batch batch) {
  PartialSums result = {std::vector<uint64_t>(recorder.reducer.counterCount()),
                        std::vector<double>(batch.pieces().size() * recorder.reducer.sumCount())};
  if (batch.pieces().size() == 1) cpu.threads = 1;
  parallelSum(cpu, batch.pieces(),
              [&](Range share) MC_INLINED { return recordPieces(recorder, batch, share, result); });
  return result;
}

}  // namespace

PartialSums CpuProcessor::run(const Task& task) {
  const Batch batch = task.batch;
  const Group a(layout_, maker_, batch, Side::A);
  if (task.has<RankReducer>())
    return recordBatch(cpu_, RankRecorder{task.reducer<RankReducer>(), a}, batch);
  if (task.has<TallyReducer>())
    return recordBatch(cpu_, TallyRecorder{task.reducer<TallyReducer>(), a}, batch);
  const Group b(layout_, maker_, batch, Side::B);
  return recordBatch(cpu_, PairRecorder{task.reducer<PairReducer>(), layout_.factors, a, b}, batch);
}

}  // namespace mc
