// Compiles the preprocessed kernels on stdin for compute 3.5 with NVRTC, and prints their PTX.
// CUDA 10.1's nvcc can no longer be installed, and its NVRTC has the same front end.
#include <iostream>
#include <iterator>
#include <string>

// From nvrtc.h, which the library's package leaves out.
extern "C" {
int nvrtcCreateProgram(void** program, const char* source, const char* name, int headerCount,
                       const char* const* headers, const char* const* headerNames);
int nvrtcCompileProgram(void* program, int optionCount, const char* const* options);
int nvrtcGetProgramLogSize(void* program, size_t* size);
int nvrtcGetProgramLog(void* program, char* log);
int nvrtcGetPTXSize(void* program, size_t* size);
int nvrtcGetPTX(void* program, char* ptx);
}

int main() {
  const std::string source(std::istreambuf_iterator<char>(std::cin), {});
  const char* const options[] = {"-arch=compute_35", "-std=c++11", "-default-device"};
  void* program = nullptr;
  nvrtcCreateProgram(&program, source.c_str(), "kernels.cu", 0, nullptr, nullptr);
  const bool hasFailed = nvrtcCompileProgram(program, 3, options) != 0;
  size_t size = 0;
  (hasFailed ? nvrtcGetProgramLogSize : nvrtcGetPTXSize)(program, &size);
  std::string text(size, '\0');
  (hasFailed ? nvrtcGetProgramLog : nvrtcGetPTX)(program, &text[0]);
  (hasFailed ? std::cerr : std::cout) << text.c_str();
  return hasFailed ? 1 : 0;
}
