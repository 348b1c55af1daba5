// Launches one kernel twice, on half of the trials each.
#include "course.cuh"

void launch(int* hits) {
  countHits<<<NUMTRIALS / 2 / BLOCKSIZE, BLOCKSIZE>>>(0, hits);
  countHits<<<NUMTRIALS / 2 / BLOCKSIZE, BLOCKSIZE>>>(NUMTRIALS / 2, hits);
}

int main() { return printAsCsv(timeLaunches(launch)); }
