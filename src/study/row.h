// The two printed forms of a result.
#pragma once

#include <string>

#include "result.h"

namespace mc {

std::uint64_t bytesPerTrial(Kernel kernel);
double megaTrialsPerSecond(std::uint64_t trials, double seconds);

std::string csvHeader();
std::string csvRow(const Result& result);

// The line that the course's own program prints: Project #5's for CUDA, Project #1's for OpenMP.
std::string courseLine(const Result& result);

}  // namespace mc
