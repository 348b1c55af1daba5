// How far long work has come, and the time left.
#pragma once

#include <string>

#include "../util/stopwatch.h"

namespace mc {

// " 25.0% at 1500 MegaTrials/s, 0:01:30 left".
std::string progressLine(double done, double left, double perSecond);

// On stdout: a terminal gets one line, rewritten every second, and a log a line every ten.
class Progress {
 public:
  // `done` counts the trials since this was made. `remark` follows the figures.
  void show(double done, double left, const std::string& remark = "");

 private:
  Stopwatch stopwatch_;
  double doneAtStart_ = -1;
  double shownAt_ = 0;
};

}  // namespace mc
