// A scenario as a shared library, so that one checker can hold a program against several.
#include "../scenario/trial.h"
#include "problem.h"

namespace mc {
namespace {

// The kernels' setter tells the formula each input's bounds, which a mistaken input does not keep.
struct UnboundedSetter {
  const float* from;
  int count;

  void operator()(Value& one) const {
    constexpr auto kFar = static_cast<float>(distributions::kUnbounded);
    one = {*from, -kFar, kFar};
  }
  void operator()(float* array) const { std::copy(from, from + count, array); }
};

template <int... Index>
TrialOutcome outcomeAt(const float* values, Indices<Index...> /*every*/) {
  scenario::Inputs inputs;
  MC_FOR_EACH(inputs.mcSet(
      At<Index>(), UnboundedSetter{values + InputAt<Index>::kPosition, InputAt<Index>::kCount}));
  const Outcome outcome = detail::withHit(scenario::outcome(inputs));
  return {outcome.value(), outcome.hit()};
}

}  // namespace

void describeProblem(bool isProject1, Problem& problem) {
  const Reference stated = isProject1 ? scenario::kProject1Reference : scenario::kReference;
  bool isStated = stated.probability >= 0 && copula::kListedCount == copula::kStatedCount;
  for (int index = 0; index < kDeclarationCount; ++index) {
    const Declaration& declared = kDeclarations.at[index];
    const Distribution tabled = isProject1 ? declared.project1 : declared.usual;
    const Distribution used = terms::overrides(index) == 0 ? tabled : inForce(index);
    isStated = isStated && used == tabled;
    for (int element = 0; element < declared.count; ++element) {
      const std::string place = declared.count == 1 ? "" : '[' + std::to_string(element) + ']';
      problem.inputs.push_back({declared.name + place, declared.unit, used});
    }
  }
  problem.scenario = SCENARIO_NAME;
  problem.isProject1 = isProject1;
  problem.valueName = scenario::kOutcome;
  if (kHasHit)
    problem.formula = [](const float* values) { return outcomeAt(values, EveryDeclaration()); };
  problem.stated = {isStated ? Basis::Stated : Basis::None, stated.probability, stated.tolerance};
  if (copula::kMemberCount > 0)
    problem.copula = [](float* scores) { copula::correlate<1>(scores); };
}

}  // namespace mc
