// A kernel as a program's file has it: its name, and what its PTX shows. PTX is nvcc's assembly
// language, and a program that is built with -Xfatbin -compress=false carries it as plain text.
#pragma once

#include <cxxabi.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

namespace mc {

// _Z3addIfEvPT_ gives "add<float>(float*)". An extern "C" kernel's symbol is its name already.
inline std::string kernelSignature(const std::string& symbol) {
  if (symbol.compare(0, 2, "_Z") != 0) return symbol;
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string text = demangled ? demangled.get() : symbol;
  if (text.compare(0, 5, "void ") == 0) text.erase(0, 5);
  const std::string unnamed = "(anonymous namespace)::";
  while (text.find(unnamed) != std::string::npos) text.erase(text.find(unnamed), unnamed.size());
  return text;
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

// Of the kernel and every function that it calls.
struct KernelCode {
  bool isFound = false;
  bool isForDebugging = false;
  int doubleOperations = 0;      // in the code, however often each is run
  std::uint64_t stackBytes = 0;  // of its own arrays: spills come later, from ptxas
};

// `binary` is the program's file, and `kernel` one of those names.
KernelCode readKernelCode(const std::string& binary, const std::string& kernel);

}  // namespace mc
