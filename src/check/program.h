// Builds and runs one program of a user's, for a GPU or for the CPU. Where that settles its
// verdict, these throw an EarlyVerdict.
#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "../program/reader.h"
#include "../util/files.h"
#include "../util/process.h"
#include "problem.h"

namespace mc {

// ---- A program's text: what it says of itself, and its rewriting for the CPU --------------------

struct SourceLine {
  std::string place;  // FILE:LINE
  std::string code;   // with no comments, and nothing between quotes
};

class SourceText {
 public:
  // From what `g++ -E -dD` prints, or from a file as it is. The system's headers are left out.
  SourceText(const std::string& text, const std::string& fileName);

  // The place of the first line with a match, or nothing.
  std::string find(const std::string& pattern) const;

  // Whether a name seems to stand for it, as TXMIN, dtxs and holeTx do for tx.
  bool hasName(const std::string& input) const;

  // The numbers given to names such as TXMIN, MIN_TX, or THMIN for theta. `end` is min or max.
  std::vector<double> boundsOf(const std::string& input, const std::string& end) const;

  bool hasNumber(double number) const;
  bool hasNeighbours(double first, double second) const;

 private:
  void addWordsOf(const std::string& code);
  void addName(const std::string& name, const std::string& rest);  // `rest` of its line

  std::vector<SourceLine> lines_;
  std::set<std::string> names_;
  std::multimap<std::string, double> constants_;  // names that are given a number
  std::vector<double> numbers_;                   // in order, without their signs
};

// What `g++ -E -dD` printed for a .cu file, as C++ for the stand-in.
std::string rewrittenForCpu(const std::string& preprocessed);

// ---- What the checker says of one program -------------------------------------------------------

constexpr char kRight[] = "right";
constexpr char kWrong[] = "wrong";
constexpr char kFailed[] = "failed";
constexpr char kUnchecked[] = "unchecked";

// Ends a check early, with its cause.
struct EarlyVerdict : std::runtime_error {
  EarlyVerdict(const char* given, const std::string& cause)
      : runtime_error(cause), verdict(given) {}
  std::string verdict;
};

// ---- Reads what compilers and sanitizers print --------------------------------------------------

// Whether g++'s errors may come from a part of CUDA that the stand-in lacks.
bool blamesStandIn(const std::string& log);

// From the report of AddressSanitizer or of CUDA's memcheck. Each is empty if there is none.
std::string memoryFault(const std::string& report);
std::string placeOfFault(const std::string& report);  // FILE:LINE, in the program's own code

std::string lastLineOf(const std::string& output);

// What scripts/lib/check.sh found on this machine, and what the user asked for.
struct CheckSettings {
  std::string hostCompiler;
  Strings cudaCompiler;  // nvcc and its options, or empty
  Strings memcheck;      // the same for CUDA's memory checker
  Strings sanitizer;     // g++'s options for AddressSanitizer
  Strings cudaFlags;     // the user's
  Strings openMpFlags;
  Strings probe;       // what links the probe into a CUDA program
  Strings standIn;     // the stand-in's objects
  std::string stalls;  // the object of linked/stalls.cpp
  bool hasGpu;
  bool isProject1;
  int timeLimit;
};

struct Run {
  std::vector<Answer> answers;  // two, if either of a pair of bare numbers may be the probability
  std::uint64_t trials = 0;     // if it printed them
  std::string record;           // the folder of the probe's files

  Strings notes(const char* name) const { return readLines(record + "/" + name); }
};

// Enough to tell the years' probabilities apart, and few enough for the CPU.
constexpr std::uint64_t kCheckedTrials = 1 << 18;

class Program {
 public:
  // `path` is in a mirror of the user's folder. All that is made goes in `folder`.
  Program(const CheckSettings& settings, const std::string& path, const std::string& folder);

  bool isCuda() const { return path_.substr(path_.rfind('.')) == ".cu"; }
  const SourceText& source() const { return source_; }

  // An OpenMP program has several threads, until this says otherwise.
  int threads() const { return threads_; }
  void useOneThread() { threads_ = 1; }

  void build() const;

  // `mode` is one of record.h's.
  Run run(const char* mode) const;

  // An OpenMP program, built again so that its threads stall. No answers if that cannot be done.
  Run runWithStalls() const;

  // Under CUDA's memory checker, if there is a GPU and the toolkit has one.
  void requireSoundMemory() const;

 private:
  Strings options(bool forNvcc) const;
  Finished compile(const std::vector<Strings>& parts) const;
  std::string preprocess() const;
  void buildWithNvcc() const;
  void buildWithStandIn() const;
  Finished compileOpenMp(const Strings& extra, const std::string& output) const;
  Finished start(const Strings& wrapper, const char* mode, std::string& record) const;

  const CheckSettings& settings_;
  std::string path_;
  std::string folder_;
  std::string binary_;
  int threads_;
  std::string preprocessed_;  // empty if that failed
  SourceText source_;
};

// Those whose ranges and names its source has, the likeliest first.
std::vector<Problem> likelyBySource(const Program& program, const std::vector<Problem>& problems);

// Whether it is right, and if not, why: judge.cpp. Gives the columns of check.csv, all but the
// first, and `ranges` for the screen. `isNamed` says that the user chose the scenario.
Row judge(Program& program, const std::vector<Problem>& problems, bool isNamed, bool isProject1);

}  // namespace mc
