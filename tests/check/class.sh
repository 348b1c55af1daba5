#!/usr/bin/env bash
# class.sh write FOLDER [PATTERN]   writes the cases whose names match, as a class would hand them in
# class.sh verify CSV               fails unless each row of that check.csv is what its case expects
set -euo pipefail
here=$(dirname "$0")

# each NAME "VERDICT,SCENARIO,TABLE" CAUSE SED_SCRIPT...: the cause is a pattern for a part of it.
cases() {
  local right=right,snowball,default wrong=wrong,snowball,default write='s/flags\[n\] = hit;/'
  local zeroed='s/cudaMalloc(&flags.*/& cudaMemset(flags, 0, sizeof hostFlags);/'
  local counter='s/hostFlags\[NUMTRIALS\]/hostFlags[1]/'

  each right/plain.cu $right ''
  each right/doubles-and-bools.cu $right '' 's/Real = float/Real = double/; s/Flag = int/Flag = bool/'
  each right/fast-and-rough.cu $right '' 's/0.0174532925F/3.14F \/ 180/; s/sin(/__sinf(/; s/cos(/__cosf(/'
  each right/radians-on-host.cu $right '' 's/ \* 0.0174532925F//; s/kRanges\[i\]\[1\])/& * (i == 4 ? M_PI \/ 180 : 1)/'
  each right/scaled-in-kernel.cu $right '' 's/< halflen\[n\]/< halflen[n] \/ 2/; s/kRanges\[i\]\[1\])/& * (i == 5 ? 2 : 1)/'
  each right/counts-misses.cu $right '' "${write}flags[n] = !hit;/; s/hits += flag/hits += 1 - flag/"
  each right/spare-array.cu $right '' 's/cudaMalloc(&flags.*/& Real* spare; cudaMalloc(\&spare, sizeof host[0]);/'
  each right/cleared-flags.cu $right '' "${write}if (hit) flags[n] = 1;/" "$zeroed"
  each right/atomic.cu $right '' "${write}if (hit) atomicAdd(flags, 1);/" "$counter" "$zeroed"
  each right/shared-tree.cu $right '' "${write}__shared__ int sum[BLOCKSIZE]; const unsigned me = threadIdx.x; sum[me] = hit; \
for (unsigned k = BLOCKSIZE \/ 2; k > 0; k \/= 2) { __syncthreads(); if (me < k) sum[me] += sum[me + k]; } \
if (me == 0) flags[blockIdx.x] = sum[0];/" 's/hostFlags\[NUMTRIALS\]/hostFlags[NUMTRIALS \/ BLOCKSIZE]/'
  each right/dynamic-shared.cu $right '' "${write}extern __shared__ int sum[]; if (threadIdx.x == 0) *sum = 0; __syncthreads(); \
atomicAdd(sum, hit); __syncthreads(); if (threadIdx.x == 0) atomicAdd(flags, *sum);/" 's/BLOCKSIZE>>>/BLOCKSIZE, 4, NULL>>>/' "$counter" "$zeroed"
  each right/managed-twice.cu $right '' 's/cudaMalloc(/cudaMallocManaged(/; s/^  kernel<<</  for (int k = 0; k < 2; ++k) kernel << </; s/>>>/>> >/' \
    's/cudaMemcpy(hostFlags.*/cudaDeviceSynchronize(); for (int n = 0; n < NUMTRIALS; ++n) hostFlags[n] = flags[n];/'
  each right/grid-stride.cu $right '' 's/const unsigned n = \(.*\);/for (unsigned n = \1; n < NUMTRIALS; n += gridDim.x * blockDim.x) {/' \
    "$write& }/; s/<<<NUMTRIALS \/ BLOCKSIZE/<<<7/; s/Trials = %d.*%%/%d, 64, 21.5, %.2f/"

  each wrong/project1.cu wrong,snowball,PROJECT1 'project1.cu:15: #define PROJECT1 is left on' 's/^.. #define PROJECT1/#define PROJECT1/'
  each wrong/range.cu $wrong 'sv is 10 to 30, and should be 5 to 30' 's/{5, 30}/{10, 30}/'
  each wrong/slight-range.cu $wrong 'tx is -11 to 11, and should be -10 to 10' 's/{-10, 10}/{-11, 11}/'
  each wrong/constant.cu $wrong 'halflen is always 20, and should be 15 to 30' 's/{15, 30}/{20, 20}/'
  each wrong/element0.cu $wrong 'halflen is read at element 0' 's/halflen\[n\]/*halflen/'
  each wrong/ignored.cu $wrong 'halflen is ignored: reordering' 's/halflen\[n\]/22.5F/'
  each wrong/left-out.cu $wrong 'tx is ignored, as if it were 0' 's/ - tx\[n\]//'
  each wrong/swapped.cu $wrong 'txv and sv are swapped' 's/d\[1\], d\[2\], d\[3\]/d[3], d[2], d[1]/'
  each wrong/copied.cu $wrong 'txv and sv hold the same numbers' 's/(d\[i\], host\[i\]/(d[i], host[i == 3 ? 1 : i]/'
  each wrong/degrees.cu $wrong 'theta is in degrees and is used as radians' 's/ \* 0.0174532925F//'
  each wrong/formula.cu $wrong 'Trial * has tx=*halflen=*program says miss*scenario says hit, with miss distance' 's/< halflen\[n\]/& \/ 2/'
  each wrong/short-copy.cu $wrong 'copy of tx to the device is too short: 262144 bytes' 's/sizeof host\[i\], cudaMemcpyH/NUMTRIALS, cudaMemcpyH/'
  each wrong/missing-copy.cu $wrong 'table for ty is never copied' 's/cudaMemcpy(d\[i\]/if (i != 2) &/'
  each wrong/short-copy-back.cu $wrong 'copy back to the host is too short' 's/sizeof hostFlags, cudaMemcpyD/NUMTRIALS, cudaMemcpyD/'
  each wrong/no-copy-back.cu $wrong 'never copied back' '/cudaMemcpy(hostFlags/d'
  each wrong/wrong-way.cu $wrong 'a copy goes the wrong way' 's/cudaMemcpyDeviceToHost/cudaMemcpyHostToDevice/'
  each wrong/device-pointer.cu $wrong 'the host reads or writes through a device pointer' 's/hits += flag/hits += flag * flags[0]/'
  each wrong/past-the-end.cu $wrong 'the kernel * past the end' "${write}flags[n] = flags[n + 1] = hit;/"
  each wrong/unwritten-misses.cu $wrong 'flags are never written: set a miss to 0' "${write}if (hit) flags[n] = 1;/" 's/hits += flag/& == 1/'
  each wrong/thread-index.cu $wrong '262080 of 262144 flags are never written' 's/blockIdx.x \* blockDim.x + //'
  each wrong/uncleared-counter.cu $wrong 'device memory that it never set' "${write}if (hit) atomicAdd(flags, 1);/" "$counter"
  each wrong/race.cu $wrong 'a race' "${write}if (hit) *flags += 1;/" "$counter" "$zeroed"
  each wrong/reseeded.cu $wrong 'not independent' 's/for (Real& value/srandom(1); &/'
  each wrong/big-block.cu $wrong '64 blocks of 4096 threads' 's/<<<.*>>>/<<<BLOCKSIZE, NUMTRIALS \/ BLOCKSIZE>>>/'
  each other/typo.cu failed,, 'does not compile: typo.cu*angel' 's/sin(angle)/sin(angel)/'
  each other/next-year.cu unchecked,, 'no known scenario' 's/{{-10, 10}, {15.*/{{-7, 7}, {11, 33}, {41, 47}, {6, 29}, {12, 66}, {13, 27}};/'
  each gpu-only/shuffle.cu '@(unchecked,,|right,snowball,default)' '' "${write}flags[n] = __shfl_sync(~0U, hit, threadIdx.x % 32);/"

  each openmp/snowball.c right,snowball,PROJECT1 '' '1i #define SNOWBALL'
  each openmp/castle.cpp right,castle,PROJECT1 '' '1i #define CASTLE'
  each openmp/castle2021.c right,castle2021,PROJECT1 '' '1i #define CASTLE2021'
  each openmp/laser.c right,laser,PROJECT1 '' '1i #define LASER'
  each openmp/laser5.c right,laser,default '' '1i #define LASER' 's/{-1, 1}/{0, 2}/'
  each openmp/laser2019.c right,laser2019,default '' '1i #define LASER2019'
  each openmp/golf.c right,golf,PROJECT1 '' '1i #define GOLF' 's/ reduction(.*//; s/hits += \(.*\);/if (\1) {\n#pragma omp critical\n++hits; }/'
  each openmp/pins.c right,pins,PROJECT1 '' '1i #define PINS'
  each openmp/degrees.c wrong,snowball,PROJECT1 'Likely: theta is in degrees' '1i #define SNOWBALL' 's/angle = RADIANS/angle = /'
  each openmp/range.c wrong,snowball,PROJECT1 'Likely: ty has another range than 45 to 55' '1i #define SNOWBALL' 's/{45, 55}/{33, 44}/'
  each openmp/overrun.c wrong,snowball,PROJECT1 'overrun.c:*: it writes past the end' '1i #define SNOWBALL' 's/trials\[n\]\[i\] =/trials[n + 1][i] =/'
  each openmp/race.c wrong,snowball,PROJECT1 'right on one thread and wrong on [234]' '1i #define SNOWBALL' 's/ reduction(.*//'
  each openmp/no_for.c wrong,snowball,PROJECT1 'once on each of [234] threads' '1i #define SNOWBALL' 's/parallel for/parallel/'
}

write() {
  local folder=$1 pattern=${2:-*}
  each() {
    local template=years.c script edits=()
    # shellcheck disable=SC2053 # a pattern
    [[ $1 == $pattern ]] || return 0
    [[ $1 != *.cu ]] || template=snowball.cu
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
