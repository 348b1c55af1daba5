// Builds and runs one program of a user's, for a GPU or for the CPU. Where that settles its
// verdict, these throw an EarlyVerdict.
#pragma once

#include <stdexcept>

#include "../program/reader.h"
#include "../util/files.h"
#include "record.h"
#include "source.h"

namespace mc {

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

[[noreturn]] inline void giveUp(const std::string& why) { throw EarlyVerdict(kUnchecked, why); }

struct TooSlow : EarlyVerdict {
  using EarlyVerdict::EarlyVerdict;
};

// ---- Reads what compilers and sanitizers print --------------------------------------------------

// Whether g++'s errors may come from a part of CUDA that the stand-in lacks.
bool blamesStandIn(const std::string& log);

// From the report of AddressSanitizer or of CUDA's memcheck. Each is empty if there is none.
std::string memoryFault(const std::string& report);
std::string placeOfFault(const std::string& report);  // FILE:LINE, in the program's own code

std::string lastLineOf(const std::string& output);

// ---- The program --------------------------------------------------------------------------------

// What scripts/lib/check.sh found on this machine, and what the user asked for.
struct CheckSettings {
  std::string hostCompiler;
  Strings cudaCompiler;  // nvcc and its options, or empty
  Strings memcheck;      // the same for CUDA's memory checker
  Strings sanitizer;     // g++'s options for AddressSanitizer
  Strings cudaFlags;     // the user's
  Strings openMpFlags;
  std::string library;  // the folder with the probe's objects
  bool hasGpu;
  bool isProject1;
  int timeLimit;
};

struct Run {
  std::vector<Answer> answers;  // two, if either of a pair of bare numbers may be the probability
  std::string unread;           // a line that seems to have a probability, if there is no answer
  Answer withRate;              // the same, or one with no probability
  std::uint64_t trials = 0;     // if it printed them
  double seconds = 0;
  std::string record;  // the folder of the probe's files

  Strings notes(const char* name) const { return readLines(record + "/" + name); }
};

// What a program is built for. Each is a binary of its own.
enum class Build {
  Sanitized,  // with AddressSanitizer
  Probed,     // with the probe, which is told of each access to memory
  Long,       // optimised, with enough trials for its probability to show a small mistake
};

enum class Processor { Cpu, Gpu };

// An odd number of threads is nobody's default, so it shows whether NUMT is used.
constexpr int kCheckedThreads = 3;
constexpr std::uint64_t kCheckedTrials = 1 << 17;  // a slip in one trial of 1000 shows in over 100
constexpr std::uint64_t kLongTrials = 1 << 24;

using Files = std::map<std::string, std::string>;  // names and bytes

class Program {
 public:
  // The file with `main` comes first. All that is made goes in `folder`.
  Program(const CheckSettings& settings, Strings paths, std::string folder);

  bool isCuda() const;
  const SourceText& source() const { return source_; }
  std::uint64_t trials(Build build) const { return build == Build::Long ? kLongTrials : trials_; }

  // With no GPU, nvcc still has the last word on what compiles.
  void requireNvccTakes() const;

  // Makes the probed binary. The others are made when they are first run.
  void buildFor(Processor processor);

  // As it is, under the memory checker that there is. A slow program gets fewer trials from then
  // on.
  Run runPlainly();

  // The probe finds `files` in its folder.
  Run run(Build build, record::Mode mode, const Files& files = {}) const;

 private:
  Strings options(Build build, bool forNvcc) const;
  Finished tool(const std::vector<Strings>& parts) const;
  std::string preprocessed(const std::string& path, Build build) const;
  Finished compile(const std::string& path, Build build, const std::string& object) const;
  std::string binaryOf(Build build) const;
  void requireBuilt(const Finished& build) const;
  Finished start(const Strings& words, record::Mode mode, const Files& files, Run& run) const;
  void read(const std::string& output, Build build, Run& run) const;
  void requireDeviceFunctions(const std::string& binary, const Run& run) const;
  Strings functionAndPlaceOf(const std::string& binary, const std::string& note) const;

  const CheckSettings& settings_;
  Strings paths_;
  std::string folder_;
  Processor processor_ = Processor::Cpu;
  std::uint64_t trials_ = kCheckedTrials;
  SourceText source_;
};

}  // namespace mc
