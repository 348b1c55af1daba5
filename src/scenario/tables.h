// trial.h for many trials at once, on a CPU. A table holds one number of each of Width trials, and
// tables lie end to end. Every inner loop runs along a table, and so becomes vector code however
// many inputs a trial has.
#pragma once

#include "trial.h"

namespace mc {
namespace detail {

// Few enough that most have no draw that needs care.
constexpr int kDrawsInStrip = 32;

template <typename Drawn>
PORTABLE UniformDraw innerDrawInWhole(uint32_t midpoint) {
  return Drawn::beforeScore(innerDrawOf(floatFromBits(midpoint), 0));
}

// Vector code would fetch each of a cubic's four floats by itself, so a plain loop copies them as
// one. The loops are long, since a wide load must wait for narrow stores to reach the cache.
template <typename Drawn, int Size>
PORTABLE void drawByScores(const uint32_t* __restrict__ midpoints, float* __restrict__ drawn) {
  uint32_t places[Size];
  Cubic pieces[Size];
  for (int at = 0; at < Size; ++at)
    places[at] = placeOfPiece(balanceOf(innerDrawInWhole<Drawn>(midpoints[at])).product);
  MC_UNROLL
  for (int at = 0; at < Size; ++at) pieces[at] = normalPiece(places[at]);
  for (int at = 0; at < Size; ++at) {
    const Balance balance = balanceOf(innerDrawInWhole<Drawn>(midpoints[at]));
    drawn[at] = Drawn::afterScore(balance.difference * pieces[at].at(balance.product));
  }
}

// Whether the quick ways give a wrong draw in this stratum.
template <typename Drawn>
PORTABLE uint32_t needsCare(uint32_t midpoint) {
  const UniformDraw at = innerDrawInWhole<Drawn>(midpoint);
  const bool mayLeaveTable = Drawn::kUsesScore && !at.isKnownInner;
  return (isOuter(at.midpoint) ? 1 : 0) |
         (mayLeaveTable && balanceOf(at).product < kLeastTabledProduct ? 1 : 0);
}

template <typename Drawn>
PORTABLE void finishStrip(const uint32_t* __restrict__ midpoints,
                          const uint32_t* __restrict__ tailWords, int dimension,
                          float* __restrict__ drawn) {
  uint32_t rare = 0;
  for (int at = 0; at < kDrawsInStrip; ++at) {
    if (!Drawn::kUsesScore)
      drawn[at] = drawInner<Drawn>(floatFromBits(midpoints[at]), tailWords[at], dimension);
    rare |= needsCare<Drawn>(midpoints[at]);
  }
  for (int at = 0; Drawn::kIsCutFiner && rare != 0 && at < kDrawsInStrip; ++at) {
    if (needsCare<Drawn>(midpoints[at]) != 0)
      drawn[at] = drawAnywhere<Drawn>(floatFromBits(midpoints[at]), tailWords[at], dimension);
  }
}

template <int Width>
struct DrawFirstTables {
  static_assert(Width % kDrawsInStrip == 0, "a table is whole strips");

  template <int Index, typename Input = InputAt<Index>, typename Drawn = FirstDraw<Index>>
  PORTABLE static void on(const uint32_t* uniforms, float* inputs) {
    constexpr int kDraws = Input::kCount * Width;
    constexpr int kAtOnce =
        divideRoundingUp(kDraws / kDrawsInStrip, divideRoundingUp(kDraws, 320)) * kDrawsInStrip;
    float* drawn = &inputs[Input::kPosition * Width];
    for (int at = 0; Drawn::kUsesScore && at < kDraws; at += kAtOnce) {
      const int first = at + kAtOnce < kDraws ? at : kDraws - kAtOnce;
      drawByScores<Drawn, kAtOnce>(&uniforms[Input::kDimension * Width + first], &drawn[first]);
    }
    for (int at = 0; at < kDraws; at += kDrawsInStrip) {
      const int dimension = Input::dimensionOf(at / Width);
      finishStrip<Drawn>(&uniforms[dimension * Width + at % Width],
                         &uniforms[kDimensionCount * Width + at % Width], dimension, &drawn[at]);
    }
  }
};

}  // namespace detail

// As valuesOf. There is a table of midpoints' bits for each dimension, then one of tail words.
template <int Width>
PORTABLE void inputTablesOf(const uint32_t* uniforms, float* inputs, uint32_t* strata = nullptr) {
  detail::forEach<detail::DrawFirstTables<Width>>(EveryDeclaration(), uniforms, inputs);
  copula::correlate<Width>(inputs);
  if (strata != nullptr)
    detail::forEach<detail::GatherStrata<Width>>(EveryDeclaration(), inputs, strata);
  detail::forEach<detail::LeaveScores<Width, false>>(EveryDeclaration(), inputs);
}

// The hits among valuesAt(0) to valuesAt(Count - 1). A cheap alarm shows whether there may
// have been an accident, and only then does a Counter that wants them get every trial's marks.
template <uint32_t Count, typename Counter, typename ValuesAt>
HOST_INLINE uint32_t hitsAmong(const ValuesAt& valuesAt, Counter& counter) {
  static_assert(Count <= kMostMarked, "the marks would overflow");
  uint32_t hits = 0;  // as narrow as a float, so that the vectors stay full
  uint32_t largest = 0;
  for (uint64_t at = 0; at < Count; ++at) {
    Outcome outcome = outcomeOf(valuesAt(at));  // not const, as in marksOf
    hits += outcome.hit();
    const uint32_t alarm = bitsOfFloat(abs(outcome.addedTo(0)));
    largest = alarm > largest ? alarm : largest;
  }
  if (Counter::kMarking == Marking::Hits || isFinite(floatFromBits(largest))) return hits;
  uint32_t marks = 0;
  for (uint64_t at = 0; at < Count; ++at) marks += marksOf(valuesAt(at));
  return counter.hitsIn(marks);
}

// As outcomeOf, with each trial's marks.
template <int Width>
PORTABLE void outcomeTablesOf(const float* __restrict__ inputs, float* __restrict__ values,
                              uint32_t* __restrict__ marks) {
  for (uint64_t at = 0; at < Width; ++at) {
    Outcome outcome = outcomeOf(lookUpValues(inputs, Width, at));  // not const, as in marksOf
    values[at] = outcome.value();
    marks[at] = marksOf(outcome.undivided(), outcome.hit());
  }
}

}  // namespace mc
