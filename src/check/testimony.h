// What a program did under the probe, and what it printed.
#pragma once

#include "comparison.h"

namespace mc {

// Its tables can prove nothing, as when it prints no probability once they have been changed.
struct NoReply {};

inline bool isNear(double value, double wanted, double factor) {
  return value > wanted / factor && value < wanted * factor;
}

class Testimony {
 public:
  // Runs it. The problems help to tell how its arrays are laid out.
  Testimony(Program& tested, const std::vector<Problem>& problems);

  bool hasProbability() const { return !watched.answers.empty(); }

  // Of a pair of bare numbers, the rate is the one that the known clock gives.
  void choose(const Expectation& expected);

  // Any run's number is read as the watched run's was: 0.5 may be a share or a percentage.
  Share shareIn(const Run& run) const;
  Share share() const { return shareIn(watched); }
  bool isPlausible(Share share, Expectation expected) const;

  // Runs it with those trials in its tables.
  Share ask(const Numbers& chosen) const;

  // Each gives a clause, or nothing.
  std::string wrongRate() const;
  std::string wrongThreads() const;

  Program& program;
  Run plain;
  Run watched;
  std::uint64_t trials;
  Arrays arrays;

 private:
  double knownRate() const { return static_cast<double>(trials) / record::kWorkSeconds / 1e6; }
  bool isSwapped(const Run& run) const;

  Answer answer_;
};

// Its answer, held against one problem: examination.cpp.
struct Finding {
  std::string fault;  // empty if it is right
  const char* evidence;
};

Finding examine(const Testimony& said, const Problem& problem);

}  // namespace mc
