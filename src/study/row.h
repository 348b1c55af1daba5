// The two printed forms of a result.
#pragma once

#include "result.h"
#include "table.h"

namespace mc {

const char* nameOf(Backend backend);
const char* nameOf(Disturbance disturbance);
const char* nameOf(Check check);
const char* nameOf(Timer timer);

double megaTrialsPerSecond(std::uint64_t trials, double seconds);

// A row of results.csv.
Row rowOf(const Result& result);

// The row's headline, in MegaTrials/s and as the time of one launch or pass.
double rateOf(const Row& row);
double secondsOf(const Row& row);

// Whether a neighbour or a slow clock may have spoilt the row's timing.
bool isDisturbed(const Row& row);

// The line that the course's own program prints: Project #5's for CUDA, Project #1's for OpenMP.
std::string courseLine(const Result& result);

}  // namespace mc
