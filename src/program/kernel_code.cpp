#include "kernel_code.h"

#include <map>

#include "../util/pattern.h"

namespace mc {
namespace {

// Each function's lines by its symbol, from the PTX that starts at `start`.
std::map<std::string, Strings> functionsIn(const std::string& binary, size_t start) {
  static const Pattern heading("^(\\.[a-z]+ +)*\\.(entry|func) +(\\([^)]*\\) *)?");
  std::map<std::string, Strings> functions;
  std::string symbol;
  for (const std::string& line : split(&binary[start], "\n")) {  // it ends at a zero byte
    const Pattern::Match match = heading.find(line);
    if (match.found) symbol = match.after.substr(0, match.after.find_first_of("( "));
    if (!symbol.empty()) functions[symbol].push_back(line);
  }
  return functions;
}

bool isDoubleOperation(const std::string& line) {
  static const Pattern arithmetic(
      "(^|[[:space:]])(add|sub|mul|mad|fma|div|rcp|r?sqrt)[.a-z]*\\.f64");
  // sinf and cosf themselves multiply by this, pi / 2^65, though only for angles over 100,000.
  return arithmetic.isIn(line) && !contains(line, "0d3BF921FB54442D19");
}

KernelCode codeFrom(const std::string& entry, const std::map<std::string, Strings>& functions) {
  static const Pattern stack("__local_depot[0-9]+\\[");
  KernelCode code;
  code.isFound = true;
  Strings reached = {entry};
  for (size_t at = 0; at < reached.size(); ++at) {
    for (const std::string& line : functions.at(reached[at])) {
      code.doubleOperations += isDoubleOperation(line);
      code.stackBytes += std::strtoull(stack.find(line).after.c_str(), nullptr, 10);
      for (const std::string& word : split(line, " \t,;()")) {
        if (functions.count(word) > 0) addOnce(word, reached);
      }
    }
  }
  return code;
}

}  // namespace

KernelCode readKernelCode(const std::string& binary, const std::string& kernel) {
  const char* mark = "\n.target sm_";
  for (size_t at = binary.find(mark); at != std::string::npos; at = binary.find(mark, at + 1)) {
    const auto functions = functionsIn(binary, at);
    for (const auto& function : functions) {
      if (kernelName(function.first) != kernel && kernelSignature(function.first) != kernel)
        continue;
      KernelCode code = codeFrom(function.first, functions);
      code.isForDebugging = contains(binary.substr(at, binary.find('\n', at + 1) - at), "debug");
      return code;
    }
  }
  return {};
}

}  // namespace mc
