#include "measure.h"

#include "../../util/files.h"
#include "../../util/pattern.h"
#include "../program/run_program.h"
#include "working_folder.h"

namespace mc {
namespace {

// An odd number of starts, so that the median is one of them.
constexpr size_t kFewestStarts = 3;
constexpr size_t kMostStarts = 7;
constexpr double kEnoughSeconds = 1;

struct CellFailure {
  Status status;
  std::string cause;
};

std::string inScratch(const char* name) { return environmentValue("SCRATCH") + '/' + name; }

// Made when the first cell needs it. The cells share it, as they would in a loop by hand.
std::string workingFolder(const Request& request) {
  const std::string folder = absolutePathOf(folderOf(environmentValue("PROGRAM")) + '/');
  const std::string root = inScratch("copy");
  if (exists(root)) return root + folder;
  Strings names;
  for (const std::string& file : readLines(inScratch("files-read"))) {
    for (const std::string& name : stringsIn(readFile(file))) names.push_back(name);
  }
  for (const Axis& axis : request.matrix.axes()) {
    for (size_t place = 0; place < axis.values.size(); ++place) {
      for (const std::string& word : request.commandFor(axis.moved(0, place), "."))
        addOnce(word.substr(word.find('=') + 1), names);  // also as in --input=a.txt
      names.push_back(axis.values[place]);
    }
  }
  if (!copyFolder(folder, names, root)) replaceFile(inScratch("copy-is-partial"), "");
  return root + folder;
}

Finished runOnce(const Command& command) {
  Finished finished = runProgram(command);
  if (finished.failure.empty()) return finished;
  const char* advice = exists(inScratch("copy-is-partial")) && !finished.timedOut
                           ? "\n  Its folder is too large to copy whole. If it misses a file, give "
                             "the program a folder of its own."
                           : "";
  throw CellFailure{finished.timedOut ? Status::Timeout : Status::Runtime,
                    finished.failure + lastWordsOf(finished.output) + advice};
}

// In a start of its own, since timing the launches slows them.
Table launchesOf(Command command) {
  if (environmentValue("GPU_NUMBER").empty()) return {};
  const std::string path = inScratch("launches.csv");
  std::remove(path.c_str());
  command.environment.set("MONTECARLO_KERNELS", path);
  runOnce(command);
  return readTable(path);
}

class CellMeasurer {
 public:
  CellMeasurer(const RunFolder& run, const Request& request, CellNumber cell, Results& results)
      : run_(run), request_(request), cell_(cell), results_(results) {}

  void measure() {
    const std::string binary = targetFor(request_.definesOf(cell_), "program");
    if (!exists(binary)) throw CellFailure{Status::Compile, "it does not compile"};
    const Command command = {
        request_.commandFor(cell_, absolutePathOf(binary)), {}, workingFolder(request_)};
    const Table launches = launchesOf(command);
    for (double seconds = 0; !isEnough(seconds);) {
      const Finished finished = runOnce(command);
      seconds += finished.seconds;
      read(finished);
    }
    results_.add(cell_, wrongOutput_.empty() ? Status::Ok : Status::Wrong, samples_, launches);
    if (!wrongOutput_.empty()) reportFailure(setting(), wrongOutput_);
  }

  std::string setting() const { return settingOf(request_.matrix.valuesOf(cell_)); }

 private:
  bool isEnough(double seconds) const {
    const size_t starts = samples_.size();
    return starts == kMostStarts ||
           (starts >= kFewestStarts && starts % 2 == 1 && seconds >= kEnoughSeconds);
  }

  void read(const Finished& finished) {
    const std::string expected = environmentValue("EXPECT");
    if (!contains(finished.output, expected))
      wrongOutput_ = "it did not print '" + expected + "'" + lastWordsOf(finished.output);
    static const Pattern complaint("(^|\n)[^0-9\n]*\\bfail(ed|ure)?\\b");
    if (expected.empty() && complaint.isIn(finished.output))
      run_.noteOnce(
          "the program prints of a failure in some cell, which still counts. EXPECT=PASS, or "
          "whatever a right run prints, would mark it");
    try {
      const std::vector<Reading> readings = readMeasures(
          request_.measures, finished.output, request_.matrix.valuesOf(cell_), finished.seconds);
      samples_.push_back(results_.valuesOf(readings));
      for (const Reading& reading : readings) {
        if (reading.isRepeated)
          run_.noteOnce("the program prints " + reading.label +
                        " on several lines, and the last is taken");
      }
    } catch (const std::exception& failure) {
      if (!wrongOutput_.empty()) throw CellFailure{Status::Wrong, wrongOutput_};
      const std::string cause = failure.what();
      if (results_.hasSound() || !contains(cause, "MEASURE"))
        throw CellFailure{Status::Unread, cause};
      fail("at %s, %s", setting().c_str(), cause.c_str());
    }
  }

  const RunFolder& run_;
  const Request& request_;
  CellNumber cell_;
  Results& results_;
  std::vector<std::vector<double>> samples_;
  std::string wrongOutput_;
};

}  // namespace

void measureCell(const RunFolder& run, const Request& request, CellNumber cell, Results& results) {
  CellMeasurer measurer(run, request, cell, results);
  try {
    measurer.measure();
  } catch (const CellFailure& failure) {
    results.add(cell, failure.status, {}, {});
    reportFailure(measurer.setting(), failure.cause);
  }
}

}  // namespace mc
