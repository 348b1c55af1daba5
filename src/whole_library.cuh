// The rest of the program as source, so that one nvcc command on montecarlo.cu builds all of it.
// make compiles these files once instead, and links them into every binary.
#pragma once

#ifndef LIBRARY_IS_LINKED
// NOLINTBEGIN(bugprone-suspicious-include)
#include "gpu/harness.cu"
#include "study/checks.cpp"
#include "cpu/kernels.cpp"
#include "study/driver.cpp"
#include "study/memory.cpp"
#include "study/options.cpp"
#include "cpu/parallel.cpp"
#include "study/row.cpp"
#include "study/samples.cpp"
#include "study/text.cpp"
// NOLINTEND(bugprone-suspicious-include)
#endif
