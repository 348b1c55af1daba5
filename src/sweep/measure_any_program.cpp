// Starts a program that has AXES and measures of its own, and reads those from what it prints.
#include <algorithm>
#include <cmath>

#include "cell_program.h"
#include "measure.h"

namespace mc {
namespace {

// An odd number of starts, so that the median is one of them.
constexpr size_t kFewestStarts = 3;
constexpr size_t kMostStarts = 7;
constexpr double kEnoughSeconds = 1;

// One of them, so that a count stays whole.
double medianOf(const std::vector<double>& sorted) { return sorted[sorted.size() / 2]; }

// From the least to the greatest, as a share of the median: there are too few for quartiles. Of
// seven, the two at the ends are left out, so that one hiccup does not hide every difference.
double spreadOf(const std::vector<double>& values) {
  const size_t ends = values.size() / 7;
  const double range = values[values.size() - 1 - ends] - values[ends];
  const double median = std::fabs(medianOf(values));
  return range == 0 ? 0 : median == 0 ? 1 : range / median;
}

// A column's first reading gives it its label and unit. Later ones are converted to that unit.
double valueForColumn(const Reading& reading, Row& column, const Sweep& sweep) {
  if (column["label"].empty()) {
    column.set({{"label", reading.label}, {"unit", reading.unit}});
    if (column["better"].empty()) column.set("better", nameOf(reading.better));
    sweep.run.write("columns.csv", csvOf(sweep.columns));
  }
  if (reading.isRepeated)
    sweep.run.noteOnce("the program prints " + reading.label +
                       " on several lines, and the last is taken");
  const double value = converted(reading.value, reading.unit, column["unit"]);
  if (std::isfinite(value)) return value;
  // The words after a number that is no rate or time may be any words.
  const bool hasUnit = unitOf(reading.unit).isKnown || unitOf(column["unit"]).isKnown;
  if (!hasUnit && reading.better == Better::Unknown) return reading.value;
  fail("it printed '%s' where other cells have %s", reading.unit.c_str(),
       column["unit"].empty() ? "no unit" : column["unit"].c_str());
}

class OwnMeasures {
 public:
  OwnMeasures(Sweep& sweep, const Cell& cell) : sweep_(sweep), cell_(cell) {}

  void measure(FolderCopy& copy) {
    const CellProgram program(cell_, sweep_.settings, &copy);
    Table launches = cell_.subject->backend == Backend::Cuda ? program.profile() : Table();
    size_t starts = 0;
    for (double seconds = 0; starts < kMostStarts && (starts < kFewestStarts || starts % 2 == 0 ||
                                                      seconds < kEnoughSeconds);
         ++starts) {
      const Finished finished = program.run();
      seconds += finished.seconds;
      read(finished);
    }
    Row row = cell_.key();
    for (auto& column : samples_) {
      std::sort(column.second.begin(), column.second.end());
      row.set(column.first, format("%.12g", medianOf(column.second)));
    }
    row.set({{"unit", sweep_.headline()["unit"]},
             {"spread", format("%.4f", spreadOf(samples_["value"]))},
             {"samples", std::to_string(starts)},
             {"status", nameOf(wrongOutput_.empty() ? Status::Ok : Status::Wrong)},
             {"program", cell_.subject->stem()}});
    sweep_.results.put(row);
    for (Row& kernel : launches) kernel.set(cell_.key());
    sweep_.run.append("launches.csv", launches, cell_.key());
    if (!wrongOutput_.empty()) throw CellFailure{Status::Wrong, wrongOutput_};
  }

 private:
  // No work takes no time. A lesser measure, such as the time of a copy, may round to 0.
  void requirePossible(const Reading& reading, bool isHeadline) {
    if (reading.better == Better::Unknown || reading.value > 0 ||
        (reading.value == 0 && !isHeadline))
      return;
    wrongOutput_ =
        format("its %s is %g, which no work gives", reading.label.c_str(), reading.value);
    if (reading.value == 0)
      wrongOutput_ += ". If that is rounding, print more digits or do more work";
  }

  void read(const Finished& finished) {
    const Settings& settings = sweep_.settings;
    const std::string complaint = complaintIn(finished.output, settings.expected);
    if (!hasWholeWords(finished.output, settings.expected)) {
      wrongOutput_ = "it did not print '" + settings.expected + "' as whole words" +
                     lastWordsOf(finished.output);
    } else if (!complaint.empty()) {
      wrongOutput_ =
          "it reports a failure. If a right run prints these words, name them with EXPECT:\n    " +
          complaint;
    }
    try {
      const std::vector<Reading> readings =
          readMeasures({finished.output, cell_.values(), settings.decimalMark}, settings.measures,
                       finished.seconds);
      for (const Reading& each : readings) requirePossible(each, &each == readings.data());
      auto reading = readings.begin();
      for (Row& column : sweep_.columns) {
        if (column["role"] == "measure")
          samples_[column["name"]].push_back(valueForColumn(*reading++, column, sweep_));
      }
    } catch (const std::exception& failure) {
      if (!wrongOutput_.empty()) throw CellFailure{Status::Wrong, wrongOutput_};
      if (dynamic_cast<const Unclear*>(&failure) == nullptr || !sweep_.soundRows().empty())
        throw CellFailure{Status::Unread, failure.what()};
      fail("at %s, %s", cell_.label().c_str(), failure.what());
    }
  }

  Sweep& sweep_;
  const Cell& cell_;
  std::map<std::string, std::vector<double>> samples_;  // by column
  std::string wrongOutput_;
};

}  // namespace

void measureAnyProgram(Sweep& sweep, const std::vector<Cell>& cells) {
  FolderCopy copy(sweep.settings.programFolder, sweep.settings.scratch, sweep.run);
  for (const Cell& cell : cells) {
    sweep.begin({cell});
    sweep.attempt(cell, [&] { OwnMeasures(sweep, cell).measure(copy); });
  }
}

}  // namespace mc
