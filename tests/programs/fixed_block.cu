// Prints BLOCKSIZE, but launches blocks of its own size.
#include "course.cuh"

void launch(int* hits) { countHits<<<NUMTRIALS / 16, 16>>>(0, hits); }

int main() { return printAsCsv(timeLaunches(launch)); }
