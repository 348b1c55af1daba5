#include "progress.h"

#include <cmath>

#include "../util/text.h"

namespace mc {

std::string progressLine(double done, double left, double seconds) {
  const double wait = std::ceil(seconds * left / done);
  return format("%5.1f%% at %.0f MegaTrials/s, %.0f:%02.0f:%02.0f left", 100 * done / (done + left),
                done / seconds / 1e6, std::floor(wait / 3600),
                std::floor(std::fmod(wait, 3600) / 60), std::fmod(wait, 60));
}

void Progress::show(double done, double left, const std::string& remark) {
  if (done <= 0 || stopwatch_.seconds() - shownAt_ < (printsToTerminal() ? 1 : 10)) return;
  shownAt_ = stopwatch_.seconds();
  printProgress(progressLine(done, left, shownAt_) + remark);
}

}  // namespace mc
