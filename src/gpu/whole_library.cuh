// The rest of the program as source, so that one nvcc command on montecarlo.cu builds all of it.
// make compiles these files once instead, and links them into every binary.
#pragma once

#ifndef LIBRARY_IS_LINKED
// NOLINTBEGIN(bugprone-suspicious-include)
#include "../scenario/description.cpp"
#include "../scenario/draws.cpp"
#include "../scenario/reference.cpp"
#include "../scenario/resolution.cpp"
#include "../stats/hit_count.cpp"
#include "../stats/intervals.cpp"
#include "../timing/cpu/kernels.cpp"
#include "../timing/cpu/table_kernel.cpp"
#include "../timing/driver.cpp"
#include "../timing/energy.cpp"
#include "../timing/gpu/harness.cpp"
#include "../timing/gpu/instruments.cu"
#include "../timing/row.cpp"
#include "../timing/samples.cpp"
#include "../timing/traffic.cpp"
#include "../util/memory.cpp"
#include "../util/options.cpp"
#include "../util/parallel.cpp"
#include "../util/table.cpp"
#include "../util/text.cpp"
// NOLINTEND(bugprone-suspicious-include)
#endif
