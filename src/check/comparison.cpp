#include "comparison.h"

#include <cmath>
#include <numeric>

namespace mc {
namespace {

constexpr float kNudge = 0.0007F;
constexpr double kStrayShare = 1e-4;  // of the trials may differ for no reason that a nudge shows
constexpr size_t kMostAssignments = 24;

Numbers numbersOf(const Calls& calls, Call wanted) {
  Numbers numbers;
  for (size_t at = 0; at < calls.size(); ++at) {
    if (calls[at] == wanted) numbers.push_back(at);
  }
  return numbers;
}

// Of those trials, repeated to make up `total`.
template <typename Test>
double shareWhere(const Numbers& chosen, size_t total, Test test) {
  size_t count = 0;
  for (size_t at = 0; at < chosen.size(); ++at) {
    if (test(chosen[at])) count += total / chosen.size() + (at < total % chosen.size() ? 1 : 0);
  }
  return static_cast<double>(count) / static_cast<double>(total);
}

double correlationOf(const std::vector<float>& a, const std::vector<float>& b) {
  const auto count = static_cast<double>(a.size());
  const auto covariance = [&](const std::vector<float>& x, const std::vector<float>& y) {
    const double meanX = std::accumulate(x.begin(), x.end(), 0.0) / count;
    const double meanY = std::accumulate(y.begin(), y.end(), 0.0) / count;
    double sum = 0;
    for (size_t at = 0; at < x.size(); ++at) sum += (x[at] - meanX) * (y[at] - meanY);
    return sum;
  };
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

}  // namespace

// A mistake can take a trial where the scenario has no value, as for a snowball thrown backwards. A
// program that was written for inputs in range may then carry on, and say anything.
Calls callsOf(const Problem& problem, const Trials& trials, Edges edges, const Mistake& mistake) {
  Trial changed;
  const auto callOf = [&](const Trial& trial) {
    changed = trial;
    if (mistake.change) mistake.change(changed);
    const TrialOutcome outcome = problem.formula(changed.data());
    if (mistake.change && !outcome.hasValue() && problem.formula(trial.data()).hasValue())
      return Call::Either;
    return outcome.isHit || outcome.value * static_cast<float>(mistake.sideThatHits) > 0
               ? Call::Hit
               : Call::Miss;
  };
  Trial nudged;
  return mapped(trials, [&](const Trial& trial) -> Call {
    const Call call = callOf(trial);
    for (size_t step = 0; edges == Edges::Nudged && step < 2 * trial.size(); ++step) {
      nudged = trial;
      nudged[step / 2] *= step % 2 == 0 ? 1 - kNudge : 1 + kNudge;
      if (callOf(nudged) != call) return Call::Either;
    }
    return call;
  });
}

// ---- The witness --------------------------------------------------------------------------------

Witness Witness::of(const Flags& flags) {
  const auto ask = [&](const Numbers& chosen) {
    return Share{shareWhere(chosen, flags.hits.size(), [&](size_t at) { return flags.hits[at]; }),
                 0};
  };
  return {ask, flags.hits.size()};
}

Witness::Reply Witness::reply(const Numbers& chosen) {
  for (const Reply& known : replies_) {
    if (known.chosen == chosen) return known;
  }
  replies_.push_back({chosen, ask_(chosen)});
  return replies_.back();
}

// How far the reply is from any share that the calls allow. A planted run keeps its first trial,
// and a loop that is cut by hand may drop its last few.
double Witness::gapOf(const Reply& reply, const Calls& calls) const {
  const auto shareOf = [&](Call call) {
    return shareWhere(reply.chosen, trialsRun_, [&](size_t at) { return calls[at] == call; });
  };
  const double slack = reply.share.rounding + kCheckedThreads / static_cast<double>(trialsRun_);
  const double gap =
      std::max(shareOf(Call::Hit) - reply.share.value, reply.share.value - 1 + shareOf(Call::Miss));
  return std::isnan(gap) ? 1 : std::max(gap - slack, 0.0);
}

double Witness::disagreement(const Calls& calls) {
  double share = 0;
  for (const Call call : {Call::Hit, Call::Miss}) {
    const Numbers chosen = numbersOf(calls, call);
    if (chosen.empty()) continue;
    share += gapOf(reply(chosen), calls) * static_cast<double>(chosen.size()) /
             static_cast<double>(calls.size());
  }
  return share > kStrayShare ? share : 0;
}

bool Witness::mayAgree(const Calls& calls, double slack) const {
  return allOf(replies_, [&](const Reply& known) {
    return static_cast<double>(known.chosen.size()) * slack < 1 || gapOf(known, calls) <= slack;
  });
}

bool Witness::couldGive(Share share, const Calls& calls) const {
  Numbers all(calls.size());
  std::iota(all.begin(), all.end(), 0);
  return gapOf({all, share}, calls) <= kStrayShare;
}

bool Witness::isDeaf() const {
  if (replies_.size() < 2) return false;
  const double ofHits = replies_[0].share.value;
  return ofHits < 0.999 && std::fabs(ofHits - replies_[1].share.value) < 0.1 * ofHits;
}

// It tries a part that should hold a few of the trials that differ, and goes on with that or the
// rest.
Witness::Finding Witness::oneTrial(const Calls& calls) {
  Reply worst = {{}, {0, 0}};
  double gap = 0;
  for (const Call call : {Call::Hit, Call::Miss}) {
    const Numbers chosen = numbersOf(calls, call);
    if (chosen.empty() || gapOf(reply(chosen), calls) <= gap) continue;
    worst = reply(chosen);
    gap = gapOf(worst, calls);
  }
  Numbers left = worst.chosen;
  for (auto size = static_cast<size_t>(2 / gap) + 1; left.size() > 1; size *= 2) {
    size = std::min(size, left.size() / 2);
    const auto cut = left.begin() + static_cast<std::ptrdiff_t>(size);
    const bool isInPart = gapOf(reply({left.begin(), cut}), calls) > 0;
    left = isInPart ? Numbers(left.begin(), cut) : Numbers(cut, left.end());
  }
  return {left[0], reply(left).share};
}

// ---- Tables and inputs --------------------------------------------------------------------------

bool Assignment::takes(const InputTable& table) const {
  return anyOf(sources_, [&](const Source& source) { return source.table == &table; });
}

std::vector<Assignment> Assignment::allFor(const Problem& problem,
                                           const std::vector<InputTable>& tables) {
  std::vector<Assignment> all;
  Assignment().extend(problem, tables, all);
  return all;
}

// Tries each table that fits the next input. It goes without only where more inputs than tables
// share its range.
void Assignment::extend(const Problem& problem, const std::vector<InputTable>& tables,
                        std::vector<Assignment>& all) const {
  if (all.size() >= kMostAssignments) return;
  if (sources_.size() == problem.inputs.size()) {
    for (const bool toFixedInputs : {false, true}) addWithLeftovers(tables, toFixedInputs, all);
    return;
  }
  const Input& input = problem.inputs[sources_.size()];
  std::vector<Source> open;
  for (const InputTable& table : tables) {
    if (!takes(table) && table.mayBeOf(input))
      open.push_back({&input, &table, table.scaleTo(input)});
  }
  const auto isRival = [&](const Input& other) {
    return &other >= &input && other.distribution == input.distribution;
  };
  if (open.size() < countIf(problem.inputs, isRival)) open.push_back({&input, nullptr, {1, 0}});
  for (const Source& source : open) {
    Assignment longer = *this;
    longer.sources_.push_back(source);
    longer.extend(problem, tables, all);
  }
}

// The tables that fit no input go in order to the inputs that have none. They are read as they are,
// and else stretched to fit.
void Assignment::addWithLeftovers(const std::vector<InputTable>& tables, bool toFixedInputs,
                                  std::vector<Assignment>& all) const {
  Assignment literal = *this;
  Assignment stretched = *this;
  stretched.isStretched_ = true;
  size_t given = 0;
  for (size_t at = 0; at < sources_.size(); ++at) {
    const Input& input = *sources_[at].input;
    if (sources_[at].table != nullptr || !(toFixedInputs || input.isRandom())) continue;
    const auto spare =
        findIf(tables, [&](const InputTable& table) { return !literal.takes(table); });
    if (spare == tables.end()) return;
    literal.sources_[at] = {&input, &*spare, spare->scaleTo(input)};
    stretched.sources_[at] = {&input, &*spare, spare->stretchTo(input)};
    given += toFixedInputs && input.isRandom() ? 0 : 1;
  }
  if (toFixedInputs && given == 0) return;
  all.push_back(literal);
  if (given > 0 && stretched.wrongRanges().empty()) all.push_back(stretched);
}

Trials Assignment::trials() const {
  Trials trials;
  for (size_t input = 0; input < sources_.size(); ++input) {
    const Source& source = sources_[input];
    if (source.table == nullptr) continue;
    const auto ifFixed = [](const Source& each) {
      return static_cast<float>(each.input->distribution.first);
    };
    trials.resize(source.table->values.size(), mapped(sources_, ifFixed));
    for (size_t at = 0; at < trials.size(); ++at)
      trials[at][input] = static_cast<float>(source.scale(source.table->values[at]));
  }
  return trials;
}

std::string Assignment::unfilledTable() const {
  for (const Source& source : sources_) {
    const InputTable* table = source.table;
    if (table == nullptr || table->isWhole()) continue;
    const char* name = source.input->name.c_str();
    if (table->sorted.empty())
      return format("the table for %s is never copied to the device", name);
    return format("the copy of %s to the device is too short: %zu bytes fill %zu of its %zu values",
                  name, table->bytesCopiedIn, table->sorted.size(), table->values.size());
  }
  return "";
}

std::string Assignment::wrongRanges() const {
  Strings clauses;
  for (const Source& source : without(sources_, std::mem_fn(&Source::fits))) {
    if (source.table->sorted.empty()) return unfilledTable();
    const std::string has = source.table->range(source.scale);
    const std::string should = source.input->range();
    clauses.push_back(format(has == should ? "%s is not spread evenly from %s" : "%s is %s",
                             source.input->name.c_str(), has.c_str()));
    if (has != should) clauses.back() += ", and should be " + should;
  }
  return join(clauses, "; ");
}

std::string Assignment::dependentTables() const {
  for (const Source& one : sources_) {
    for (const Source& other : sources_) {
      if (&other <= &one || one.table == nullptr || other.table == nullptr) continue;
      if (one.table->isConstant() || other.table->isConstant()) continue;
      const std::vector<float>& values = one.table->values;
      const double luck = 0.02 + 7 / std::sqrt(values.size());
      if (!(std::fabs(correlationOf(values, other.table->values)) > luck)) continue;
      return "the tables for " + one.input->name + " and " + other.input->name +
             (values == other.table->values ? " hold the same numbers: one is copied from the other"
                                            : " are not independent of each other: seed the "
                                              "generator once, and draw each number afresh");
    }
  }
  return "";
}

}  // namespace mc
