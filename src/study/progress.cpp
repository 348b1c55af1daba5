#include "progress.h"

#include <unistd.h>

#include <cmath>

#include "text.h"

namespace mc {
namespace {

constexpr char kClearLine[] = "\r\033[K";

}  // namespace

std::string progressLine(double done, double left, double seconds) {
  const double wait = std::ceil(seconds * left / done);
  return format("%5.1f%% at %.0f MegaTrials/s, %.0f:%02.0f:%02.0f left", 100 * done / (done + left),
                done / seconds / 1e6, std::floor(wait / 3600),
                std::floor(std::fmod(wait, 3600) / 60), std::fmod(wait, 60));
}

Progress::Progress()
    : start_(std::chrono::steady_clock::now()), onTerminal_(isatty(STDOUT_FILENO) != 0) {}

Progress::~Progress() {
  if (onTerminal_ && shownAt_ > 0) std::fputs(kClearLine, stdout);
  std::fflush(stdout);
}

void Progress::show(double done, double left, const std::string& remark) {
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start_;
  if (done <= 0 || seconds.count() - shownAt_ < (onTerminal_ ? 1 : 10)) return;
  shownAt_ = seconds.count();
  const std::string line = progressLine(done, left, shownAt_) + remark;
  std::printf(onTerminal_ ? "%s%s\r" : "%s%s\n", onTerminal_ ? kClearLine : "", line.c_str());
  std::fflush(stdout);
}

}  // namespace mc
