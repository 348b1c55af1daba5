// A kernel's name, from the symbol that a program's file has for it.
#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "../util/text.h"

namespace mc {

// _Z3addIfEvPT_ gives "add<float>(float*)". An extern "C" kernel's symbol is its name already.
inline std::string kernelSignature(const std::string& symbol) {
  if (!startsWith(symbol, "_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string text = demangled ? demangled.get() : symbol;
  if (startsWith(text, "void ")) text.erase(0, 5);
  return replaced(text, "(anonymous namespace)::", "");
}

// The same without the parameters: "add<float>".
inline std::string kernelName(const std::string& symbol) {
  std::string text = kernelSignature(symbol);
  for (int depth = 0; text.back() == ')' || depth > 0;) {
    depth += (text.back() == ')') - (text.back() == '(');
    text.pop_back();
    if (depth == 0) break;
  }
  return text;
}

}  // namespace mc
