#include "row.h"

#include "../trial/trial.h"
#include "text.h"

namespace mc {
namespace {

double probabilityOf(const Result& result) {
  return static_cast<double>(result.hits) / static_cast<double>(result.trials);
}

std::string cell(const char* pattern, double value) {
  return value == 0 ? "," : "," + format(pattern, value);
}

}  // namespace

uint64_t bytesPerTrial(Kernel kernel) {
  if (kernel == Kernel::Fused) return 0;
  return kernel == Kernel::Classic ? sizeof(Values) + sizeof(Flag) : sizeof(Words);
}

double megaTrialsPerSecond(uint64_t trials, double seconds) {
  return seconds == 0 ? 0 : static_cast<double>(trials) / seconds / 1e6;
}

std::string csvHeader() {
  return
#include "result_columns.inc"
      ;
}

std::string csvRow(const Result& result) {
  const auto rateCell = [&](double seconds) {
    return cell("%.4f", megaTrialsPerSecond(result.trials, seconds));
  };
  const double gigabytesPerSecond = megaTrialsPerSecond(result.trials, result.timing.seconds) *
                                    static_cast<double>(bytesPerTrial(result.kernel)) / 1e3;
  return format("%s,%s,%s", SCENARIO_NAME, result.backend == Backend::Cuda ? "cuda" : "openmp",
                nameOf(result.kernel)) +
         cell("%.0f", result.blockSize) + cell("%.0f", result.threads) +
         format(",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%.10g", result.trials, result.seed,
                result.hits, probabilityOf(result)) +
         rateCell(result.timing.seconds) +
         format(",%.4f,%d", result.timing.spread, result.timing.samples) +
         rateCell(result.warmSeconds) + rateCell(result.firstLaunchSeconds) +
         rateCell(result.withTransfersSeconds) + cell("%.4f", gigabytesPerSecond) +
         cell("%.4f", result.occupancy) + cell("%.4f", result.laneUse) + ",measured";
}

std::string courseLine(const Result& result) {
  const double rate = megaTrialsPerSecond(result.trials, result.timing.seconds);
  const double percent = 100 * probabilityOf(result);
  if (result.backend == Backend::OpenMp) {
    return format("%2d threads : %8" PRIu64
                  " trials ; probability = %6.2f%% ; megatrials/sec = %6.2lf",
                  result.threads, result.trials, percent, rate);
  }
  return format("Number of Trials = %10" PRIu64
                ", Blocksize = %8u, MegaTrials/Second = %10.4lf, Probability = %6.2f%%",
                result.trials, result.blockSize, rate, percent);
}

}  // namespace mc
