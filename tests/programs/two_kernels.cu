// No one launch is all of its work.
#include "course.cuh"

__global__ void clear(int* hits) { *hits = 0; }

void launch(int* hits) {
  clear<<<1, 1>>>(hits);
  launchOnce(hits);
}

int main() { return printAsCsv(timeLaunches(launch)); }
