// The host library as source, so that one nvcc command on montecarlo.cu builds the whole program.
// make compiles these files once instead, and links them into every binary.
#pragma once

#ifndef HOST_LIBRARY_IS_LINKED
// NOLINTBEGIN(bugprone-suspicious-include)
#include "checks.cpp"
#include "cpu_kernels.cpp"
#include "driver.cpp"
#include "memory.cpp"
#include "options.cpp"
#include "parallel.cpp"
#include "result_row.cpp"
#include "samples.cpp"
// NOLINTEND(bugprone-suspicious-include)
#endif
