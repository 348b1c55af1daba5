// Asks for too large a block, says so, and prints a rate all the same.
#include "course.cuh"

void launch(int* hits) { countHits<<<NUMTRIALS / BLOCKSIZE, BLOCKSIZE + 1024>>>(0, hits); }

int main() { return printAsCsv(timeLaunches(launch)); }
