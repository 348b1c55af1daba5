#include "row.h"

#include "text.h"

namespace mc {
namespace {

double probabilityOf(const Result& result) {
  return static_cast<double>(result.hits) / static_cast<double>(result.trials);
}

std::string whole(std::uint64_t value) { return format("%" PRIu64, value); }
std::string wholeIfAny(std::uint64_t value) { return value == 0 ? "" : whole(value); }
std::string realIfAny(double value) { return value == 0 ? "" : format("%.4f", value); }

}  // namespace

Row rowOf(const Result& result) {
  const auto rate = [&](double seconds) { return megaTrialsPerSecond(result.trials, seconds); };
  const double headline = rate(result.timing.seconds);
  // Users' scripts count on this order: a new column goes last.
  return {
      {"scenario", result.scenario},
      {"backend", nameOf(result.backend)},
      {"kernel", result.kernel},
      {"blocksize", wholeIfAny(result.blockSize)},
      {"threads", wholeIfAny(result.threads)},
      {"numtrials", whole(result.trials)},
      {"seed", whole(result.seed)},
      {"hits", whole(result.hits)},
      {"probability", format("%.10g", probabilityOf(result))},
      {"megatrials_per_second", realIfAny(headline)},
      {"spread", result.timing.samples == 0 ? "" : format("%.4f", result.timing.spread)},
      {"samples", wholeIfAny(result.timing.samples)},
      {"warm_megatrials_per_second", realIfAny(rate(result.warmSeconds))},
      {"first_launch_megatrials_per_second", realIfAny(rate(result.firstLaunchSeconds))},
      {"with_transfers_megatrials_per_second", realIfAny(rate(result.withTransfersSeconds))},
      {"gigabytes_per_second",
       realIfAny(headline * static_cast<double>(result.bytesPerTrial) / 1e3)},
      {"occupancy", realIfAny(result.occupancy)},
      {"lane_use", realIfAny(result.laneUse)},
      {"origin", "measured"},
      {"clock_mhz", result.clockMhz == 0 ? "" : format("%.0f", result.clockMhz)},
      {"disturbed", nameOf(result.disturbance)},
      {"check", nameOf(result.check)},
      {"timer", nameOf(result.timer)},
  };
}

const char* nameOf(Backend backend) {
  switch (backend) {
    case Backend::Cuda:
      return "cuda";
    case Backend::OpenMp:
      return "openmp";
  }
  fail("no such backend");
}

const char* nameOf(Disturbance disturbance) {
  switch (disturbance) {
    case Disturbance::NotWatched:
      return "";
    case Disturbance::None:
      return "no";
    case Disturbance::Neighbour:
      return "neighbour";
    case Disturbance::Throttled:
      return "throttled";
  }
  fail("no such disturbance");
}

const char* nameOf(Check check) {
  switch (check) {
    case Check::HostCount:
      return "count";
    case Check::Probability:
      return "probability";
    case Check::None:
      return "none";
    case Check::Failed:
      return "failed";
  }
  fail("no such check");
}

const char* nameOf(Timer timer) {
  switch (timer) {
    case Timer::Ours:
      return "ours";
    case Timer::Printed:
      return "printed";
  }
  fail("no such timer");
}

double megaTrialsPerSecond(std::uint64_t trials, double seconds) {
  return seconds == 0 ? 0 : static_cast<double>(trials) / seconds / 1e6;
}

double rateOf(const Row& row) { return row.number("megatrials_per_second"); }
double secondsOf(const Row& row) { return row.number("numtrials") / rateOf(row) / 1e6; }

bool isDisturbed(const Row& row) {
  return row["disturbed"] != nameOf(Disturbance::NotWatched) &&
         row["disturbed"] != nameOf(Disturbance::None);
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
