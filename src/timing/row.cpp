#include "row.h"

namespace mc {
namespace {

double probabilityOf(const Result& result) {
  return static_cast<double>(result.hits) / static_cast<double>(result.trials);
}

std::string wholeIfAny(std::uint64_t value) { return value == 0 ? "" : std::to_string(value); }
std::string realIfAny(double value) { return value == 0 ? "" : format("%.4f", value); }

struct Column {
  Row description;
  std::string text;
};

// Which kernel the row is of. Each gets its own tables and graphs.
Column series(const char* name, const std::string& text) {
  return {{{"name", name}, {"role", "series"}}, text};
}

// What a sweep varies. A row's first axis goes down its table, and its second across.
Column axis(const char* name, const char* label, const char* unit, const Row& more,
            std::uint64_t value) {
  Row description = {{"name", name}, {"role", "axis"}, {"label", label}, {"unit", unit}};
  description.set(more);
  return {description, wholeIfAny(value)};
}

// It gets a table and two graphs. The first is the headline, by which the best cell is chosen. A
// label or a unit may have no comma.
Column measure(const char* name, const char* label, const char* unit, const char* better,
               double value) {
  return {
      {{"name", name}, {"role", "measure"}, {"label", label}, {"unit", unit}, {"better", better}},
      realIfAny(value)};
}

// Any value but the sound ones marks the row, and a marked row is never the best.
Column status(const char* name, const char* sound, const std::string& text) {
  return {{{"name", name}, {"role", "status"}, {"sound", sound}}, text};
}

// Kept in the row, and not drawn.
Column extra(const char* name, const std::string& text) {
  return {{{"name", name}, {"role", "extra"}}, text};
}

// For one that a graph of the study's own draws.
Column labelled(const char* label, const char* unit, Column column) {
  column.description.set({{"label", label}, {"unit", unit}});
  return column;
}

// Users' scripts count on this order, and on the knobs coming straight after `timer`. So a new
// column goes last.
std::vector<Column> columnsOf(const Result& result) {
  const auto rate = [&](double seconds) { return megaTrialsPerSecond(result.trials, seconds); };
  const Timing& timing = result.timing;
  const double gigabytes = rate(timing.seconds) * static_cast<double>(result.bytesPerTrial) / 1e3;
  const double nanojoules =
      result.watts == 0 ? 0 : 1e9 * result.joulesPerLaunch / static_cast<double>(result.trials);
  const Row resources = fieldsOf(result.resources);
  return {
      extra("scenario", result.scenario),
      series("backend", nameOf(result.backend)),
      series("kernel", result.kernel),
      axis("blocksize", "BLOCKSIZE", "threads per block", {{"backend", "cuda"}}, result.blockSize),
      axis("threads", "Threads", "", {{"backend", "openmp"}}, result.threads),
      axis("numtrials", "NUMTRIALS", "trials", {{"notation", "short"}}, result.trials),
      extra("seed", std::to_string(result.seed)),
      extra("hits", std::to_string(result.hits)),
      extra("probability", format("%.10g", probabilityOf(result))),
      measure("megatrials_per_second", "Performance", "MegaTrials/s", "max", rate(timing.seconds)),
      extra("spread", timing.samples == 0 ? "" : format("%.4f", timing.spread)),
      extra("samples", wholeIfAny(timing.samples)),
      extra("warm_megatrials_per_second", realIfAny(rate(result.warmSeconds))),
      extra("first_launch_megatrials_per_second", realIfAny(rate(result.firstLaunchSeconds))),
      extra("with_transfers_megatrials_per_second", realIfAny(rate(result.withTransfersSeconds))),
      extra("gigabytes_per_second", realIfAny(gigabytes)),
      extra("occupancy", realIfAny(result.occupancy)),
      extra("lane_use", realIfAny(result.laneUse)),
      extra("origin", "measured"),
      extra("clock_mhz", result.clockMhz == 0 ? "" : format("%.0f", result.clockMhz)),
      status("disturbed", "no", nameOf(result.disturbance)),
      status("check", "count probability none", nameOf(result.check)),
      extra("timer", nameOf(result.timer)),
      extra("with_pinned_transfers_megatrials_per_second",
            realIfAny(rate(result.withPinnedTransfersSeconds))),
      extra("registers", resources["registers"]),
      extra("local_bytes", resources["local_bytes"]),
      extra("shared_bytes", resources["shared_bytes"]),
      labelled("Power", "W", extra("watts", result.watts == 0 ? "" : format("%.1f", result.watts))),
      measure("nanojoules_per_trial", "Energy", "nJ a trial", "min", nanojoules),
  };
}

template <typename Enum>
const char* nameAmong(std::initializer_list<const char*> names, Enum value) {
  return names.begin()[static_cast<size_t>(value)];
}

}  // namespace

const char* nameOf(Backend backend) { return nameAmong({"cuda", "openmp"}, backend); }
const char* nameOf(Timer timer) { return nameAmong({"ours", "printed"}, timer); }

const char* nameOf(Disturbance disturbance) {
  return nameAmong({"", "no", "neighbour", "throttled"}, disturbance);
}

const char* nameOf(Check check) {
  return nameAmong({"count", "probability", "none", "failed"}, check);
}

Row rowOf(const Result& result) {
  Row row;
  for (const Column& column : columnsOf(result)) row.set(column.description["name"], column.text);
  return row;
}

Row fieldsOf(const Resources& resources) {
  const auto ifKnown = [&](std::uint64_t value) {
    return resources.registers == 0 ? "" : std::to_string(value);
  };
  return {{"registers", ifKnown(resources.registers)},
          {"local_bytes", ifKnown(resources.localBytes)},
          {"shared_bytes", ifKnown(resources.sharedBytes)}};
}

Table describeColumns(const Strings& knobs) {
  Table columns;
  for (const Column& column : columnsOf({})) {
    columns.push_back(column.description);
    if (column.description["name"] != "timer") continue;
    for (const std::string& knob : knobs) columns.push_back({{"name", knob}, {"role", "knob"}});
  }
  return columns;
}

double megaTrialsPerSecond(std::uint64_t trials, double seconds) {
  return seconds == 0 ? 0 : static_cast<double>(trials) / seconds / 1e6;
}

double rateOf(const Row& row) { return row.number("megatrials_per_second"); }
double secondsOf(const Row& row) { return row.number("numtrials") / rateOf(row) / 1e6; }

bool isDisturbed(const Row& row) {
  return row["disturbed"] != nameOf(Disturbance::NotMonitored) &&
         row["disturbed"] != nameOf(Disturbance::None);
}

bool lacksEnergy(const Row& row) {
  return row["backend"] == nameOf(Backend::Cuda) && row["timer"] == nameOf(Timer::Ours) &&
         row["watts"].empty();
}

double limitOf(const Table& limits, const char* name, std::uint64_t blockSize) {
  for (const Row& limit : limits) {
    if (limit["name"] == name && limit.count("blocksize") >= blockSize)
      return limit.number("value");
  }
  return 0;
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
