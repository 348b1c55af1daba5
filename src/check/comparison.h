// A CUDA program's own trials, held one by one against the scenario.
#pragma once

#include "arrays.h"

namespace mc {

class Comparison {
 public:
  // Finds the table of each input. Among tables with one range, it takes the order that agrees best
  // with the flags, which may be null. All three must outlive it.
  Comparison(const Problem& problem, const std::vector<InputTable>& tables, const Flags* flags);

  // Whether each input has a table with its range, or is fixed and has none.
  bool hasEveryTable() const;

  // Whether the flags are the scenario's answers for those tables, but for rounding at the edge.
  bool agrees() const;

  // Each of these gives a clause, or nothing.
  std::string unfilledTable() const;
  std::string copiedTable() const;
  std::string wrongRanges() const;

  // For flags that do not agree. `ignored` has the numbers of the arrays that have no effect.
  std::string wrongFormula(const Strings& ignored) const;

 private:
  struct Choice {
    const InputTable* table;  // or null
    double scale;             // 0 if its range is not the input's
  };
  using Choices = std::vector<Choice>;

  void search(const std::vector<Choices>& fitting, Choices& chosen, size_t& fewest, int& triesLeft);
  Choices withLeftovers(Choices chosen, bool toFixedInputs) const;
  Trials trialsOf(const Choices& chosen, size_t count) const;
  size_t differences(const Trials& trials, size_t count, const Change& change = {},
                     WithoutValue without = WithoutValue::Misses) const;
  bool isAtEdge(Trial trial) const;
  std::string oneTrial() const;

  const Problem& problem_;
  const std::vector<InputTable>& tables_;
  const Flags* flags_;
  Choices choices_;  // for each input
  Trials trials_;    // empty unless each random input has a table
};

}  // namespace mc
