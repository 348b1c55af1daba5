// A matrix transpose through shared memory, with two sizes to tune. A block of TILE x ROWS threads
// moves a square tile, so ROWS must divide TILE, and a block may have 1024 threads at most:
//
//   make sweep report PROGRAM=examples/transpose.cu EXPECT=PASS
//     AXES="TILE=8,16,32,64 ROWS=1,2,4,8,16,32 PAD=0,1"
//     WHERE="TILE % ROWS == 0 && TILE * ROWS <= 1024"
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifndef TILE
#define TILE 32
#endif
#ifndef ROWS
#define ROWS 8
#endif
#ifndef PAD
#define PAD 1
#endif

constexpr int kWidth = 4096;
constexpr int kLaunches = 20;

// Both the read and the write go along a row, so each warp touches memory that lies together. The
// turn is made in shared memory, where the padding puts a column's values in different banks.
__global__ void transpose(const float* in, float* out) {
  __shared__ float tile[TILE][TILE + PAD];
  const unsigned left = blockIdx.x * TILE;
  const unsigned top = blockIdx.y * TILE;
  for (unsigned row = 0; row < TILE; row += ROWS) {
    const unsigned y = row + threadIdx.y;
    tile[y][threadIdx.x] = in[(top + y) * kWidth + left + threadIdx.x];
  }
  __syncthreads();
  for (unsigned row = 0; row < TILE; row += ROWS) {
    const unsigned y = row + threadIdx.y;
    out[(left + y) * kWidth + top + threadIdx.x] = tile[threadIdx.x][y];
  }
}

static void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

int main() {
  std::vector<float> values(size_t{kWidth} * kWidth);
  for (size_t at = 0; at < values.size(); ++at) values[at] = static_cast<float>(at);
  const size_t bytes = values.size() * sizeof(float);
  float* in = nullptr;
  float* out = nullptr;
  check(cudaMalloc(&in, bytes));
  check(cudaMalloc(&out, bytes));
  check(cudaMemcpy(in, values.data(), bytes, cudaMemcpyHostToDevice));

  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  const dim3 grid(kWidth / TILE, kWidth / TILE);
  const dim3 block(TILE, ROWS);
  transpose<<<grid, block>>>(in, out);  // the first launch also loads the kernel
  check(cudaEventRecord(start));
  for (int launch = 0; launch < kLaunches; ++launch) transpose<<<grid, block>>>(in, out);
  check(cudaEventRecord(stop));
  check(cudaGetLastError());
  check(cudaMemcpy(values.data(), out, bytes, cudaMemcpyDeviceToHost));
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start, stop));

  bool isRight = true;
  for (size_t at = 0; at < values.size(); ++at) {
    const size_t mirrored = at % kWidth * kWidth + at / kWidth;
    isRight = isRight && values[at] == static_cast<float>(mirrored);
  }
  std::printf("Bandwidth = %.1f GB/s\n%s\n",
              2e-6 * static_cast<double>(bytes) * kLaunches / milliseconds,
              isRight ? "PASS" : "FAIL");
}
