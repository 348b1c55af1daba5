// One measurement of one kernel.
#pragma once

#include <cstdint>

namespace mc {

enum class Backend { Cuda, OpenMp };
enum class Kernel { Classic, Tuned, Fused };

inline const char* nameOf(Kernel kernel) {
  if (kernel == Kernel::Classic) return "classic";
  return kernel == Kernel::Tuned ? "tuned" : "fused";
}

struct Timing {
  double seconds;  // the median
  double spread;   // the interquartile range, as a share of the median
  int samples;
};

// A figure that does not apply stays zero, and is printed as an empty cell.
struct Result {
  Backend backend = Backend::Cuda;
  Kernel kernel = Kernel::Classic;
  unsigned blockSize = 0;
  int threads = 0;
  std::uint64_t trials = 0;
  std::uint64_t seed = 0;
  std::uint64_t hits = 0;
  Timing timing = {0, 0, 0};
  double warmSeconds = 0;
  double firstLaunchSeconds = 0;
  double withTransfersSeconds = 0;
  double occupancy = 0;
  double laneUse = 0;
};

}  // namespace mc
