// Holds a program's own trials against a scenario.
//
// One that keeps only a count is asked about chosen trials: it is run again with those in its
// tables. Given only hits it must count 100%, and given only misses 0%, so no two errors can
// cancel.
#pragma once

#include "arrays.h"

namespace mc {

// What a formula says of a trial. Floats, fast sines, 3.14 for pi or 9.81 for gravity change an
// answer only where a nudge of one input would, and there either is right.
enum class Call : char { Miss, Hit, Either };
using Calls = std::vector<Call>;

enum class Edges { Sharp, Nudged };
Calls callsOf(const Problem& problem, const Trials& trials, Edges edges,
              const Mistake& mistake = Mistake());

// A share of hits, as it was printed.
struct Share {
  double value;
  double rounding;
};

// The program, as something that can be asked about its trials.
class Witness {
 public:
  // Gives its share of hits, when those trials are repeated to make up all that it runs.
  using Ask = std::function<Share(const Numbers& chosen)>;

  Witness(Ask ask, size_t trialsRun) : ask_(std::move(ask)), trialsRun_(trialsRun) {}
  static Witness of(const Flags& flags);

  // The share of all trials on which it differs from the calls. It is 0 within rounding.
  double disagreement(const Calls& calls);

  // Whether the calls could give what it has answered so far, to within `slack`. This runs nothing.
  bool mayAgree(const Calls& calls, double slack) const;
  bool couldGive(Share share, const Calls& calls) const;  // on all of the trials

  // Whether it gave much the same for hits as for misses, and so takes no notice of these tables.
  bool isDeaf() const;

  // Narrows a disagreement down to one trial, and gives the answer for that alone.
  struct Finding {
    size_t trial;
    Share share;
  };
  Finding oneTrial(const Calls& calls);

 private:
  struct Reply {
    Numbers chosen;
    Share share;
  };

  Reply reply(const Numbers& chosen);
  double gapOf(const Reply& reply, const Calls& calls) const;

  Ask ask_;
  size_t trialsRun_;
  std::vector<Reply> replies_;
};

// Which table holds each input, and how it is to be read.
class Assignment {
 public:
  // Those that give each random input a table, the likeliest first.
  static std::vector<Assignment> allFor(const Problem& problem,
                                        const std::vector<InputTable>& tables);

  Trials trials() const;
  bool isStretched() const { return isStretched_; }

  // Each gives a clause, or nothing.
  std::string unfilledTable() const;
  std::string wrongRanges() const;
  std::string dependentTables() const;

 private:
  struct Source {
    const Input* input;
    const InputTable* table;  // or null
    Scale scale;

    bool fits() const { return table == nullptr || table->isDrawnAs(*input, scale); }
  };

  bool takes(const InputTable& table) const;
  void extend(const Problem& problem, const std::vector<InputTable>& tables,
              std::vector<Assignment>& all) const;
  void addWithLeftovers(const std::vector<InputTable>& tables, bool toFixedInputs,
                        std::vector<Assignment>& all) const;

  std::vector<Source> sources_;  // for each input
  bool isStretched_ = false;
};

}  // namespace mc
