// Builds and runs one program of a user's, for a GPU or for the CPU. Where that settles its
// verdict, these throw an EarlyVerdict.
#pragma once

#include "../program/answer.h"
#include "../util/process.h"
#include "messages.h"
#include "source.h"

namespace mc {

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

  Strings notes(const char* name) const;
};

class Program {
 public:
  // Enough to tell the years' probabilities apart, and few enough for the CPU.
  static constexpr std::uint64_t kTrials = 1 << 18;

  // `path` is in a mirror of the user's folder. All that is made goes in `folder`.
  Program(const CheckSettings& settings, const std::string& path, const std::string& folder);

  bool isCuda() const;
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

}  // namespace mc
