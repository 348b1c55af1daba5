// A CUDA program's own trials, held one by one against the scenario.
#pragma once

#include "problem.h"

namespace mc {

// Floats, fast sines, 3.14 for pi or 9.81 for gravity change an answer only where a nudge of one
// input would. One trial in kTrialsPerStray may differ for no reason that a nudge shows.
constexpr float kNudge = 0.003F;
constexpr size_t kTrialsPerStray = 5000;
constexpr size_t kQuickTrials = 4000;  // enough to rule most guesses out

class Comparison {
 public:
  // Finds the table of each input. Among tables with one range, it takes the order that agrees best
  // with the flags, which may be null. All three must outlive it.
  Comparison(const Problem& problem, const std::vector<InputTable>& tables, const Flags* flags)
      : problem_(problem), tables_(tables), flags_(flags) {
    std::vector<Choices> fitting;
    for (const Input& input : problem.inputs) {
      fitting.emplace_back();
      for (const InputTable& table : tables) {
        const double scale = table.scaleTo(input);
        if (scale != 0) fitting.back().push_back({&table, scale});
      }
    }
    Choices chosen;
    size_t fewest = SIZE_MAX;
    int triesLeft = flags == nullptr ? 1 : 720;
    search(fitting, chosen, fewest, triesLeft);
    if (flags != nullptr) trials_ = trialsOf(choices_, flags->hits.size());
  }

  // Whether each input has a table with its range, or is fixed and has none.
  bool hasEveryTable() const {
    for (size_t input = 0; input < choices_.size(); ++input) {
      const bool needsTable = problem_.inputs[input].isRandom() || choices_[input].table != nullptr;
      if (needsTable && choices_[input].scale == 0) return false;
    }
    return true;
  }

  // Whether the flags are the scenario's answers for those tables, but for rounding at the edge.
  bool agrees() const {
    size_t strays = 0;
    for (size_t at = 0; at < trials_.size(); ++at) {
      if (isStray(at) && ++strays > trials_.size() / kTrialsPerStray) return false;
    }
    return !trials_.empty();
  }

  // Each of these gives a clause, or nothing.
  std::string unfilledTable() const {
    for (size_t input = 0; input < choices_.size(); ++input) {
      const InputTable* table = choices_[input].table;
      if (table == nullptr || table->isWhole()) continue;
      const char* name = problem_.inputs[input].name.c_str();
      if (table->sorted.empty())
        return format("the table for %s is never copied to the device", name);
      return format(
          "the copy of %s to the device is too short: %zu bytes fill %zu of its %zu values", name,
          table->bytesCopiedIn, table->sorted.size(), table->values.size());
    }
    return "";
  }

  std::string copiedTable() const {
    for (size_t copy = 0; copy < choices_.size(); ++copy) {
      for (size_t original = 0; original < choices_.size(); ++original) {
        const InputTable* first = choices_[original].table;
        const InputTable* second = choices_[copy].table;
        if (copy == original || first == nullptr || second == nullptr || first->isConstant() ||
            choices_[original].scale == 0 || first->values != second->values) {
          continue;
        }
        return format(
            "the tables for %s and %s hold the same numbers: one is copied from the other",
            problem_.inputs[original].name.c_str(), problem_.inputs[copy].name.c_str());
      }
    }
    return "";
  }

  std::string wrongRanges() const {
    Strings clauses;
    for (size_t at = 0; at < choices_.size(); ++at) {
      const InputTable* table = choices_[at].table;
      const Input& input = problem_.inputs[at];
      if (table == nullptr || table->sorted.empty() || choices_[at].scale != 0) continue;
      clauses.push_back(format("%s is %s%s, and should be %s", input.name.c_str(),
                               table->isConstant() ? "always " : "", table->range().c_str(),
                               input.range().c_str()));
    }
    // Tables that mostly fit no input are something else, such as numbers from 0 to 1.
    return 2 * clauses.size() <= choices_.size() || agrees() ? join(clauses, "; ") : "";
  }

  // For flags that do not agree. `ignored` has the numbers of the arrays that have no effect.
  std::string wrongFormula(const Strings& ignored) const {
    if (trials_.empty()) return "";
    for (const WithoutValue without : {WithoutValue::Misses, WithoutValue::LeftOut}) {
      // A mistake must explain nearly all of the trials that differ.
      const size_t most = differences(trials_, trials_.size(), {}, without) / 30;
      for (const Mistake& mistake : possibleMistakes(problem_, trials_.front())) {
        if (differences(trials_, kQuickTrials, mistake.change, without) < kQuickTrials / 50 &&
            differences(trials_, trials_.size(), mistake.change, without) < most) {
          return mistake.clause;
        }
      }
    }
    std::string clause;
    for (size_t input = 0; input < choices_.size(); ++input) {
      const InputTable* table = choices_[input].table;
      if (table == nullptr || table->isConstant() ||
          !isAmong(std::to_string(table->array), ignored))
        continue;
      clause += problem_.inputs[input].name + " is ignored: reordering its table changes nothing; ";
    }
    // Flags that are all alike ignore every input.
    const size_t hits = flags_->hitCount();
    return (hits == 0 || hits == trials_.size() ? "" : clause) + oneTrial();
  }

 private:
  struct Choice {
    const InputTable* table;  // or null
    double scale;             // 0 if its range is not the input's
  };
  using Choices = std::vector<Choice>;

  static bool isTaken(const InputTable* table, const Choices& chosen) {
    return anyOf(chosen, [&](const Choice& choice) { return choice.table == table; });
  }

  // Tries each way to give the remaining inputs tables that fit them. An input goes without only
  // where more inputs than tables share its range.
  void search(const std::vector<Choices>& fitting, Choices& chosen, size_t& fewest,
              int& triesLeft) {
    if (triesLeft == 0) return;
    const size_t input = chosen.size();
    if (input == fitting.size()) {
      --triesLeft;
      for (const bool toFixedInputs : {false, true}) {
        const Choices whole = withLeftovers(chosen, toFixedInputs);
        const size_t count =
            flags_ == nullptr ? 0 : differences(trialsOf(whole, kQuickTrials), kQuickTrials);
        if (count < fewest) choices_ = whole;
        fewest = std::min(fewest, count);
      }
      return;
    }
    Choices open = without(fitting[input],
                           [&](const Choice& choice) { return isTaken(choice.table, chosen); });
    const auto rivals =
        std::count_if(problem_.inputs.begin() + static_cast<std::ptrdiff_t>(input),
                      problem_.inputs.end(), [&](const Input& each) {
                        return each.distribution == problem_.inputs[input].distribution;
                      });
    if (open.size() < static_cast<size_t>(rivals)) open.push_back({nullptr, 0});
    for (const Choice& choice : open) {
      chosen.push_back(choice);
      search(fitting, chosen, fewest, triesLeft);
      chosen.pop_back();
    }
  }

  // The tables that fit no input go to the inputs that have none, in order, if they are as many.
  Choices withLeftovers(Choices chosen, bool toFixedInputs) const {
    std::vector<const InputTable*> spare;
    for (const InputTable& table : tables_) {
      if (!isTaken(&table, chosen)) spare.push_back(&table);
    }
    std::vector<Choice*> lacking;
    for (size_t input = 0; input < chosen.size(); ++input) {
      if (chosen[input].table == nullptr && (toFixedInputs || problem_.inputs[input].isRandom()))
        lacking.push_back(&chosen[input]);
    }
    if (lacking.size() != spare.size()) return chosen;
    for (size_t at = 0; at < spare.size(); ++at) lacking[at]->table = spare[at];
    return chosen;
  }

  Trials trialsOf(const Choices& chosen, size_t count) const {
    Trials trials(std::min(count, flags_->hits.size()), Trial(chosen.size()));
    for (size_t input = 0; input < chosen.size(); ++input) {
      const Choice& choice = chosen[input];
      if (choice.table == nullptr && problem_.inputs[input].isRandom()) return {};
      for (size_t at = 0; at < trials.size(); ++at) {
        trials[at][input] = static_cast<float>(
            choice.table == nullptr ? problem_.inputs[input].distribution.first
                                    : choice.table->values[at] * std::max(choice.scale, 1.0));
      }
    }
    return trials;
  }

  size_t differences(const Trials& trials, size_t count, const Change& change = {},
                     WithoutValue without = WithoutValue::Misses) const {
    const std::vector<TrialOutcome> outcomes = outcomesOf(problem_, trials, count, change);
    size_t compared = 0;
    size_t different = 0;
    for (size_t at = 0; at < outcomes.size(); ++at) {
      if (without == WithoutValue::LeftOut && !outcomes[at].hasValue()) continue;
      ++compared;
      different += outcomes[at].isHit != flags_->hits[at] ? 1 : 0;
    }
    return 4 * compared > outcomes.size() ? different : count;  // too few show nothing
  }

  // Whether the program's answer differs from the scenario's, and no nudge explains that.
  bool isStray(size_t at) const {
    const bool isHit = problem_.formula(trials_[at].data()).isHit;
    if (isHit == flags_->hits[at]) return false;
    Trial trial = trials_[at];
    for (float& value : trial) {
      const float kept = value;
      for (const float factor : {1 - kNudge, 1 + kNudge}) {
        value = kept * factor;
        if (problem_.formula(trial.data()).isHit != isHit) return false;
      }
      value = kept;
    }
    return true;
  }

  std::string oneTrial() const {
    size_t at = 0;
    while (at < trials_.size() && !isStray(at)) ++at;
    if (at == trials_.size()) return "";
    Strings inputs;
    for (size_t input = 0; input < choices_.size(); ++input)
      inputs.push_back(format("%s=%.6g", problem_.inputs[input].name.c_str(), trials_[at][input]));
    const TrialOutcome right = problem_.formula(trials_[at].data());
    const std::string value = right.hasValue() ? problem_.valueName + format(" %.6g", right.value)
                                               : "no " + problem_.valueName;
    return format(
        "the formula differs in %zu of %zu trials. Trial %zu has %s: the program says %s, "
        "and the scenario says %s, with %s",
        differences(trials_, trials_.size()), trials_.size(), at, join(inputs, " ").c_str(),
        right.isHit ? "miss" : "hit", right.isHit ? "hit" : "miss", value.c_str());
  }

  const Problem& problem_;
  const std::vector<InputTable>& tables_;
  const Flags* flags_;
  Choices choices_;  // for each input
  Trials trials_;    // empty unless each random input has a table
};

}  // namespace mc
