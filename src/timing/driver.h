// What every program with a list of kernels does alike: choose among them, check each, print it.
#pragma once

#include "../sampling/options.h"
#include "../util/options.h"
#include "../util/parallel.h"
#include "result.h"

namespace mc {

struct ListedKernel {
  const char* name;
  const char* description;
  std::function<Result(std::uint64_t seed)> measure;
  const char* causeOfMiscount;  // if it has one of its own, or else null
};

class Driver {
 public:
  // Fails unless the names are plain words, and all different.
  explicit Driver(std::vector<ListedKernel> kernels);

  // --csv, --kernel, --list and --seed, followed by the program's own.
  std::vector<Option> optionsWith(const std::vector<Option>& others);
  std::uint64_t seed() const { return seed_; }

  bool isChosen(const std::string& name) const {
    return anyOf(chosen_, [&](const ListedKernel& kernel) { return kernel.name == name; });
  }

  // Measures each kernel asked for, and prints those whose count is right. One that fails is
  // reported and the rest go on. Gives the exit status. Without `countOnHost`, the kernels are
  // held to the first one's count.
  int measureAndPrint(const std::function<std::uint64_t()>& countOnHost);

 private:
  void choose(const std::string& names);
  void printList() const;
  void printResult(const Result& result) const;

  std::vector<ListedKernel> kernels_;
  std::vector<ListedKernel> chosen_;
  bool csv_ = false;
  bool hasHeader_ = false;
  std::uint64_t seed_ = 0;
};

// ---- `--count`: a timing program's hits in any stretch of trials, untimed -----------------------

// It counts trials A:B in slices, printing "counted TRIALS HITS" after each and "checked" once the
// whole has passed.
Option countOption(std::string& request);
int reportCount(uint64_t seed, const std::string& request, Cpu host,
                const std::function<uint64_t(Range)>& count);

}  // namespace mc
