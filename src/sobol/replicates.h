// The two ways to choose trials, and what can be said from independent replicates.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../study/range.h"

namespace mc {

enum class Method { Plain, Sobol };

const char* nameOf(Method method);
Method methodNamed(const std::string& name);  // fails on any other

// Sobol points are not independent, so only the scatter of whole replicates shows their error. With
// fewer, that scatter is too uncertain to stop by; with more, each has fewer points and gains less.
constexpr int kReplicates = 32;

// The trials that Sobol points really use: the same power of two in each replicate, and no more
// than `wanted` unless that is under one each.
std::uint64_t roundSobolTrials(std::uint64_t wanted);

// The points of one replicate that are among those trials. Trials are numbered so that more can
// always follow: once every replicate has n points, each in turn gets its next n.
Range pointsOf(int replicate, Range trials);

// The value of Student's t that is exceeded, either way, with probability `outside`.
double studentT(int degrees, double outside = 0.05);

struct MeanOfReplicates {
  double mean;
  double standardError;
  double halfWidth;  // of the 95% interval
};

// Needs two values or more.
MeanOfReplicates meanOfReplicates(const std::vector<double>& values);

}  // namespace mc
