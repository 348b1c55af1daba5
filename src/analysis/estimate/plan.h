// One method's estimate in a run: a fixed number of trials in shards, and under a tolerance one
// more shard, which has no end. Either part may be absent.
#pragma once

#include "../../util/run_folder.h"
#include "../task.h"
#include "goal.h"

namespace mc {

// A stretch of an estimate's trials, and the file that holds what has been counted of it:
//
//   FIRST END REACHED HITS PROCESSOR
//   REACHED SECONDS HITS...            by replicate or weight, at each milestone and at the end
//
// Format 1 has the first line alone, and `make status` reads no other.

// The powers of two from 1024 on. They give the graph of error against trials.
uint64_t nextMilestone(uint64_t reached);

class Shard {
 public:
  // Reads the file, PATH.txt. One that is damaged, or is another stretch's, counts as none.
  Shard(std::string path, Range trials, Method method);

  const std::string& path() const { return path_; }
  Range trials() const { return trials_; }
  Range left() const { return {totals().reached, trials_.end}; }

  // Each is counted from the shard's first trial.
  const Totals& totals() const { return history_.back(); }
  const std::vector<Totals>& history() const { return history_; }

  // The totals to add further trials to, up to the next milestone.
  Totals& totalsToExtend();
  void save(const std::string& processor) const;

  // Why no processor could be trusted with it when it was last tried, or nothing.
  std::string failedCheck() const;
  void recordFailedCheck(const std::string& cause) const;

 private:
  std::string path_;
  Range trials_;
  std::vector<Totals> history_;
};

struct Plan {
  RunFolder run{""};
  Method method = {};
  uint64_t trials = 0;
  uint64_t shards = 0;
  std::string tolerance;  // as the user wrote it, or nothing
  uint64_t cap = 0;

  bool hasGoal() const { return !tolerance.empty(); }
  Goal goal() const { return {method, tolerance, cap}; }

  // Counts all the trials that there could be. A piece of it is one trial.
  Task task() const;

  // As they are on the disk now. Shards are numbered from 1.
  Shard shard(uint64_t number) const;
  Shard openShard() const;

  // The numbers of the fixed shards that are not finished.
  std::vector<uint64_t> missingShards() const;

  // From the first trial: at each milestone, and last of all as far as it has been counted. Both
  // fail if a shard that they need is missing or has failed its check.
  std::vector<Totals> fixedTotals() const;
  std::vector<Totals> allTotals() const;

  // A card that miscounts shows in its own shard sooner than in the total. Only a binomial count
  // can be judged by itself, so this passes any other.
  void requirePlausibleShard(const Shard& shard) const;

 private:
  std::string pathOf(const std::string& name) const;
};

// ---- The result, checked, in words and as files: result.cpp -------------------------------------

// Prints the result, and writes the run's files anew in `folder`, keeping other methods' rows.
// Gives whether it can be trusted, and meets any goal. If there is no sound total it fails, and
// writes nothing.
bool addUp(const Plan& plan, const std::string& folder);

// ---- AXES: a cell for each value of an input, with a folder of its own: result.cpp --------------

// Prints the cells' results as a table, and writes the run's files anew in `folder`, with its other
// rows kept. `cells` are named as in "halflen=10,sv=3". Gives whether each has a row.
bool gatherCells(const RunFolder& run, Method method, const Strings& cells,
                 const std::string& folder);

}  // namespace mc
