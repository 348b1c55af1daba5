// The rest of the program as source, so that one nvcc command on montecarlo.cu builds all of it.
// make compiles these files once instead, and links them into every binary.
#pragma once

#ifndef LIBRARY_IS_LINKED
// NOLINTBEGIN(bugprone-suspicious-include)
#include "gpu/harness.cu"
#include "host/checks.cpp"
#include "host/cpu_kernels.cpp"
#include "host/driver.cpp"
#include "host/memory.cpp"
#include "host/options.cpp"
#include "host/parallel.cpp"
#include "host/result_row.cpp"
#include "host/samples.cpp"
#include "host/text.cpp"
// NOLINTEND(bugprone-suspicious-include)
#endif
