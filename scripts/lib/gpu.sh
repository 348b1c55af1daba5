# Which GPUs there are, and which to use.
# shellcheck disable=SC2034 # it sets variables for its callers
source scripts/lib/build.sh

declare -A GPU=() # the chosen one

# Sets GPUS to list_gpus's lines. Otherwise sets NO_CUDA to the reason, and returns 1 if there is no
# GPU or 2 if its driver is at fault.
find_gpus() {
  local status=0
  build "$LIBRARY_DIR/list_gpus" || die "$CXX could not build a small C++11 program"
  GPUS=$("$LIBRARY_DIR/list_gpus" 2>"$SCRATCH/no_gpu") || status=$?
  case $status in
    0) return 0 ;;
    1) NO_CUDA="no GPU: $(<"$SCRATCH/no_gpu")" && return 1 ;;
    2) NO_CUDA=$(<"$SCRATCH/no_gpu") ;;
    *) NO_CUDA="asking the NVIDIA driver for its GPUs ended with status $status: $(<"$SCRATCH/no_gpu")" ;;
  esac
  return 2
}

# While one process has the driver open, each other starts in half the time. This one makes no context,
# so it takes nothing from the card, and it ends with the script.
keep_driver_awake() { exec 7> >(exec "$LIBRARY_DIR/list_gpus" stay &>/dev/null 9>&-); }

# use_gpu NUMBER: sets GPU.
use_gpu() {
  local line
  line=$(grep "^$1 " <<<"$GPUS") ||
    die "DEVICE=$1, but the visible GPUs are: $(cut -d ' ' -f 1,6- <<<"$GPUS" | paste -sd ',' -)"
  read -r 'GPU[index]' 'GPU[capability]' 'GPU[driver_cuda]' 'GPU[address]' 'GPU[mib]' 'GPU[name]' <<<"$line"
}

ask_smi() { nvidia-smi "$1" --format=csv,noheader,nounits 2>/dev/null || true; }

# Of nvidia-smi's rows on stdin, those of the chosen card. It numbers cards in its own order and
# ignores CUDA_VISIBLE_DEVICES, so they are matched by PCI address.
for_this_gpu() { grep -iF "${GPU[address]}" | cut -d , -f 2- || true; }

list_gpu_processes() { ask_smi --query-compute-apps=gpu_bus_id,pid; }

# How many processes are computing on the chosen card. Ask only while none of ours is.
gpu_process_count() { list_gpu_processes | for_this_gpu | wc -l; }

# least_busy NUMBER...: by processes, then load, then memory in use. An old or consumer card answers
# [Not Supported] to some of these, which sorts as zero.
least_busy() {
  local number processes loads
  processes=$(list_gpu_processes) loads=$(ask_smi --query-gpu=pci.bus_id,utilization.gpu,memory.used)
  for number; do
    use_gpu "$number"
    say "$number,$(for_this_gpu <<<"$processes" | wc -l),$(for_this_gpu <<<"$loads")"
  done | sort -s -t , -k 2,2n -k 3,3n -k 4,4n | sed -n '1s/,.*//p'
}

# choose_gpu [MODEL]: DEVICE if given, else the least busy, and of that model if there is one.
choose_gpu() {
  local number candidates
  candidates=$(MODEL=${1:-} awk '{ number = $1; for (i = 0; i < 5; i++) sub(/^[^ ]+ /, "") }
    $0 == ENVIRON["MODEL"] { print number }' <<<"$GPUS")
  [[ $candidates ]] || candidates=$(cut -d ' ' -f 1 <<<"$GPUS")
  # shellcheck disable=SC2086 # a list of numbers
  [[ ${DEVICE:-} || $candidates != *$'\n'* ]] || candidates=$(least_busy $candidates)
  use_gpu "${DEVICE:-$candidates}"
}

describe_gpu() {
  local driver
  # The file answers at once, where nvidia-smi may first have to wake the card.
  driver=$(cat /sys/module/nvidia/version 2>/dev/null || ask_smi --query-gpu=pci.bus_id,driver_version | for_this_gpu | tr -d ' ')
  say "gpu: ${GPU[name]}"
  say "compute_capability: ${GPU[capability]}"
  say "gpu_memory_mib: ${GPU[mib]}"
  say "driver: ${driver:-unknown version}, for CUDA ${GPU[driver_cuda]}"
}
