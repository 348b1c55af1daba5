# The parts of `make bench` that time normal inputs: 10 of them (RP107), and 100 (RP63).
# shellcheck disable=SC2034 # check_study reads SCENARIO

declare -A NORMALS_PROBLEM=([10]=tests/problems/rp107.h [100]=tests/problems/rp63.h)
GPU_NORMALS=$((100 << 27)) CPU_NORMALS=$((100 << 19)) # draws
NORMALS_BLOCKSIZES="128 256"

# folder_with INPUTS HOST_DIR|CUDA_DIR PROGRAM...: builds them for that problem, and prints their folder.
folder_with() (
  local programs=("${@:3}")
  SCENARIO=${NORMALS_PROBLEM[$1]}
  check_study
  configure_host_build >/dev/null
  [[ -z $CUDA_DIR ]] || configure_cuda_build
  build "${programs[@]/#/${!2}/}" && say "${!2}"
)

normals_programs() { :; }
bench_normals() {
  local inputs trials size folder programs
  for inputs in 10 100; do
    trials=$((GPU_NORMALS / inputs)) programs=()
    for size in $NORMALS_BLOCKSIZES; do programs+=("montecarlo-$size-$trials"); done
    [[ $inputs != 10 ]] || programs+=(bench/curand_normal)
    folder=$(folder_with "$inputs" CUDA_DIR "${programs[@]}") || die "the build failed"
    for size in $NORMALS_BLOCKSIZES; do
      on_gpu ours "normals-$inputs" "$folder/montecarlo-$size-$trials" --csv --kernel=fused
    done
    [[ $inputs != 10 ]] || on_gpu baseline '' "$folder/bench/curand_normal" "--trials=$trials"
  done
}

openmp-normals_programs() { :; }
bench_openmp-normals() {
  local inputs folder
  require_openmp
  for inputs in 10 100; do
    folder=$(folder_with "$inputs" HOST_DIR openmp) || die "the build failed"
    measure ours "openmp-normals-$inputs" "$folder/openmp" --csv --kernel=fused --threads=1 \
      "--trials=$((CPU_NORMALS / inputs))"
  done
}
