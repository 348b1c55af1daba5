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

template <int Width>
struct SpreadScoreTables {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(const float* __restrict__ normals, float* __restrict__ scores) {
    for (int at = 0; at < Input::kCount * Width; ++at) {
      scores[Input::kPosition * Width + at] =
          Input::kIsRandom ? normals[Input::kDimension * Width + at] : 0;
    }
  }
};

template <int Width>
struct GatherStrataTables {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(const float* scores, uint32_t* uniforms) {
    if (FirstDraw<Index>::kIsScore) {
      for (int at = 0; at < Input::kCount * Width; ++at) {
        uniforms[Input::kDimension * Width + at] =
            bitsOfFloat(uniformDrawAt(scores[Input::kPosition * Width + at]).midpoint);
      }
    }
  }
};

template <int Width, bool OfAll>
struct LeaveScoreTables {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(float* inputs) {
    if (OfAll || FirstDraw<Index>::kIsScore) {
      for (int at = Input::kPosition * Width; at < (Input::kPosition + Input::kCount) * Width;
           ++at) {
        inputs[at] = Input::atScore(inputs[at]);
      }
    }
  }
};

template <int Width>
PORTABLE void correlateTables(float* scores) {
  for (int at = 0; at < Width; ++at) copula::correlate<Width>(scores + at);
}

}  // namespace detail

// As valuesOf. There is a table of midpoints' bits for each dimension, then one of tail words.
template <int Width>
PORTABLE void inputTablesOf(const uint32_t* uniforms, float* inputs) {
  detail::forEach<detail::DrawFirstTables<Width>>(EveryDeclaration(), uniforms, inputs);
  detail::correlateTables<Width>(inputs);
  detail::forEach<detail::LeaveScoreTables<Width, false>>(EveryDeclaration(), inputs);
}

// As valuesAndStrataOf.
template <int Width>
PORTABLE void inputAndStrataTablesOf(uint32_t* uniforms, float* inputs) {
  detail::forEach<detail::DrawFirstTables<Width>>(EveryDeclaration(), uniforms, inputs);
  detail::correlateTables<Width>(inputs);
  detail::forEach<detail::GatherStrataTables<Width>>(EveryDeclaration(), inputs, uniforms);
  detail::forEach<detail::LeaveScoreTables<Width, false>>(EveryDeclaration(), inputs);
}

// As valuesOf, with a table of independent standard normals for each dimension.
template <int Width>
PORTABLE void inputTablesOf(const float* normals, float* inputs) {
  detail::forEach<detail::SpreadScoreTables<Width>>(EveryDeclaration(), normals, inputs);
  detail::correlateTables<Width>(inputs);
  detail::forEach<detail::LeaveScoreTables<Width, true>>(EveryDeclaration(), inputs);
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
