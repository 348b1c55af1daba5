// Includes every helper, uses the other table of ranges, and prints with three decimals.
#define SHARE 0.29094

#include <omp.h>

#include "course.cuh"
#include "exception.h"
#include "helper_image.h"
#include "helper_string.h"
#include "helper_timer.h"

int main() {
  const Found found = timeLaunches(launchOnce);
  fprintf(stderr,
          "Trials = %10d, BlockSize = %5d, MegaTrials/Second = %8.2lf, Probability=%6.3f%%\n",
          NUMTRIALS, BLOCKSIZE, found.rate, found.percent);
  return 0;
}
