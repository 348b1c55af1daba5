// Prints no block size, and its probability on a later line. It writes a file too.
#include "course.cuh"

int main() {
  const Found found = timeLaunches(launchOnce);
  fprintf(stderr, "Size = %10d, MegaTrials/Second = %10.4lf\n", NUMTRIALS, found.rate);
  fprintf(stderr, "\nProbability = %6.3f %%\n", found.percent);
  std::ofstream("results.txt") << found.rate << '\n';
  return 0;
}
