// Copies a table to the GPU before its launch, and with TIMES_COPY takes that into its rate. A
// start that gets as far as printing adds a line to the file STARTS.
#include <chrono>

#include "course.cuh"

#ifndef TIMES_COPY
#define TIMES_COPY 0
#endif

int main() {
  if (NUMTRIALS % BLOCKSIZE != 0) return 0;  // with no rate, so the next cell knows nothing
  using Clock = std::chrono::steady_clock;
  const std::vector<float> values(NUMTRIALS);
  float* table = nullptr;
  checkCudaErrors(cudaMalloc(&table, NUMTRIALS * sizeof(float)));
  const Clock::time_point start = Clock::now();
  checkCudaErrors(
      cudaMemcpy(table, values.data(), NUMTRIALS * sizeof(float), cudaMemcpyHostToDevice));
  Found found = timeLaunches(launchOnce);
  const std::chrono::duration<double, std::micro> withCopy = Clock::now() - start;
  if (TIMES_COPY) found.rate = NUMTRIALS / withCopy.count();
  std::ofstream(getenv("STARTS"), std::ios::app)
      << (getenv("MONTECARLO_TURN_AT_COPY") != nullptr ? "together" : "alone") << '\n';
  return printAsCsv(found);
}
