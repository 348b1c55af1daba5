// All that `make outcomes` finds, and the order in which it finds it.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "../../scenario/resolution.h"
#include "../../stats/intervals.h"
#include "../../util/table.h"
#include "../../util/text.h"
#include "../input_layout.h"
#include "../method.h"
#include "../reducers.h"
#include "../task.h"
#include "unseen.h"

namespace mc {
namespace outcomes {

// ---- The trials that `make outcomes` runs, and how its parts have them reduced ------------------

struct Sampling {
  Method method;
  uint64_t trials;

  uint64_t trialsPerReplicate() const { return trials / method.replicates; }
};

using Reduce = std::function<Totals(const Task& task)>;

// ---- The percentiles of the trials that have a value, with their intervals ----------------------

// Finds the values at given ranks among any number of trials, exactly and in constant memory.
//
// It is a radix selection. The first pass counts the values by their leading bits, which tells the
// leading bits of each value sought. The next makes the trials again, and counts just those with
// such a start by their following bits. Three or four passes fix all 32.

using Counters = std::vector<uint64_t>;

// Runs the reducer over the same trials each time, and gives each replicate's counters.
using CountKeys = std::function<std::vector<Counters>(const RankReducer& reducer)>;

// How one replicate's values lie around a value found.
struct Standing {
  uint64_t below;
  uint64_t equal;
  uint64_t all;
};

struct Ranked {
  float value;
  std::vector<Standing> replicates;
};

class RankSearch {
 public:
  // Makes the first pass, which serves every later question.
  explicit RankSearch(CountKeys countKeys);

  // How many trials have a value.
  uint64_t valueCount() const;

  // Rank 1 is the least value, and valueCount() the greatest. It takes two more passes, or three,
  // for every RankReducer::kMaxWindows ranks.
  std::vector<Ranked> find(const std::vector<uint64_t>& ranks) const;

 private:
  CountKeys countKeys_;
  std::vector<Counters> firstCounters_;
};

// PERCENTILES, as in "99.5,99.99".
std::vector<double> parsePercents(const std::string& list);

struct Percentiles {
  uint64_t valueCount;
  double least;
  double greatest;
  std::map<double, Estimate> byPercent;

  const Estimate& at(double percent) const { return byPercent.at(percent); }

  // The least value, each percentile and the greatest, in order.
  std::vector<double> marks() const;
};

// A percentile is the least value with that share of the values at or below it.
uint64_t rankOfPercentile(double percent, uint64_t valueCount);

RankSearch rankSearchOf(const Reduce& reduce, Sampling sampling);

// The usual seven, and those asked for.
Percentiles findPercentiles(const Reduce& reduce, Sampling sampling,
                            std::vector<double> percents = {});

// How many times that evaluates the scenario, give or take a pass.
double workOfPercentiles(Sampling sampling);

// ---- The choice of the histogram's axis ---------------------------------------------------------

// From the least value to the greatest, except that a long tail is cut where it would squeeze the
// rest into a few bins. It reaches those values in any case.
HistogramAxis chooseAxis(const Percentiles& percentiles, const std::vector<double>& toReach = {});

// ---- The tally of all the trials, and the figures that come from it -----------------------------

struct SlotCount {
  uint64_t trials;
  uint64_t hits;
};

SlotCount countIn(const Totals& totals, int slot);

// Of the whole histogram, with the trials beyond it or with no value.
SlotCount countOfAll(const Totals& totals);

// What is known after some of the trials.
struct Checkpoint {
  HitCount count;
  Estimate mean;
};

struct Tally {
  Totals totals;
  std::vector<Checkpoint> checkpoints;  // the last is after all of them
  Estimate deviation;
  Estimate noValue;

  // Whether a few trials carry the variance, which so keeps jumping as more come.
  bool hasLongTail;
};

Tally tallyTrials(const Reduce& reduce, Sampling sampling, const TallyReducer& reducer);

// The mean of the values beyond that percentile.
Estimate expectedShortfall(const Reduce& reduce, Sampling sampling, double percent,
                           double percentile);

// Sobol' indices: the share of the variance that each input causes alone (first-order), and with
// all its interactions (total). They assume independence, so correlated inputs are one factor.
//
// With A, B and the mixed trial M as in PairReducer, and f measured from its mean:
//
//   first = mean of f(B) (f(M) - f(A)) / variance    Saltelli and others, 2010
//   total = mean of (f(M) - f(A))^2 / 2 variance     Jansen, 1999

enum class Quantity { Value, Hit };

const char* nameOf(Quantity quantity);

struct FactorIndices {
  std::string input;
  Estimate first;
  Estimate total;
};

struct Sensitivity {
  Quantity quantity;
  uint64_t pairs;
  std::vector<FactorIndices> indices;  // empty if there are none, and a note says why
};

struct Statistic {
  std::string name;
  Estimate estimate;
};

// What the user has asked for, and what is known before any trial.
struct Question {
  Sampling sampling;
  std::vector<double> percents;
  std::string sensitivity;  // value, hit, or empty to leave it to us
  Unseen unseen;
};

// The figures that a note is about.
enum class Topic { Value, Probability, Indices };
const char* nameOf(Topic topic);

struct Findings {
  Sampling sampling;
  Percentiles percentiles;
  HistogramAxis axis;
  Tally tally;
  std::map<double, Estimate> shortfalls;  // by percent
  Sensitivity sensitivity;
  std::map<Topic, Strings>
      notes;  // whole sentences: why a figure is missing, or its interval is wide
  bool failsByAccident;
  bool refusesIndices;

  const Estimate& mean() const { return tally.checkpoints.back().mean; }
  Estimate probability() const { return tally.checkpoints.back().count.estimate(); }

  // The mean, the deviation, the percentiles and the shortfalls.
  std::vector<Statistic> statisticsOfValue() const;
};

// The percentiles come first, since they give the tally its axis and its centre.
TallyReducer tallyReducerFor(const Percentiles& percentiles, const InputLayout& layout);

Findings findOutcomes(const Reduce& reduce, const Question& question, const InputLayout& layout);

// About how many times that evaluates the scenario.
double workOfOutcomes(Sampling sampling, const InputLayout& layout);

// ---- The intervals, made to cover or taken away: allowances.cpp ---------------------------------

// For trials that the formula could not work out, and for what no trial has seen.
void makeAllowances(const Unseen& unseen, bool hasHit, Findings& findings);

// ---- Which single inputs matter most, for the graph of the samples ------------------------------

// The positions of up to two random inputs. They go by their total indices. Within an array or a
// group, and where there are no indices, they go by how far the chance of a hit moves across them.
std::vector<int> leadingInputs(const Findings& findings, const InputLayout& layout);

// The findings as the run's files: the name and the text of each.
std::vector<Field> filesOf(const Findings& findings, const InputLayout& layout,
                           const Expectation& expected);

}  // namespace outcomes
}  // namespace mc
