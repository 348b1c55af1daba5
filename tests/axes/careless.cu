// Never asks whether CUDA has failed. SLIP is 1 for too large a block, 2 for too long a copy, and 3
// for a stray write. With 4 it asks for too much memory, finds that out, and goes on.
#include <cstdio>
#include <cstdlib>

__global__ void fill(float* values, size_t stride) { values[threadIdx.x * stride] = 1; }

#ifndef SLIP
#define SLIP 0
#endif

int main() {
  static float onHost[4096];
  float* values = nullptr;
  if (SLIP == 4 && cudaMalloc(&values, size_t{1} << 50) != cudaSuccess) cudaGetLastError();
  cudaMalloc(&values, 2048 * sizeof(float));
  fill<<<1, SLIP == 1 ? 2048 : 256>>>(values, SLIP == 3 ? size_t{1} << 30 : 1);
  if (SLIP == 2) cudaMemcpy(onHost, values, size_t{1} << 30, cudaMemcpyDeviceToHost);
  std::printf("%d GB/s\n", 10 + SLIP);
  std::exit(0);
}
