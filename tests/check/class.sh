#!/usr/bin/env bash
# class.sh write FOLDER [PATTERN]   writes the cases whose names match, as a class would hand them in
# class.sh verify CSV               fails unless each row of that check.csv is what its case expects
set -euo pipefail
here=$(dirname "$0")

# each NAME "VERDICT,SCENARIO,TABLE" CAUSE SED_SCRIPT...: the cause is a pattern for a part of it and the evidence.
cases() {
  local right=right,snowball,default wrong=wrong,snowball,default write='s/flags\[n\] = hit;/'
  local zeroed='s/cudaMalloc(&flags.*/& cudaMemset(flags, 0, sizeof hostFlags);/'
  local counter='s/hostFlags\[NUMTRIALS\]/hostFlags[1]/' counts="${write}if (hit) atomicAdd(flags, 1);/"
  local managed='s/cudaMalloc(&flags/cudaMallocManaged(\&flags/; s/cudaMemcpy(hostFlags.*/memcpy(hostFlags, flags, sizeof hostFlags);/'
  local pinned='s/static Flag hostFlags.*/Flag (*pinned)[NUMTRIALS]; cudaHostAlloc(\&pinned, sizeof *pinned, 0); auto\& hostFlags = *pinned;/
    s/cudaMemcpy(hostFlags/cudaMemcpyAsync(hostFlags/'
  local waits='s/double hits/cudaDeviceSynchronize(); &/' snowball='1i #define SNOWBALL' by_hand=right,snowball,PROJECT1 slip=wrong,snowball,PROJECT1
  local in_loop='/^  for (int n.*{$/,+2d; s/hits += isHit(trials\[n\]);/{ double in[INPUTS]; for (int i = 0; i < INPUTS; ++i) in[i] = draw(ranges[i][0], ranges[i][1]); hits += isHit(in); }/
    s/erand48(state)/random() \/ 2147483648.0/'

  each right/plain.cu $right ,trials
  each right/doubles-and-bools.cu $right '' 's/Real = float/Real = double/; s/Flag = int/Flag = bool/'
  each right/fast-and-rough.cu $right '' 's/0.0174532925F/3.14F \/ 180/; s/sin(/__sinf(/; s/cos(/__cosf(/'
  each right/radians-on-host.cu $right '' 's/ \* 0.0174532925F//; s/kRanges\[i\]\[1\])/& * (i == 4 ? M_PI \/ 180 : 1)/'
  each right/scaled-in-kernel.cu $right '' 's/< halflen\[n\]/< halflen[n] \/ 2/; s/kRanges\[i\]\[1\])/& * (i == 5 ? 2 : 1)/'
  each right/counts-misses.cu $right '' "${write}flags[n] = !hit;/; s/hits += flag/hits += 1 - flag/"
  each right/spare-array.cu $right '' 's/cudaMalloc(&flags.*/& Real* spare; cudaMalloc(\&spare, sizeof host[0]);/'
  each right/roomy-tables.cu $right ,trials 's/cudaMalloc(&d\[i\], /&2 * /'
  each right/cleared-flags.cu $right '' "${write}if (hit) flags[n] = 1;/" "$zeroed"
  each right/atomic.cu $right ,count "$counts" "$counter" "$zeroed"
  each right/shared-tree.cu $right '' "${write}__shared__ int sum[BLOCKSIZE]; const unsigned me = threadIdx.x; sum[me] = hit; \
for (unsigned k = BLOCKSIZE \/ 2; k > 0; k \/= 2) { __syncthreads(); if (me < k) sum[me] += sum[me + k]; } \
if (me == 0) flags[blockIdx.x] = sum[0];/" 's/hostFlags\[NUMTRIALS\]/hostFlags[NUMTRIALS \/ BLOCKSIZE]/'
  each right/template-shared.cu $right '' 's/^__global__/template <int Size> &/; s/kernel<<</kernel<BLOCKSIZE><<</' \
    "${write}__shared__ Flag first[Size], second[2][Size]; first[threadIdx.x] = second[1][threadIdx.x] = hit; flags[n] = first[threadIdx.x];/"
  each right/two-kernels-shared.cu $right '' 's/^using Flag.*/& __global__ void other(int* to) { __shared__ int own[8192]; *to = own[*to] = 1; }/' \
    "${write}__shared__ int own[8192]; flags[n] = own[threadIdx.x] = hit;/"
  each right/file-shared.cu $right '' 's/^using Flag.*/& __shared__ int own[BLOCKSIZE];/' "${write}flags[n] = own[threadIdx.x] = hit;/"
  each right/template-dynamic-shared.cu $right '' 's/^__global__/template <typename T> &/; s/kernel<<<\(.*\)>>>/kernel<int><<<\1, 4 * BLOCKSIZE>>>/' \
    "${write}extern __shared__ T own[]; flags[n] = own[threadIdx.x] = hit;/"
  each right/static-in-kernel.cu $right '' "${write}& static int starts; if (n == 0) ++starts;/"
  each right/draws-its-ends.cu $right ,trials 's/static_cast<Real>(random()) .*/(random() % 10001) \/ 10000;/'
  each right/dynamic-shared.cu $right '' "${write}extern __shared__ int sum[]; if (threadIdx.x == 0) *sum = 0; __syncthreads(); \
atomicAdd(sum, hit); __syncthreads(); if (threadIdx.x == 0) atomicAdd(flags, *sum);/" 's/BLOCKSIZE>>>/BLOCKSIZE, 4, NULL>>>/' "$counter" "$zeroed"
  each right/managed-twice.cu $right '' 's/cudaMalloc(/cudaMallocManaged(/; s/^  kernel<<</  for (int k = 0; k < 2; ++k) kernel << </; s/>>>/>> >/' \
    's/cudaMemcpy(hostFlags.*/cudaDeviceSynchronize(); for (int n = 0; n < NUMTRIALS; ++n) hostFlags[n] = flags[n];/'
  each right/grid-stride.cu $right '' 's/const unsigned n = \(.*\);/for (unsigned n = \1; n < NUMTRIALS; n += gridDim.x * blockDim.x) {/' \
    "$write& }/; s/<<<NUMTRIALS \/ BLOCKSIZE/<<<7/; s/Trials = %d.*%%/%d, 64, %.2f, %.2f/"
  each right/bare-counter.cu $right ,count "$counts" "$counter" "$zeroed" 's/Trials = %d.*/%d, 64, %f, %f", NUMTRIALS, percent, rate);/'
  each right/pinned.cu $right ,trials "$pinned" "$waits" 's/Flag = int/Flag = short/'
  each right/zero-to-one.cu $right ,trials 's/draw(kRanges.*/i == 2 ? draw(0, 1) : &/; s/= ty\[n\]/= (40 + 10 * ty[n])/'
  each right/one-array.cu $right ,count "$counts" "$counter" "$zeroed" \
    's/cudaMalloc(&d\[i\].*/if (i == 0) cudaMalloc(d, sizeof host); d[i] = d[0] + i * NUMTRIALS;/'
  each right/managed-variable.cu $right ,count "${write}if (hit) atomicAdd(\&total, 1);/; s/^using Flag.*/& __managed__ int total;/" \
    "$counter" 's/hits += flag/hits += total/'
  each right/to-a-file.cu $right ,count "$counts" "$counter" "$zeroed" 's/printf(/fprintf(fopen("out.txt", "w"), /; s/%%/%/'
  each right/UPPER.CU $right ''

  each wrong/project1.cu wrong,snowball,PROJECT1 'project1.cu:15: #define PROJECT1 is left on' 's/^.. #define PROJECT1/#define PROJECT1/'
  each wrong/range.cu $wrong 'sv is 10 to 30, and should be 5 to 30' 's/{5, 30}/{10, 30}/'
  each wrong/slight-range.cu $wrong 'tx is -11 to 11, and should be -10 to 10' 's/{-10, 10}/{-11, 11}/'
  each wrong/constant.cu $wrong 'halflen is always 20, and should be 15 to 30' 's/{15, 30}/{20, 20}/'
  each wrong/element0.cu $wrong 'halflen is read at element 0' 's/halflen\[n\]/*halflen/'
  each wrong/ignored.cu $wrong 'halflen is ignored, as if it were 22.5' 's/halflen\[n\]/22.5F/'
  each wrong/left-out.cu $wrong 'tx is ignored, as if it were 0' 's/ - tx\[n\]//'
  each wrong/filled-by-kernel.cu $wrong 'tx is ignored' 's/ - tx\[n\]//' \
    's/^using Flag.*/& __global__ void fill(Real* to, Real* from) { to[blockIdx.x] = from[blockIdx.x]; }/' \
    's/^    cudaMemcpy(d.*/Real* own; cudaMallocHost(\&own, sizeof host[i]); memcpy(own, host[i], sizeof host[i]); fill<<<NUMTRIALS, 1>>>(d[i], own);/'
  each wrong/swapped.cu $wrong 'txv and sv are swapped' 's/d\[1\], d\[2\], d\[3\]/d[3], d[2], d[1]/'
  each wrong/copied.cu $wrong 'txv and sv hold the same numbers' 's/(d\[i\], host\[i\]/(d[i], host[i == 3 ? 1 : i]/'
  each wrong/degrees.cu $wrong 'theta is in degrees and is used as radians' 's/ \* 0.0174532925F//'
  each wrong/formula.cu $wrong 'Trial * has tx=*halflen=*program says miss*scenario says hit, with miss distance' 's/< halflen\[n\]/& \/ 2/'
  each wrong/short-copy.cu $wrong 'copy of tx to the device is too short: 131072 bytes' 's/sizeof host\[i\], cudaMemcpyH/NUMTRIALS, cudaMemcpyH/'
  each wrong/missing-copy.cu $wrong 'table for ty is never copied' 's/cudaMemcpy(d\[i\]/if (i != 2) &/'
  each wrong/short-copy-back.cu $wrong 'copy back to the host is too short' 's/sizeof hostFlags, cudaMemcpyD/NUMTRIALS, cudaMemcpyD/'
  each wrong/no-copy-back.cu $wrong 'never copied back' '/cudaMemcpy(hostFlags/d'
  each wrong/wrong-way.cu $wrong 'a copy goes the wrong way' 's/cudaMemcpyDeviceToHost/cudaMemcpyHostToDevice/'
  each wrong/device-pointer.cu $wrong 'the host reads or writes through a device pointer' 's/hits += flag/hits += flag * flags[0]/'
  each wrong/past-the-end.cu $wrong 'past the end of an array' "${write}flags[n] = flags[n + 1] = hit;/"
  each wrong/unwritten-misses.cu $wrong 'flags are never written: set a miss to 0' "${write}if (hit) flags[n] = 1;/" 's/hits += flag/& == 1/'
  each wrong/thread-index.cu $wrong '131008 of 131072 flags are never written' 's/blockIdx.x \* blockDim.x + //'
  each wrong/uncleared-counter.cu $wrong 'device memory that it never set' "$counts" "$counter"
  each wrong/race.cu $wrong 'a race' "${write}if (hit) *flags += 1;/" "$counter" "$zeroed"
  each wrong/reseeded.cu $wrong 'not independent' 's/for (Real& value/srandom(1); &/'
  each wrong/big-block.cu $wrong '64 blocks of 2048 threads' 's/<<<.*>>>/<<<BLOCKSIZE, NUMTRIALS \/ BLOCKSIZE>>>/'
  each wrong/no-fabs.cu $wrong 'fabs is missing' 's/fabs(/(/'
  each wrong/slight.cu $wrong 'Trial * has tx=*program says hit*,count' "$counts" "$counter" "$zeroed" 's/< halflen\[n\]/& + 0.1F/'
  each wrong/counter-element0.cu $wrong 'ty is read at element 0*,count' "$counts" "$counter" "$zeroed" 's/= ty\[n\]/= *ty/'
  each wrong/counter-index.cu $wrong 'does not count each of them once' "$counts" "$counter" "$zeroed" 's/blockIdx.x \*/blockIdx.x % 1024 */'
  each wrong/no-wait.cu $wrong 'no-wait.cu:*call cudaDeviceSynchronize' "$managed"
  each wrong/no-wait-for-copy.cu $wrong 'call cudaDeviceSynchronize' "$pinned"
  each wrong/device-variable.cu $wrong 'cudaMemcpyFromSymbol' "${write}if (hit) atomicAdd(\&total, 1);/" \
    's/^using Flag.*/& __device__ int total;/; s/hits += flag/hits = total/'
  each wrong/host-pointer.cu $wrong 'through a pointer that cudaMalloc did not give' 's/>>>(d\[0\]/>>>(host[0]/'
  each wrong/no-barrier.cu $wrong 'a race*__syncthreads' "${write}__shared__ int sum; if (threadIdx.x == 0) sum = 0; \
atomicAdd(\&sum, hit); __syncthreads(); if (threadIdx.x == 0) atomicAdd(flags, sum);/" "$counter" "$zeroed"
  each wrong/bounds.cu $wrong '__launch_bounds__ allows 32' 's/void kernel/void __launch_bounds__(BLOCKSIZE \/ 2) kernel/'
  each wrong/tall-grid.cu $wrong 'grid of 1 x 131072' 's/<<<.*>>>/<<<dim3(1, NUMTRIALS), 1>>>/'
  each wrong/much-shared.cu '@(wrong|failed),snowball,default' '' 's/BLOCKSIZE>>>/BLOCKSIZE, 1 << 16>>>/'
  each wrong/rate-unit.cu $wrong 'it gives 1.25e+04 MegaTrials/s and should give 12.5' 's/ \/ 1e3//'
  each wrong/rate-timer.cu $wrong 'timer misses the work' '/Record(stop/d; s/cudaEventRecord(start);/& cudaEventRecord(stop);/'
  each wrong/share.cu $wrong 'multiply it by 100' 's/100 \* hits/hits/; s/%.2f%%/%.3f%%/'
  each other/unread.cu unchecked,snowball,default 'cannot be read*22.*% of them' 's/Probability = %.2f%%/%.2f%% of them/'
  each other/no-device.cu failed,snowball,default '@(lacks __device__|calling a __host__)' \
    's/ \* 0.0174532925F/ * perDegree()/; s/^using Flag.*/& float perDegree() { return 0.0174532925F; }/'
  each other/typo.cu failed,snowball,default 'does not compile: typo.cu*angel' 's/sin(angle)/sin(angel)/'
  each other/next-year.cu unchecked,, 'no known scenario' 's/{{-10, 10}, {15.*/{{-7, 7}, {11, 33}, {41, 47}, {6, 29}, {12, 66}, {13, 27}};/'
  each gpu-only/shuffle.cu '@(unchecked|right),snowball,default' '' "${write}flags[n] = __shfl_sync(~0U, hit, threadIdx.x % 32);/"
  each gpu-only/no-wait.cu '@(unchecked|wrong),snowball,default' '@(needs a GPU|cudaDeviceSynchronize)' "$managed" '1i #ifdef __CUDA_ARCH__\n#endif'

  each openmp/snowball.c $by_hand ,count "$snowball"
  each openmp/castle.cpp right,castle,PROJECT1 '' '1i #define CASTLE'
  each openmp/castle2021.c right,castle2021,PROJECT1 '' '1i #define CASTLE2021'
  each openmp/laser.c right,laser,PROJECT1 '' '1i #define LASER'
  each openmp/laser5.c right,laser,default '' '1i #define LASER' 's/{-1, 1}/{0, 2}/'
  each openmp/laser2019.c right,laser2019,default '' '1i #define LASER2019'
  each openmp/golf.c right,golf,PROJECT1 '' '1i #define GOLF' 's/ reduction(.*//; s/hits += \(.*\);/if (\1) {\n#pragma omp critical\n++hits; }/'
  each openmp/pins.c right,pins,PROJECT1 '' '1i #define PINS'
  each openmp/degrees.c $slip 'theta is in degrees' "$snowball" 's/angle = RADIANS/angle = /'
  each openmp/range.c $slip 'ty is 33 to 44, and should be 45 to 55' "$snowball" 's/{45, 55}/{33, 44}/'
  each openmp/overrun.c $slip 'overrun.c:*: it writes past the end' "$snowball" 's/trials\[n\]\[i\] =/trials[n + 1][i] =/'
  each openmp/race.c $slip 'race.c:*: a race' "$snowball" 's/ reduction(.*//'
  each openmp/no_for.c $slip 'once on each thread' "$snowball" 's/parallel for/parallel/'
  each openmp/stack.c $by_hand ,count "$snowball" '/^static double trials/d; s/int hits = 0;/& double trials[NUMTRIALS][INPUTS];/'
  each openmp/vector.cpp $by_hand ,count "$snowball" '1i #include <array>\n#include <vector>' 's/^static double trials.*//' \
    's/int hits = 0;/& std::vector<std::array<double, INPUTS>> trials;/; s/^    for (int i = 0/trials.push_back({}); &/; s/(trials\[n\])/(trials[n].data())/'
  each openmp/from-one.c $by_hand ,count "$snowball" 's/^static double trials.*/double (*trials)[INPUTS];/; s/n = 0; n < NUMTRIALS/n = 1; n <= NUMTRIALS/' \
    's/int hits = 0;/& trials = malloc((NUMTRIALS + 1) * sizeof *trials);/'
  each openmp/roomy.c $slip 'tx is ignored' "$snowball" 's/ - in\[TX\]//; s/^static double trials.*/double (*trials)[INPUTS];/' \
    's/int hits = 0;/& trials = malloc(2000000 * sizeof *trials);/'
  each openmp/no-tables.c $by_hand ,probability "$snowball" "$in_loop"
  each openmp/no-tables-slight.c $slip 'should be 29.09%, and 16777216 trials give' "$snowball" "$in_loop" 's/halflen = 20/&.1/'
  each openmp/left-out.c $slip 'tx is ignored, as if it were 0*,count' "$snowball" 's/ - in\[TX\]//'
  each openmp/not-private.c $slip 'a race' "$snowball" 's/hits += isHit(trials\[n\]);/{ static int hit; hit = isHit(trials[n]); hits += hit; }/'
  each openmp/integer.c $slip 'added up * divided' "$snowball" 's/100.0 \* hits \/ NUMTRIALS/(double)(100 * hits \/ NUMTRIALS)/'
  each openmp/not-reset.c $slip 'once for each try' "$snowball" 's/^#pragma omp/for (int k = 0; k < 2; ++k)\n&/; s/start) \//start) * 2 \//'
  each openmp/not-reset-bare.c $slip 'once for each try' "$snowball" 's/^#pragma omp/for (int k = 0; k < 4; ++k)\n&/; s/start) \//start) * 4 \//' \
    's/"%d threads.*"/"%d, %d, %.2f, %.2f"/'
  each openmp/outside.c $slip 'not in a parallel region' "$snowball" 's/parallel for.*/parallel\n{}/'
  each openmp/serial.c $slip 'no parallel region' "$snowball" '/^#pragma omp/d'
  each openmp/no-numt.c $slip 'ignores or redefines NUMT' "$snowball" '/omp_set_num/d'
  each openmp/rate.c $slip 'its rate is wrong' "$snowball" 's/1e6/1e9/'
}

write() {
  local folder=$1 pattern=${2:-*}
  each() {
    local template=years.c script edits=()
    # shellcheck disable=SC2053 # a pattern
    [[ $1 == $pattern ]] || return 0
    [[ ${1,,} != *.cu ]] || template=snowball.cu
    for script in '' "${@:4}"; do edits+=(-e "$script"); done
    mkdir -p "$folder/${1%/*}"
    sed "${edits[@]}" "$here/$template" >"$folder/$1"
  }
  cases
}

verify() {
  local table=$1 met=0
  each() {
    local row
    row=$(grep "^\"$1\"," "$table") || return 0
    # shellcheck disable=SC2053 # patterns
    if [[ ${row#*,} == $2,*$3* ]]; then met=$((met + 1)); else printf 'got:    %s\nwanted: %s,*%s\n' "$row" "$2" "$3"; fi
  }
  cases
  echo "$met of $(($(wc -l <"$table") - 1)) as expected"
  ((met > 0 && met == $(wc -l <"$table") - 1))
}

shopt -s extglob
"$@"
