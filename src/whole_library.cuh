// The rest of the program as source, so that one nvcc command on montecarlo.cu builds all of it.
// make compiles these files once instead, and links them into every binary.
#pragma once

#ifndef LIBRARY_IS_LINKED
// NOLINTBEGIN(bugprone-suspicious-include)
#include "cpu/kernels.cpp"
#include "cpu/parallel.cpp"
#include "gpu/harness.cu"
#include "study/checks.cpp"
#include "study/count.cpp"
#include "study/disturbance.cpp"
#include "study/draws.cpp"
#include "study/driver.cpp"
#include "study/memory.cpp"
#include "study/options.cpp"
#include "study/resolution.cpp"
#include "study/row.cpp"
#include "study/samples.cpp"
#include "study/table.cpp"
#include "study/text.cpp"
#include "trial/scenario.cpp"
// NOLINTEND(bugprone-suspicious-include)
#endif
