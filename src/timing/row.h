// A result as a row of results.csv: its axes, its measures and its status.
#pragma once

#include "../util/table.h"
#include "../util/text.h"
#include "result.h"

namespace mc {

const char* nameOf(Backend backend);
const char* nameOf(Disturbance disturbance);
const char* nameOf(Check check);
const char* nameOf(Timer timer);

Row rowOf(const Result& result);
Row fieldsOf(const Resources& resources);

// columns.csv: a row for each column of results.csv, in order. Tables, graphs, `make compare` and
// `make status` work from it. docs/formats.md says what its fields mean.
Table describeColumns(const Strings& knobs);

double megaTrialsPerSecond(std::uint64_t trials, double seconds);

// The row's headline, in MegaTrials/s and as the time of one launch.
double rateOf(const Row& row);
double secondsOf(const Row& row);

// Whether a neighbour or a slow clock may have spoilt the row's timing.
bool isDisturbed(const Row& row);

// Whether ENERGY=1 would add to it. A program whose launch cannot be repeated gets none.
bool lacksEnergy(const Row& row);

// A value in limits.csv, or 0 if it lacks it. Dispatch goes by whole warps, so the next block size
// up that was measured stands for any other.
double limitOf(const Table& limits, const char* name, std::uint64_t blockSize = 0);

// The line that the course's own program prints: Project #5's for CUDA, Project #1's for OpenMP.
std::string courseLine(const Result& result);

}  // namespace mc
