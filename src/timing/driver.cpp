#include "driver.h"

#include <algorithm>
#include <cstdlib>

#include "../../params.h"
#include "../scenario/reference.h"
#include "cpu/kernels.h"
#include "row.h"
#include "samples.h"

namespace mc {
namespace {

// A name becomes part of file names, and a word in lists.
bool isPlainWord(const std::string& name) {
  const auto isPlain = [](char letter) { return isAlphanumeric(letter) || isOneOf(letter, "_-."); };
  return name.find_first_of("-.") != 0 && !name.empty() && allOf(name, isPlain);
}

std::string namesOf(const std::vector<ListedKernel>& kernels) {
  std::string names;
  for (const ListedKernel& kernel : kernels) names += format(", %s", kernel.name);
  return names.erase(0, 2);
}

Range parseRange(const std::string& text) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos) fail("--count needs A:B, not '%s'", text.c_str());
  const uint64_t begin = parseWhole("--count", text.substr(0, colon), 0, kMaxTrials - 1);
  return {begin, parseWhole("--count", text.substr(colon + 1), begin + 1, kMaxTrials)};
}

// Slices grow until they take about a quarter of a second: long enough to fill the processor, short
// enough for a GPU that also drives a screen.
uint64_t countInSlices(Range whole, const std::function<uint64_t(Range)>& count) {
  uint64_t hits = 0;
  uint64_t sliceSize = 1 << 24;
  for (uint64_t begin = whole.begin; begin < whole.end;) {
    const Range slice = {begin, begin + std::min(sliceSize, whole.end - begin)};
    uint64_t sliceHits = 0;
    if (wallSeconds([&] { sliceHits = count(slice); }) < 0.2) sliceSize *= 2;
    printLine(format("counted %" PRIu64 " %" PRIu64, slice.size(), sliceHits));
    hits += sliceHits;
    begin = slice.end;
  }
  return hits;
}

}  // namespace

Driver::Driver(std::vector<ListedKernel> kernels) : kernels_(std::move(kernels)) {
  Strings taken = {"all"};
  for (const ListedKernel& kernel : kernels_) {
    if (!isPlainWord(kernel.name)) {
      fail("name a kernel with letters, digits, '.', '_' and '-', not '%s'", kernel.name);
    }
    if (isAmong(kernel.name, taken)) fail("the kernel name '%s' is taken", kernel.name);
    taken.emplace_back(kernel.name);
  }
  if (kernels_.empty()) fail("the list of kernels is empty");
  chosen_ = {kernels_.front()};
}

std::vector<Option> Driver::optionsWith(const std::vector<Option>& others) {
  std::vector<Option> options = {
      switchOption("csv", "print a header and a row for each kernel on stdout", csv_),
      {"kernel", "LIST",
       namesOf(kernels_) + ", several with commas, or all (default " + kernels_.front().name + ")",
       [this](const std::string& names) { choose(names); }},
      {"list", "", "print the kernels' names and what each does",
       [this](const std::string& /*none*/) { printList(); }},
      seedOption(seed_),
  };
  append(options, others);
  return options;
}

void Driver::choose(const std::string& names) {
  chosen_.clear();
  for (const std::string& name : split(names, ",")) {
    const size_t before = chosen_.size();
    for (const ListedKernel& kernel : kernels_) {
      if (name == kernel.name || name == "all") chosen_.push_back(kernel);
    }
    if (chosen_.size() > before) continue;
    fail("--kernel takes %s or all, not '%s'", namesOf(kernels_).c_str(), name.c_str());
  }
  if (chosen_.empty()) fail("--kernel needs a name");
}

void Driver::printList() const {
  print(csvOf(mapped(kernels_, [](const ListedKernel& kernel) {
    return Row{{"kernel", kernel.name}, {"description", kernel.description}};
  })));
  std::exit(0);
}

void Driver::printResult(const Result& result) const {
  const Row row = rowOf(result);
  if (csv_) {
    printLine(csvLine(row));
    return;
  }
  const std::string label = chosen_.size() > 1 ? format("%-8s ", result.kernel) : "";
  std::fprintf(stderr, "%s%s\n", label.c_str(), courseLine(result).c_str());
  if (result.watts > 0) {
    std::fprintf(stderr, "%sWatts = %s, Nanojoules/Trial = %s\n", label.c_str(),
                 row["watts"].c_str(), row["nanojoules_per_trial"].c_str());
  }
  if (isDisturbed(row)) {
    std::fprintf(stderr, "warning: that rate may be too low, for the GPU was disturbed (%s)\n",
                 nameOf(result.disturbance));
  }
}

int Driver::measureAndPrint(const std::function<std::uint64_t()>& countOnHost) {
  if (csv_ && !hasHeader_) printLine(csvHeader(rowOf({})));
  hasHeader_ = true;
  const std::uint64_t notCounted = ~std::uint64_t{0};
  std::uint64_t hostHits = notCounted;
  int status = 0;
  for (const ListedKernel& kernel : chosen_) {
    status |= statusOf(kernel.name, [&]() -> int {
      Result result = kernel.measure(seed_);
      result.scenario = scenarioName();
      result.kernel = kernel.name;
      result.seed = seed_;

      if (hostHits == notCounted) hostHits = countOnHost ? countOnHost() : result.hits;
      if (result.hits != hostHits && kernel.causeOfMiscount != nullptr)
        fail("its count is not the host's. %s", kernel.causeOfMiscount);
      requireHostCount(result.hits, hostHits, result.trials);
      requirePlausible({result.hits, result.trials}, expectation());

      printResult(result);
      return 0;
    });
  }
  return status;
}

Option countOption(std::string& request) {
  return {"count", "A:B", "time nothing; count the hits in trials A to B - 1 with fused",
          [&request](const std::string& text) {
            parseRange(text);
            request = text;
          }};
}

int reportCount(uint64_t seed, const std::string& request, Cpu host,
                const std::function<uint64_t(Range)>& count) {
  const Range whole = parseRange(request);
  const Range start = startToCheck(whole);
  requireHostCount(count(start), countOneByOne(host, seed, start), start.size());
  requirePlausible({countInSlices(whole, count), whole.size()}, expectation());
  printLine("checked");
  return 0;
}

}  // namespace mc
