// Stands in for a scenario, so that a test of the outcomes can try any formula with no compile.
#pragma once

#include <functional>
#include <utility>

#include "../../src/analysis/method.h"
#include "../../src/analysis/worker/cpu_processor.h"
#include "../../src/sampling/sobol_points.h"
#include "../../src/util/generators.h"

namespace mc {

// Stands for noValue(), whose bits would not survive a double.
constexpr double kNone = -12345;

// A function of up to four numbers that are uniform on 0 to 1. Its hit is a value above 0.
struct Formula {
  int inputs;
  std::function<double(const float* uniform)> value;
  bool hasHit;

  Formula(int count, std::function<double(const float*)> function, bool withHit = false)
      : inputs(count), value(std::move(function)), hasHit(withHit) {}

  float at(const float* uniform) const {
    const double result = value(uniform);
    return result == kNone ? floatFromBits(kBitsOfNoValue) : static_cast<float>(result);
  }
};

class FormulaTrials final : public TrialMaker {
 public:
  FormulaTrials(Formula formula, Method method, uint64_t seed)
      : formula_(std::move(formula)), method_(method), seed_(seed) {
    layout_ = {formula_.hasHit, formula_.inputs, {}, {}, {}};
    for (int input = 0; input < formula_.inputs; ++input) {
      layout_.columns.push_back("u" + std::to_string(input));
      layout_.dimensions.push_back({layout_.columns.back(), "", {}, input, {}});
      layout_.factors.push_back({layout_.columns.back(), {input}, false});
    }
    for (int sequence = 0; method.hasReplicates() && sequence < 2 * static_cast<int>(kReplicates);
         ++sequence) {
      nets_.push_back(netOf(sequence / 2, sequence % 2 * formula_.inputs));
    }
  }

  const InputLayout& layout() const { return layout_; }

  void drawUniforms(uint32_t replicate, Side side, uint64_t group,
                    uint32_t* uniforms) const override {
    const auto sequence = static_cast<uint32_t>(sequenceOf(replicate, side));
    Point point = method_.hasReplicates() ? nets_[sequence].pointAt(group * kTableSize) : Point{};
    for (uint32_t trial = 0; trial < kTableSize; ++trial) {
      if (!method_.hasReplicates()) {
        const PhiloxBlock block = philox({static_cast<uint32_t>(group), trial, sequence, 0}, seed_);
        point = {{block.x, block.y, block.z, block.w}};
      }
      for (int input = 0; input < formula_.inputs; ++input) {
        uniforms[input * kTableSize + trial % kSteps * kLanes + trial / kSteps] =
            point.at[input] >> 10 | 1;
      }
      if (method_.hasReplicates()) nets_[sequence].step(trial, point);
    }
  }

  void makeInputs(uint32_t* uniforms, float* inputs) const override {
    for (int at = 0; at < formula_.inputs * kTableSize; ++at) {
      inputs[at] = static_cast<float>(uniforms[at]) / (1 << 22);
    }
  }

  void evaluate(const float* inputs, float* values, uint32_t* hits) const override {
    for (int at = 0; at < kTableSize; ++at) {
      float uniform[4] = {};
      for (int input = 0; input < formula_.inputs; ++input) {
        uniform[input] = inputs[input * kTableSize + at];
      }
      values[at] = formula_.at(uniform);
      hits[at] = values[at] > 0;
    }
  }

 private:
  struct Point {
    uint32_t at[4];
  };

  DigitalNet<Point> netOf(int replicate, int firstDimension) const {
    DigitalNet<Point> net = {};
    for (int input = 0; input < formula_.inputs; ++input) {
      const SobolDimension dimension = scrambledDimension(seed_, replicate, firstDimension + input);
      net.origin.at[input] = dimension.origin;
      for (int bit = 0; bit < kIndexBits; ++bit)
        net.direction[bit].at[input] = dimension.direction[bit];
    }
    return net;
  }

  Formula formula_;
  Method method_;
  uint64_t seed_;
  InputLayout layout_;
  std::vector<DigitalNet<Point>> nets_;
};

}  // namespace mc
