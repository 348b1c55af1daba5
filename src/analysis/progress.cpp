#include "progress.h"

#include <cmath>

#include "../util/text.h"

namespace mc {

std::string progressLine(double done, double left, double perSecond) {
  const double wait = std::ceil(left / perSecond);
  return format("%5.1f%% at %.*f MegaTrials/s, %.0f:%02.0f:%02.0f left", 100 * done / (done + left),
                perSecond < 1e7 ? 2 : 0, perSecond / 1e6, std::floor(wait / 3600),
                std::floor(std::fmod(wait, 3600) / 60), std::fmod(wait, 60));
}

void Progress::show(double done, double left, const std::string& remark) {
  if (doneAtStart_ < 0) {  // the first slice also paid for starting the workers
    doneAtStart_ = done;
    stopwatch_ = Stopwatch();
  }
  if (done <= doneAtStart_ || stopwatch_.seconds() - shownAt_ < (printsToTerminal() ? 1 : 10))
    return;
  shownAt_ = stopwatch_.seconds();
  printProgress(progressLine(done, left, (done - doneAtStart_) / shownAt_) + remark);
}

}  // namespace mc
