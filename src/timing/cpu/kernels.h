// The kernels on the CPU, and the look-up tables that both processors read.
//
// Tables lie end to end in one array: entry i of table k is at [k * trials + i]. Wherever there are
// tables, `trials` is a multiple of kTrialsPerGroup.
#pragma once

#include "../../scenario/accidents.h"
#include "../../util/memory.h"
#include "../../util/parallel.h"
#include "../traffic.h"

namespace mc {

// From here on, untimed work is worth sharing among threads. They spin for a few milliseconds
// afterwards, which would be all of a small cell's time.
constexpr uint64_t kTrialsWorthHelp = 1 << 22;

HostArray<float> makeInputTables(Cpu cpu, uint64_t seed, uint64_t trials);
HostArray<uint32_t> makeWordTables(Cpu cpu, uint64_t seed, uint64_t trials);
HostArray<uint32_t> makeHalfTables(Cpu cpu, uint64_t seed, uint64_t trials);

// Each holds a value that spoils the sum, should a kernel leave it there.
HostArray<Flag> makeUnwrittenFlags(Cpu cpu, uint64_t trials);
void classicOnCpu(Cpu cpu, const HostArray<float>& tables, HostArray<Flag>& flags);
uint64_t sumFlags(Cpu cpu, const HostArray<Flag>& flags);

uint64_t tunedOnCpu(Cpu cpu, const HostArray<uint32_t>& tables);

// `fused` takes whole groups. Any range of trials is those, and two ragged ends.
uint64_t countRaggedEnds(uint64_t seed, Range trials);
uint64_t fusedOnCpu(Cpu cpu, uint64_t seed, Range trials);

// A trial at a time, with no tables and no lanes: what the kernels above are checked against.
uint64_t countOneByOne(Cpu cpu, uint64_t seed, Range trials);

// ---- The second half of a trial, from tables of inputs to flags: table_kernel.cpp ---------------

// For the first `count` trials of tables that are `stride` apart.
void markTrials(InstructionSet instructions, Marking marking, const float* tables, uint64_t stride,
                uint64_t count, Flag* flags);

}  // namespace mc
