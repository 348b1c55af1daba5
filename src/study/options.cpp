#include "options.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <limits>

#include "text.h"

namespace mc {
namespace {

struct OptionHelp {
  const char* flag;
  const char* argument;
  std::string meaning;
};

OptionHelp helpFor(Option option) {
  switch (option) {
    case Option::Csv:
      return {"--csv", "", "print a header and a row for each kernel on stdout"};
    case Option::Kernel:
      return {"--kernel", "LIST",
              "classic (the default), tuned, fused, several with commas, or all"};
    case Option::Seed:
      return {"--seed", "N",
              format("which random trials to run (default %" PRIu64 ")", kDefaultSeed)};
    case Option::Trials:
      return {"--trials", "N", format("how many trials (default %" PRIu64 ")", kNumTrials)};
    case Option::Device:
      return {"--device", "N", "which of the visible GPUs (default 0)"};
    case Option::Threads:
      return {"--threads", "N", "how many CPU threads (default: every usable core)"};
    case Option::CountOnly:
      break;
  }
  return {"--count", "A:B", "time nothing; count the hits in trials A to B - 1 with fused"};
}

void printHelp(const char* program, const std::string& purpose,
               std::initializer_list<Option> accepted) {
  printLine(format("usage: %s [options]\n%s\n", program, purpose.c_str()));
  for (const Option option : accepted) {
    const OptionHelp help = helpFor(option);
    printLine(format("  %-9s %-5s %s", help.flag, help.argument, help.meaning.c_str()));
  }
  printLine("  --help          print this");
}

uint64_t parseNumber(Option option, const std::string& text, uint64_t least, uint64_t most) {
  errno = 0;
  const uint64_t value = std::strtoull(text.c_str(), nullptr, 10);
  const bool digitsOnly =
      !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  if (!digitsOnly || errno != 0 || value < least || value > most) {
    fail("%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", helpFor(option).flag,
         least, most, text.c_str());
  }
  return value;
}

std::vector<Kernel> parseKernels(const std::string& list) {
  std::vector<Kernel> all = {Kernel::Classic, Kernel::Tuned, Kernel::Fused};
  if (list == "all") return all;
  std::vector<Kernel> kernels;
  for (size_t start = 0; start <= list.size();) {
    const std::string name = list.substr(start, list.find(',', start) - start);
    const auto found =
        std::find_if(all.begin(), all.end(), [&](Kernel kernel) { return name == nameOf(kernel); });
    if (found == all.end()) {
      fail("--kernel takes classic, tuned, fused or all, not '%s'", name.c_str());
    }
    kernels.push_back(*found);
    start += name.size() + 1;
  }
  return kernels;
}

Range parseRange(const std::string& text) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos) fail("--count needs A:B, not '%s'", text.c_str());
  const uint64_t begin = parseNumber(Option::CountOnly, text.substr(0, colon), 0, kMaxTrials - 1);
  return {begin, parseNumber(Option::CountOnly, text.substr(colon + 1), begin + 1, kMaxTrials)};
}

void applyOption(Option option, const std::string& text, Options& options) {
  switch (option) {
    case Option::Csv:
      options.csv = true;
      break;
    case Option::Kernel:
      options.kernels = parseKernels(text);
      break;
    case Option::Seed:
      options.seed = parseNumber(option, text, 0, std::numeric_limits<uint64_t>::max());
      break;
    case Option::Trials:
      options.trials = parseNumber(option, text, 1, kMaxTrials);
      break;
    case Option::Device:
      options.device = static_cast<int>(parseNumber(option, text, 0, 1023));
      break;
    case Option::Threads:
      options.threads = static_cast<int>(parseNumber(option, text, 1, 4096));
      break;
    case Option::CountOnly:
      options.count = parseRange(text);
      break;
  }
}

}  // namespace

Options parseOptions(int argc, const char* const* argv, const std::string& purpose,
                     std::initializer_list<Option> accepted) {
  Options options;
  for (int next = 1; next < argc;) {
    const std::string word = argv[next++];
    if (word == "--help" || word == "-h") {
      printHelp(argv[0], purpose, accepted);
      std::exit(0);
    }
    const std::string flag = word.substr(0, word.find('='));
    const Option* option = std::find_if(accepted.begin(), accepted.end(),
                                        [&](Option known) { return flag == helpFor(known).flag; });
    if (option == accepted.end()) fail("unknown option '%s': try --help", word.c_str());

    const bool takesValue = *helpFor(*option).argument != '\0';
    const bool valueIsJoined = flag != word;
    if (!takesValue && valueIsJoined) fail("%s takes no value", flag.c_str());
    if (takesValue && !valueIsJoined && next == argc) fail("%s needs a value", flag.c_str());
    const std::string value = valueIsJoined ? word.substr(flag.size() + 1)
                              : takesValue  ? argv[next++]
                                            : "";
    applyOption(*option, value, options);
  }
  return options;
}

}  // namespace mc
