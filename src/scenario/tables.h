// trial.h for many trials at once, on a CPU. A table holds one number of each of Width trials, and
// tables lie end to end. Every inner loop runs along a table, and so becomes vector code however
// many inputs a trial has.
#pragma once

#include "trial.h"

namespace mc {
namespace detail {

// Few enough that most have no draw in an outer stratum.
constexpr int kStripSize = 32;

template <typename Drawn>
PORTABLE void drawStrip(const uint32_t* __restrict__ midpoints,
                        const uint32_t* __restrict__ tailWords, int dimension,
                        float* __restrict__ drawn) {
  uint32_t outer = 0;
  for (int at = 0; at < kStripSize; ++at) {
    drawn[at] = drawInner<Drawn>(floatFromBits(midpoints[at]), tailWords[at], dimension);
    outer |= isOuter(floatFromBits(midpoints[at])) ? 1 : 0;
  }
  if (Drawn::kIsCutFiner && outer != 0) {
    for (int at = 0; at < kStripSize; ++at) {
      drawn[at] = drawAnywhere<Drawn>(floatFromBits(midpoints[at]), tailWords[at], dimension);
    }
  }
}

template <typename Drawn, int Width>
PORTABLE void drawTable(const uint32_t* uniforms, int dimension, float* drawn) {
  static_assert(Width % kStripSize == 0, "a table is whole strips");
  for (int at = 0; at < Width; at += kStripSize) {
    drawStrip<Drawn>(&uniforms[dimension * Width + at], &uniforms[kDimensionCount * Width + at],
                     dimension, &drawn[at]);
  }
}

template <int Width>
struct DrawFirstTables {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(const uint32_t* uniforms, float* inputs) {
    for (int element = 0; element < Input::kCount; ++element) {
      drawTable<FirstDraw<Index>, Width>(uniforms, Input::dimensionOf(element),
                                         &inputs[(Input::kPosition + element) * Width]);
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

// As outcomeOf. A hit is 1 or 0.
template <int Width>
PORTABLE void outcomeTablesOf(const float* __restrict__ inputs, float* __restrict__ values,
                              uint32_t* __restrict__ hits) {
  for (uint64_t at = 0; at < Width; ++at) {
    // Were it const, GCC would keep it in memory, and so make no vector code.
    Outcome outcome = outcomeOf(lookUpValues(inputs, Width, at));
    values[at] = outcome.value();
    hits[at] = outcome.hit() ? 1 : 0;
  }
}

}  // namespace mc
