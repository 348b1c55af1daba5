// A kernel of your own, timed beside ours:  make sweep KERNELS=examples/ballot.cu
//
// It reads the float tables as `classic` does, but writes no flags. Each warp takes a vote, and its
// first lane adds the ayes to the total.
#include "src/gpu/kernel.cuh"

__global__ void ballot(const float* tables, mc::Count* total) {
  // All of a warp's lanes must vote together, and the block's last warp may be short of some.
  const unsigned lanes =
      min(mc::kWarpSize, kBlockSize - threadIdx.x / mc::kWarpSize * mc::kWarpSize);
  const unsigned voters = 0xFFFFFFFFU >> (mc::kWarpSize - lanes);

  mc::Count hits = 0;
  for (uint64_t first = 0; first < kNumTrials; first += mc::threadsInGrid()) {
    const uint64_t trial = first + mc::threadInGrid();
    const bool hit = trial < kNumTrials && isHit(mc::lookUpValues(tables, kNumTrials, trial));
    hits += __popc(__ballot_sync(voters, hit));
  }
  if (threadIdx.x % mc::kWarpSize == 0) atomicAdd(total, hits);
}

void launchBallot(const mc::Launch& on) {
  ballot<<<mc::blocksFor(kNumTrials, on.blocksAtOnce), kBlockSize>>>(on.floats, on.total);
}

int main(int argc, char** argv) {
  const mc::Kernel kernel = {"ballot",
                             "reads a float for each input, and counts by a warp's vote",
                             {mc::Reads::Floats, mc::Writes::Total},
                             ballot,
                             launchBallot};
  return mc::runKernels(argc, argv, {kernel});
}
