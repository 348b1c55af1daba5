// One measurement, and its two printed forms.
#pragma once

#include <string>

#include "options.h"
#include "samples.h"

namespace mc {

enum class Backend { Cuda, OpenMp };

// A figure that does not apply stays zero, and is printed as an empty cell.
struct Result {
  Backend backend = Backend::Cuda;
  Kernel kernel = Kernel::Classic;
  unsigned blockSize = 0;
  int threads = 0;
  uint64_t trials = 0;
  uint64_t seed = 0;
  uint64_t hits = 0;
  Timing timing = {0, 0, 0};
  double warmSeconds = 0;
  double firstLaunchSeconds = 0;
  double withTransfersSeconds = 0;
  double occupancy = 0;
  double laneUse = 0;
};

double megaTrialsPerSecond(uint64_t trials, double seconds);

std::string csvHeader();
std::string csvRow(const Result& result);

// The line that the course's own program prints: Project #5's for CUDA, Project #1's for OpenMP.
std::string courseLine(const Result& result);

}  // namespace mc
