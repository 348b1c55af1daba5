// A Project #1 program that knows nothing of this project:
//
//   make sweep PROGRAM=examples/project1.cpp FLAGS=-O3
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

#ifndef NUMT
#define NUMT 2
#endif
#ifndef NUMTRIALS
#define NUMTRIALS 500000
#endif
#ifndef NUMTRIES
#define NUMTRIES 5
#endif

std::vector<float> uniformTable(float low, float high) {
  std::vector<float> values(NUMTRIALS);
  for (size_t at = 0; at < values.size(); ++at) {
    values[at] = low + (high - low) * static_cast<float>(random()) / 2147483648.0F;
  }
  return values;
}

int main() {
  omp_set_num_threads(NUMT);
  srandom(std::time(0));  // NOLINT(modernize-use-nullptr): C++98 where g++ is old
  const std::vector<float> tx = uniformTable(-10, 10);
  const std::vector<float> txv = uniformTable(15, 35);
  const std::vector<float> ty = uniformTable(40, 50);
  const std::vector<float> sv = uniformTable(5, 30);
  const std::vector<float> theta = uniformTable(10, 70);
  const std::vector<float> halflen = uniformTable(15, 30);

  double bestRate = 0;
  int hits = 0;
  for (int attempt = 0; attempt < NUMTRIES; ++attempt) {
    const double start = omp_get_wtime();
    hits = 0;
#pragma omp parallel for reduction(+ : hits)
    for (int trial = 0; trial < NUMTRIALS; ++trial) {
      const float radians = theta[trial] * 0.0174532925F;
      const float t = ty[trial] / (sv[trial] * sinf(radians));
      const float truck = tx[trial] + txv[trial] * t;
      hits += fabsf(sv[trial] * cosf(radians) * t - truck) < halflen[trial];
    }
    bestRate = std::max(bestRate, NUMTRIALS / (omp_get_wtime() - start) / 1e6);
  }
  std::fprintf(stderr,
               "%2d threads : %8d trials ; probability = %6.2f%% ; megatrials/sec = %6.2lf\n", NUMT,
               NUMTRIALS, 100.0 * hits / NUMTRIALS, bestRate);
  return 0;
}
