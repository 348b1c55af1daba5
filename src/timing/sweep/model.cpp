#include "model.h"

#include <algorithm>
#include <utility>

#include "../../util/range.h"
#include "../../util/text.h"
#include "../row.h"
#include "../traffic.h"

namespace mc {
namespace {

double required(const Table& limits, const char* name, uint64_t blockSize = 0) {
  const double value = limitOf(limits, name, blockSize);
  if (value == 0) fail("limits.csv has no %s", name);
  return value;
}

Row predict(const Row& cell, const Table& limits, double bytesPerTrial) {
  const uint64_t size = cell.count("blocksize");
  const double trials = cell.number("numtrials");
  const double blocks = static_cast<double>(divideRoundingUp(cell.count("numtrials"), size));
  const double threadsAtOnce =
      required(limits, "resident_threads") * cell.number("occupancy") * cell.number("lane_use");
  // Each thread holds its place for at least one trip to memory; the launch has paid for the first.
  const auto furtherWaves = static_cast<uint64_t>((trials - 1) / threadsAtOnce);
  // The flag written and as many bytes read go at the rate of a copy; the rest is plain reading.
  const double copiedBytes = 2 * sizeof(Flag);

  const double launch = required(limits, "one_load_launch_seconds");
  const double dispatch = blocks / required(limits, "dispatch_blocks_per_second", size);
  const double occupancy =
      static_cast<double>(furtherWaves) * required(limits, "memory_latency_seconds");
  const double memory =
      trials * (copiedBytes / required(limits, "copy_bytes_per_second") +
                (bytesPerTrial - copiedBytes) / required(limits, "read_bytes_per_second"));

  using Term = std::pair<double, const char*>;
  const Term binding = std::max({Term(memory, "memory"), Term(dispatch, "dispatch"),
                                 Term(occupancy, "occupancy"), Term(launch, "launch")},
                                [](Term a, Term b) { return a.first < b.first; });
  const double predicted = launch + std::max({memory, dispatch, occupancy});
  const auto seconds = [](double value) { return format("%.4g", value); };
  return {
      {"blocksize", cell["blocksize"]},
      {"numtrials", cell["numtrials"]},
      {"limit", binding.second},
      {"predicted_seconds", seconds(predicted)},
      {"measured_seconds", seconds(secondsOf(cell))},
      {"error", format("%.4f", predicted / secondsOf(cell) - 1)},
      {"launch_seconds", seconds(launch)},
      {"dispatch_seconds", seconds(dispatch)},
      {"occupancy_seconds", seconds(occupancy)},
      {"memory_seconds", seconds(memory)},
  };
}

}  // namespace

double limitOf(const Table& limits, const char* name, uint64_t blockSize) {
  for (const Row& limit : limits) {
    if (limit["name"] == name && limit.count("blocksize") >= blockSize)
      return limit.number("value");
  }
  return 0;
}

Table predictClassic(const Table& results, const Table& limits, double bytesPerTrial) {
  Table model;
  for (const Row& row : results) {
    const bool isClassic = row["backend"] == nameOf(Backend::Cuda) && row["kernel"] == "classic";
    if (isClassic && !isDisturbed(row)) model.push_back(predict(row, limits, bytesPerTrial));
  }
  const auto sizesOf = [](const Row& row) {
    return std::make_pair(row.count("blocksize"), row.count("numtrials"));
  };
  std::sort(model.begin(), model.end(),
            [&](const Row& a, const Row& b) { return sizesOf(a) < sizesOf(b); });
  return model;
}

}  // namespace mc
