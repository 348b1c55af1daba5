// The command line. A program lists its options, each with what to do when it is given.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "text.h"

namespace mc {

struct Option {
  const char* name;
  const char* argument;  // as --help shows it; empty if the option takes none
  std::string meaning;
  std::function<void(const std::string& argument)> apply;
};

// Fails on anything not in `options`. For --help it prints `purpose` and the list, and exits.
void parseOptions(int argc, char** argv, const std::string& purpose,
                  const std::vector<Option>& options);

Option switchOption(const char* name, const std::string& meaning, bool& given);
Option textOption(const char* name, const char* argument, const std::string& meaning,
                  std::string& text);

template <typename Whole>
Option wholeOption(const char* name, const std::string& meaning, Whole& value, std::uint64_t least,
                   std::uint64_t most) {
  return {name, "N", meaning, [&value, name, least, most](const std::string& text) {
            value = static_cast<Whole>(parseWhole(format("--%s", name), text, least, most));
          }};
}

constexpr int kMostThreads = 4096;

// Where to run. Each sets its variable to the default at once.
Option deviceOption(int& device);
Option threadsOption(int& threads);  // the default, 0, stands for every usable core

}  // namespace mc
