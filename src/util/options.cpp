#include "options.h"

#include <getopt.h>

#include <cstdlib>

namespace mc {
namespace {

// What getopt_long gives for the first option of a list: clear of every short one.
constexpr int kFirstOption = 256;

void printHelp(const char* program, const std::string& purpose,
               const std::vector<Option>& options) {
  printLine(format("usage: %s [options]\n%s\n", program, purpose.c_str()));
  for (const Option& option : options) {
    printLine(format("  --%-11s %-6s %s", option.name, option.argument, option.meaning.c_str()));
  }
  printLine(format("  --%-18s print this", "help"));
}

}  // namespace

void parseOptions(int argc, char** argv, const std::string& purpose,
                  const std::vector<Option>& options) {
  std::vector<option> known = {{"help", no_argument, nullptr, 'h'}};
  int code = kFirstOption;
  for (const Option& each : options) {
    known.push_back(
        {each.name, *each.argument == '\0' ? no_argument : required_argument, nullptr, code++});
  }
  known.push_back({});

  optind = 0;  // start afresh, if this is not the first call
  while ((code = getopt_long(argc, argv, "+:h", known.data(), nullptr)) != -1) {
    if (code == 'h') {
      printHelp(argv[0], purpose, options);
      std::exit(0);
    }
    if (code == ':') fail("%s needs a value", argv[optind - 1]);
    if (code == '?' && optopt >= kFirstOption) {
      fail("--%s takes no value", options.at(optopt - kFirstOption).name);
    }
    if (code == '?' && optopt != 0) fail("unknown option '-%c': try --help", optopt);
    if (code == '?') fail("unknown option '%s': try --help", argv[optind - 1]);
    options.at(code - kFirstOption).apply(optarg != nullptr ? optarg : "");
  }
  if (optind < argc) fail("unknown option '%s': try --help", argv[optind]);
}

Option switchOption(const char* name, const std::string& meaning, bool& given) {
  given = false;
  return {name, "", meaning, [&given](const std::string& /*none*/) { given = true; }};
}

Option textOption(const char* name, const char* argument, const std::string& meaning,
                  std::string& text) {
  return {name, argument, meaning, [&text](const std::string& given) { text = given; }};
}

Option deviceOption(int& device) {
  device = 0;
  return wholeOption("device", "which of the visible GPUs (default 0)", device, 0, 1023);
}

Option threadsOption(int& threads) {
  threads = 0;
  return wholeOption("threads", "how many CPU threads (default: every usable core)", threads, 1,
                     kMostThreads);
}

}  // namespace mc
