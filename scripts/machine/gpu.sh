# Which GPUs there are, and which to use. Needs build.sh.

# Sets GPUS to list_gpus's lines. With none, sets NO_CUDA to the reason and fails.
find_gpus() {
  local program
  program=$BUILD_DIR/list_gpus-$({ compiler_identity && cat src/tools/list_gpus.cpp; } | digest)
  if [[ ! -x $program ]]; then
    mkdir -p "$BUILD_DIR"
    if ! "$CXX" -std=c++11 src/tools/list_gpus.cpp -ldl -o "$program.$HOSTNAME.$$"; then
      die "$CXX cannot build a C++11 program"
    fi
    mv -f "$program.$HOSTNAME.$$" "$program"
  fi
  GPUS=$("$program" 2>"$SCRATCH/no_gpu") && return
  NO_CUDA="no GPU: $(<"$SCRATCH/no_gpu")"
  return 1
}

# use_gpu NUMBER: sets the GPU_ variables.
use_gpu() {
  local line
  line=$(grep "^$1 " <<<"$GPUS") ||
    die "DEVICE=$1, but the visible GPUs are: $(cut -d ' ' -f 1,6- <<<"$GPUS" | paste -sd ',' -)"
  read -r GPU_NUMBER GPU_CAPABILITY GPU_DRIVER_CUDA GPU_ADDRESS GPU_MIB GPU_NAME <<<"$line"
}

# ask_smi QUERY ADDRESS: nvidia-smi's rows for one card. It numbers cards in its own order and
# ignores CUDA_VISIBLE_DEVICES, so they are matched by PCI address.
ask_smi() {
  nvidia-smi "$1" --format=csv,noheader,nounits 2>/dev/null | grep -iF "$2" | cut -d , -f 2- || true
}

# How many processes are computing on the chosen card. Ask only while none of ours is.
gpu_process_count() { ask_smi --query-compute-apps=gpu_bus_id,pid "$GPU_ADDRESS" | grep -c . || true; }

# An old or consumer card answers [Not Supported] to some of these, which sorts as zero.
gpu_load() {
  say "$(gpu_process_count),$(ask_smi --query-gpu=pci.bus_id,utilization.gpu,memory.used "$GPU_ADDRESS")"
}

# choose_gpu [MODEL]: DEVICE if given, else the least busy, and of that model if there is one.
choose_gpu() {
  local number candidates
  candidates=$(MODEL=${1:-} awk '{ number = $1; for (i = 0; i < 5; i++) sub(/^[^ ]+ /, "") }
    $0 == ENVIRON["MODEL"] { print number }' <<<"$GPUS")
  [[ $candidates ]] || candidates=$(cut -d ' ' -f 1 <<<"$GPUS")
  if [[ -z ${DEVICE:-} && $candidates == *$'\n'* ]]; then
    candidates=$(for number in $candidates; do
      use_gpu "$number"
      say "$number,$(gpu_load)"
    done | sort -s -t , -k 2,2n -k 3,3n -k 4,4n | sed -n '1s/,.*//p')
  fi
  use_gpu "${DEVICE:-$candidates}"
}

describe_gpu() {
  local driver
  driver=$(ask_smi --query-gpu=pci.bus_id,driver_version "$GPU_ADDRESS" | tr -d ' ')
  say "gpu: $GPU_NAME"
  say "compute_capability: $GPU_CAPABILITY"
  say "gpu_memory_mib: $GPU_MIB"
  say "driver: ${driver:-unknown version}, for CUDA $GPU_DRIVER_CUDA"
}
