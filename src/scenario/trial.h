// One trial: uniforms -> inputs -> outcome. Every kernel on every processor runs these functions.
#pragma once

#include <type_traits>

#include "copula.h"
#include "inputs.h"

namespace mc {

// ---- A trial's uniforms, and the quickest way to draw from them on each processor ---------------

// An array may not be empty, though no input may be random.
constexpr int kCoordinateCount = kDimensionCount == 0 ? 1 : kDimensionCount;

// A trial's point in the unit cube, with a dimension for each random input. A sampling method makes
// it, and the rest of the trial does not know which.
struct Uniforms {
  float midpoint[kCoordinateCount];  // of its stratum: see strata.h
  uint32_t tailWord;  // uniform, and independent of the strata; unused unless kHasTails
};

namespace detail {

template <typename Drawn>
PORTABLE float drawAnywhere(float midpoint, uint32_t tailWord, int dimension) {
  return Drawn::draw(uniformDrawOf(midpoint, tailBitsOf(tailWord, dimension)));
}

// In half the instructions, but wrong for an outer stratum if the input is cut finer there.
template <typename Drawn>
PORTABLE float drawInner(float midpoint, uint32_t tailWord, int dimension) {
  return Drawn::draw(innerDrawOf(midpoint, tailBitsOf(tailWord, dimension)));
}

#ifdef __CUDA_ARCH__

// Measured on an H100 with 100 normals: more at once take registers that cost whole warps.
constexpr int kDrawsAtOnce = 5;
constexpr int kMostDrawsInline = 16;

template <int Count>
struct Floats {
  float at[Count];
};

template <typename Drawn>
__device__ __noinline__ float drawOuter(float midpoint, uint32_t tailWord, int dimension) {
  return drawAnywhere<Drawn>(midpoint, tailWord, dimension);
}

// A few draws with no branch among them, so that each fills the others' waits. The rare one in an
// outer stratum is then made again.
template <typename Drawn, int Count>
__device__ __forceinline__ Floats<Count> drawFew(Floats<Count> midpoints, uint32_t tailWord,
                                                 int dimension) {
  Floats<Count> drawn;
  float farthest = 0;
#pragma unroll
  for (int at = 0; at < Count; ++at) {
    drawn.at[at] = drawInner<Drawn>(midpoints.at[at], tailWord, dimension + at);
    farthest = fmaxf(farthest, abs(centredOf(midpoints.at[at])));
  }
  if (Drawn::kIsCutFiner && farthest > kInnerReach) {
#pragma unroll
    for (int at = 0; at < Count; ++at) {
      if (isOuter(midpoints.at[at]))
        drawn.at[at] = drawOuter<Drawn>(midpoints.at[at], tailWord, dimension + at);
    }
  }
  return drawn;
}

// For a long array. Written out, its draws would overflow the instruction cache, and a loop would
// put it in local memory, since registers have no index. A call does neither.
template <typename Drawn, int Count>
__device__ __noinline__ Floats<Count> callDrawFew(Floats<Count> midpoints, uint32_t tailWord,
                                                  int dimension) {
  return drawFew<Drawn>(midpoints, tailWord, dimension);
}

template <typename Drawn, int Count, bool IsCalled>
__device__ __forceinline__ void drawFewInto(float* drawn, const Uniforms& uniforms, int dimension) {
  Floats<Count> few;
#pragma unroll
  for (int at = 0; at < Count; ++at) few.at[at] = uniforms.midpoint[dimension + at];
  few = IsCalled ? callDrawFew<Drawn>(few, uniforms.tailWord, dimension)
                 : drawFew<Drawn>(few, uniforms.tailWord, dimension);
#pragma unroll
  for (int at = 0; at < Count; ++at) drawn[at] = few.at[at];
}

template <typename Drawn, int Count>
__device__ __forceinline__ void drawInto(float* drawn, const Uniforms& uniforms, int dimension) {
  constexpr int kFew = Count < kDrawsAtOnce ? Count : kDrawsAtOnce;
  constexpr int kLeft = Count % kFew;
  constexpr bool kIsCalled = Drawn::kIsCutFiner && Count > kMostDrawsInline;
#pragma unroll
  for (int at = 0; at < Count - kLeft; at += kFew) {
    drawFewInto<Drawn, kFew, kIsCalled>(drawn + at, uniforms, dimension + at);
  }
  if (kLeft > 0) {
    drawFewInto<Drawn, kLeft == 0 ? 1 : kLeft, false>(drawn + Count - kLeft, uniforms,
                                                      dimension + Count - kLeft);
  }
}

#else

// The plainest reading, which every faster way of drawing is checked against.
template <typename Drawn, int Count>
PORTABLE void drawInto(float* drawn, const Uniforms& uniforms, int dimension) {
  MC_UNROLL
  for (int at = 0; at < Count; ++at) {
    drawn[at] =
        drawAnywhere<Drawn>(uniforms.midpoint[dimension + at], uniforms.tailWord, dimension + at);
  }
}

#endif

}  // namespace detail

// Whether a trial takes a tail word: any input does that is not drawn at its stratum's midpoint.
constexpr int oneIfHasTails(int index) {
  return distributions::hasTails(inForce(index)) || copula::hasMembers(index) ? 1 : 0;
}
constexpr bool kHasTails = total(oneIfHasTails) > 0;

// ---- Its inputs' values, from uniforms or from normals ------------------------------------------

struct Values {
  float at[kInputCount];
};

namespace detail {

// What is first drawn for a declaration: its input, or its normal score if the copula is to come.
template <int Index, typename Input = InputAt<Index>>
struct FirstDraw {
  static constexpr bool kIsScore = copula::hasMembers(Index);
  static constexpr bool kIsCutFiner =
      kIsScore || Input::kIsTabled || (oneIfHasTails(Index) == 1 && !Input::kIsDiscrete);

  PORTABLE static float draw(UniformDraw at) {
    return kIsScore ? normalScoreOf(at) : Input::draw(at);
  }

  // Where it goes by way of a normal score, a CPU takes the steps on either side of that apart.
  static constexpr bool kUsesScore = kIsScore || Input::kIsTabled ||
                                     Input::kShape == Shape::Normal ||
                                     Input::kShape == Shape::Lognormal;
  PORTABLE static UniformDraw beforeScore(UniformDraw at) {
    return kIsScore ? at : distributions::inWhole(at, Input::truncation());
  }
  PORTABLE static float afterScore(float score) {
    return kIsScore ? score : Input::atScoreInWhole(score);
  }
};

// Calls Step::on<Index>(arguments...) for each declaration in turn.
template <typename Step, int... Index, typename... Arguments>
PORTABLE void forEach(Indices<Index...> /*every*/, Arguments&&... arguments) {
  MC_FOR_EACH(Step::template on<Index>(arguments...));
}

struct DrawFirst {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(const Uniforms& uniforms, Values& values) {
    if (Input::kIsRandom) {
      drawInto<FirstDraw<Index>, Input::kIsRandom ? Input::kCount : 1>(
          &values.at[Input::kPosition], uniforms, Input::dimensionOf(0));
    } else {
      MC_UNROLL
      for (int at = 0; at < Input::kCount; ++at) values.at[Input::kPosition + at] = Input::kLowest;
    }
  }
};

// The next three take `Width` trials, as tables.h lays them out, or else one.

// Scores become values: those of all inputs, or only of those that the copula has.
template <int Width, bool OfAll>
struct LeaveScores {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(float* inputs) {
    constexpr int kScores = OfAll || FirstDraw<Index>::kIsScore ? Input::kCount * Width : 0;
    MC_UNROLL_ON_GPU
    for (int at = Input::kPosition * Width; at < Input::kPosition * Width + kScores; ++at)
      inputs[at] = Input::atScore(inputs[at]);
  }
};

// From the order of the dimensions to that of the positions.
template <int Width>
struct SpreadScores {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(const float* __restrict__ normals, float* __restrict__ scores) {
    MC_UNROLL_ON_GPU
    for (int at = 0; at < Input::kCount * Width; ++at) {
      scores[Input::kPosition * Width + at] =
          Input::kIsRandom ? normals[Input::kDimension * Width + at] : 0;
    }
  }
};

// The strata that the copula has moved its inputs to. A `Midpoint` is a float, or its bits.
template <int Width>
struct GatherStrata {
  template <int Index, typename Midpoint, typename Input = InputAt<Index>>
  PORTABLE static void on(const float* scores, Midpoint* midpoints) {
    constexpr int kScores = FirstDraw<Index>::kIsScore ? Input::kCount * Width : 0;
    MC_UNROLL_ON_GPU
    for (int at = 0; at < kScores; ++at) {
      const float midpoint = uniformDrawAt(scores[Input::kPosition * Width + at]).midpoint;
      memcpy(&midpoints[Input::kDimension * Width + at], &midpoint, sizeof midpoint);
    }
  }
};

}  // namespace detail

// `strata`, unless it is null, gets those that the values lie in, which a copula changes.
PORTABLE Values valuesOf(const Uniforms& uniforms, Uniforms* strata = nullptr) {
  Values values;
  detail::forEach<detail::DrawFirst>(EveryDeclaration(), uniforms, values);
  copula::correlate<1>(values.at);
  if (strata != nullptr)
    detail::forEach<detail::GatherStrata<1>>(EveryDeclaration(), values.at, strata->midpoint);
  detail::forEach<detail::LeaveScores<1, false>>(EveryDeclaration(), values.at);
  return values;
}

// Each input's own normal score, from a table of independent standard normals for each dimension.
template <int Width>
PORTABLE void scoreTablesOf(const float* normals, float* scores) {
  detail::forEach<detail::SpreadScores<Width>>(EveryDeclaration(), normals, scores);
  copula::correlate<Width>(scores);
}

// This way reaches far deeper into the tails than the strata do: to a score of kDeepestNormal.
template <int Width>
PORTABLE void inputTablesOf(const float* normals, float* inputs) {
  scoreTablesOf<Width>(normals, inputs);
  detail::forEach<detail::LeaveScores<Width, true>>(EveryDeclaration(), inputs);
}

// ---- Its outcome --------------------------------------------------------------------------------

// A scenario's `outcome` returns an Outcome, or a value alone.
using Returned = decltype(scenario::outcome(scenario::Inputs()));
constexpr bool kHasHit = !std::is_floating_point<Returned>::value;
static_assert(!std::is_integral<Returned>::value,
              "outcome must return an Outcome, or a float for a value alone");

namespace detail {

// Sets one member of the scenario's Inputs.
template <typename Input>
struct Setter {
  const Values& values;

  PORTABLE void operator()(Value& one) const {
    one = {values.at[Input::kPosition], Input::kLowest, Input::kHighest};
  }

  PORTABLE void operator()(float* array) const {
    MC_UNROLL
    for (int element = 0; element < Input::kCount; ++element) {
      array[element] = values.at[Input::kPosition + element];
    }
  }
};

template <int... Index>
PORTABLE scenario::Inputs named(const Values& values, Indices<Index...> /*every*/) {
  scenario::Inputs inputs;
  MC_FOR_EACH(inputs.mcSet(At<Index>(), Setter<InputAt<Index>>{values}));
  return inputs;
}

PORTABLE Outcome withHit(Outcome outcome) { return outcome; }

// A value alone has no hit, but a sweep needs something to count that takes all of the work.
PORTABLE Outcome withHit(float value) { return {value, value > 0}; }

}  // namespace detail

PORTABLE Outcome outcomeOf(const Values& values) {
  return detail::withHit(scenario::outcome(detail::named(values, EveryDeclaration())));
}

PORTABLE bool isHit(const Values& values) { return outcomeOf(values).hit(); }
PORTABLE bool isHit(const Uniforms& uniforms) { return isHit(valuesOf(uniforms)); }

PORTABLE uint32_t marksOf(const Values& values, Marking marking = Marking::EveryKind) {
  Outcome outcome =
      outcomeOf(values);  // were it const, GCC would keep it in memory, and make no vector code
  return marking == Marking::Hits ? outcome.hit() : marksOf(outcome.undivided(), outcome.hit());
}

// Reads one trial from tables that lie end to end, one for each input.
PORTABLE Values lookUpValues(const float* tables, uint64_t trials, uint64_t trial) {
  Values values;
  MC_UNROLL
  for (int input = 0; input < kInputCount; ++input) {
    values.at[input] = tables[input * trials + trial];
  }
  return values;
}

}  // namespace mc
