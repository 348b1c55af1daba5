// The processors that count: a process each, asked for one slice after another (../study/count.h).
#pragma once

#include <memory>

#include "answer.h"

namespace mc {

// Consecutive slices from the start of `wanted`, in proportion to the appetites and about as large.
std::vector<Range> cutSlices(Range wanted, const std::vector<double>& appetites);

class Worker;

class Team {
 public:
  // Each is NAME:COMMAND, the command's words set apart by spaces.
  explicit Team(const std::vector<std::string>& workers);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  std::string names() const;

  // Each worker checks itself against the host on the start of `trials`, and one that fails is left
  // out. If that leaves none, this gives "NAME: CAUSE"; otherwise nothing.
  std::string check(Range trials);

  // Counts from the start of `wanted` for about a fifth of a second: long enough to fill a GPU,
  // short enough for a progress line and for a card that also drives a screen. If a worker dies the
  // others take over, and this fails only when none is left.
  Tally countSome(Range wanted);

 private:
  bool leaveOutFailed();

  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace mc
