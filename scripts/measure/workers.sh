# The programs that count an estimate's trials, as options for src/estimate/main.cpp. Needs build.sh.

WORKERS=()
PLAIN_WORKER=montecarlo-256-1024 # any cell would do: --count takes no notice of its trials

# add_worker NAME PLAIN_PROGRAM SOBOL_PROGRAM OPTION: the option tells the program where to run.
add_worker() {
  local -A commands=([plain]="$2 --count=-" [sobol]=$3)
  local command=${commands[$METHOD]}
  build "$LIBRARY_DIR/estimate" "${command%% *}" || die "the build failed"
  WORKERS+=("--worker=$1:$command $4 --seed=$SEED")
}

add_gpu_worker() { add_worker "$GPU_NAME" "$CUDA_DIR/$PLAIN_WORKER" "$CUDA_DIR/estimate" "--device=$GPU_NUMBER"; }

# Cards of one capability share a build. prepare_gpu has made ready for the first one.
add_every_gpu() {
  local number prepared=$GPU_CAPABILITY
  for number in ${DEVICE:-$(cut -d ' ' -f 1 <<<"$GPUS")}; do
    use_gpu "$number"
    if [[ $GPU_CAPABILITY != "$prepared" ]] && ! prepare_toolkit; then
      warn "leaving out GPU $number: $NO_CUDA"
      prepared=''
      continue
    fi
    prepared=$GPU_CAPABILITY
    add_gpu_worker
  done
}

find_workers() {
  if prepare_gpu ''; then
    add_every_gpu
    return
  fi
  require_openmp
  add_worker "$(cpu_name)" "$HOST_DIR/openmp" "$HOST_DIR/estimate" "--threads=${THREADS:-$OMP_NUM_THREADS}"
}
