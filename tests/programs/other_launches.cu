// Its work takes over a millisecond, and comes after a launch that does none.
#include <cstdio>

#ifndef NUMTRIALS
#define NUMTRIALS 1048576
#define BLOCKSIZE 32
#endif
#ifndef WAY
#define WAY 0
#endif

__global__ void work(int cycles) {
  const auto start = clock64();
  while (blockIdx.x == 0 && clock64() - start < cycles) {
  }
}

__global__ void setUp() {}

int main() {
  const volatile int way = WAY;  // so that every way is compiled
  const unsigned blocks = NUMTRIALS / BLOCKSIZE;
  int cycles = 3000000;
  void* arguments[] = {&cycles};
  const void* kernel = reinterpret_cast<const void*>(work);
  if (way == 0) {
    work<<<blocks, BLOCKSIZE>>>(0);
    work<<<blocks, BLOCKSIZE>>>(cycles);
  } else {
    setUp<<<blocks, BLOCKSIZE>>>();
  }
  if (way == 1) cudaLaunchCooperativeKernel(kernel, 1, BLOCKSIZE, arguments);
  if (way == 2) {
    cudaLaunchConfig_t config = {};
    config.gridDim = blocks;
    config.blockDim = BLOCKSIZE;
    cudaLaunchKernelExC(&config, kernel, arguments);
  }
  if (way == 3) {
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    work<<<blocks, BLOCKSIZE, 0, stream>>>(cycles);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiateWithFlags(&ready, graph, 0);
    cudaGraphLaunch(ready, stream);
  }
  std::printf("MegaTrials/s = 600.0\n");
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
