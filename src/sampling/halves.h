// A trial in two halves of 8 bytes, for montecarlo.cu's `filtered`. The top half has the leading 11
// or 10 bits of each input's stratum, which nearly always decide the trial. The other has the rest.
#pragma once

#include "rng.h"

namespace mc {

struct alignas(8) Half {
  uint32_t at[2];  // each for three dimensions
};

// The scenario must bound its margin, and have at most six random inputs, all uniform.
constexpr bool kCanFilter =
    std::is_same<decltype(scenario::roughMargin(scenario::Inputs(), scenario::Inputs())),
                 Margin>::value &&
    !kHasTails && kDimensionCount <= 6;

namespace detail {

// Turned left by so many bits, a half's word has that dimension where a midpoint keeps it.
PORTABLE_CONSTEXPR int turnOf(int dimension) { return dimension % 3 * 11; }
PORTABLE_CONSTEXPR int topBitsOf(int dimension) { return dimension % 3 == 2 ? 10 : 11; }
PORTABLE_CONSTEXPR uint32_t topStepOf(int dimension) {
  return 2U << (kStratumBits - topBitsOf(dimension));
}
PORTABLE_CONSTEXPR uint32_t topMaskOf(int dimension) {
  return kStratumMask & ~(topStepOf(dimension) - 1);
}

PORTABLE uint32_t turnedLeft(uint32_t word, int bits) {
  return word << bits | word >> (-bits & 31);
}

PORTABLE uint32_t bitsIn(Half half, int dimension) {
  return turnedLeft(half.at[dimension / 3 % 2], turnOf(dimension));
}

// The middle of all the strata that share these top bits.
template <int... Dimension>
PORTABLE Uniforms middleOf(Half top, Indices<Dimension...> /*every*/) {
  return {{floatFromBits(maskAndSet<topMaskOf(Dimension), 0x3F800000 | topStepOf(Dimension) / 2>(
              bitsIn(top, Dimension)))...},
          0};
}

// How far an input may lie from that middle: half a step, and the rounding of both values.
PORTABLE float errorOf(Value input, int dimension) {
  const auto steps = static_cast<float>(1 << topBitsOf(dimension));
  return (input.highest - input.lowest) / steps / 2 + 3e-7F * input.largest();
}

struct SetErrors {
  template <int Index, typename Input = InputAt<Index>>
  PORTABLE static void on(Values& errors) {
    for (int at = 0; at < Input::kCount; ++at)
      errors.at[Input::kPosition + at] =
          errorOf({0, Input::kLowest, Input::kHighest}, Input::dimensionOf(at));
  }
};

}  // namespace detail

struct Halves {
  Half top;
  Half rest;
};

PORTABLE Halves halvesOf(const Uniforms& uniforms) {
  Halves halves = {};
  for (int dimension = 0; kCanFilter && dimension < kDimensionCount; ++dimension) {
    const uint32_t bits = bitsOfFloat(uniforms.midpoint[dimension]) & kStratumMask;
    const uint32_t top = bits & detail::topMaskOf(dimension);
    const int back = -detail::turnOf(dimension) & 31;
    halves.top.at[dimension / 3] |= detail::turnedLeft(top, back);
    halves.rest.at[dimension / 3] |= detail::turnedLeft(bits - top, back);
  }
  return halves;
}

PORTABLE Uniforms uniformsOf(Halves halves) {
  Uniforms uniforms = {};
  MC_UNROLL
  for (int dimension = 0; dimension < kCoordinateCount; ++dimension) {
    const uint32_t mask = detail::topMaskOf(dimension);
    uniforms.midpoint[dimension] =
        floatFromBits(kFirstMidpoint | (detail::bitsIn(halves.top, dimension) & mask) |
                      (detail::bitsIn(halves.rest, dimension) & kStratumMask & ~mask));
  }
  return uniforms;
}

// The errors are constants, and so the compiler works out the bound.
PORTABLE Margin marginOf(Half top) {
  Values errors;
  detail::forEach<detail::SetErrors>(EveryDeclaration(), errors);
  const Values middle = valuesOf(detail::middleOf(top, EveryDimension()));
  return scenario::roughMargin(detail::named(middle, EveryDeclaration()),
                               detail::named(errors, EveryDeclaration()));
}

}  // namespace mc
