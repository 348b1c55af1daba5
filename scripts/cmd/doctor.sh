#!/usr/bin/env bash
# `make doctor`: what this machine has, the remedy for what it lacks, and a test of the GPU.
source scripts/lib/start.sh
source scripts/lib/toolkit.sh
source scripts/lib/install.sh

BROKEN=0

found() { printf '%-9s %-10s %s\n' ok "$1" "$2"; }

# lacking WHAT FINDING REMEDY: something that only part of the project needs.
lacking() { printf '%-9s %-10s %s\n%20s -> %s\n' "${4:-missing}" "$1" "$2" '' "$3"; }

broken() {
  lacking "$@" BROKEN
  BROKEN=1
}

check_compiler() {
  if ! have "$CXX"; then
    broken compiler "there is no '$CXX'" "load a gcc module, set CXX, or run \`make setup\`"
    return 1
  fi
  found compiler "$(compiler_name)"
  if has_openmp; then
    found OpenMP "$(usable_cores) usable cores of $(cpu_name)"
  else
    lacking OpenMP "$CXX cannot build with -fopenmp" "set CXX to a g++, or use BACKENDS=cuda"
  fi
}

check_gpus() {
  local number status=0
  find_gpus || status=$?
  if ((status == 2)); then
    broken driver "$NO_CUDA" "tell the machine's administrator; BACKENDS=openmp works meanwhile"
    return 1
  elif ((status == 1)); then
    lacking GPU "$NO_CUDA" "on a login host use \`make submit\`; \`make sweep\` here times the CPU alone"
    lacking driver "none in use" "only an administrator can install one; in a job, check CUDA_VISIBLE_DEVICES"
    return 1
  fi
  while read -r number _; do
    use_gpu "$number"
    found "GPU $number" "${GPU[name]}, compute ${GPU[capability]}, ${GPU[mib]} MiB, $(gpu_process_count) other process(es)"
  done <<<"$GPUS"
  choose_gpu
  found driver "$(describe_gpu | sed -n 's/^driver: //p')"
}

check_toolkit() {
  if choose_toolkit thoroughly; then
    found toolkit "$TOOLKIT from $NVCC${CAPABILITY:+, with ${ARCH_FLAGS%% *}}"
  elif [[ ${GPU[name]:-} ]]; then
    broken toolkit "$NO_CUDA" "BACKENDS=openmp works without one"
    return 1
  else
    lacking toolkit "$NO_CUDA" "only a machine with a GPU needs one"
  fi
}

test_gpu() {
  local output
  configure_cuda_build
  if output=$(build "$CUDA_LIBRARY_DIR/selftest" 2>&1 && "$CUDA_LIBRARY_DIR/selftest" --device "${GPU[index]}" 2>&1); then
    found "GPU test" "$output"
  else
    broken "GPU test" "$output" "follow the message above, or try another DEVICE or CUDA_PATH"
  fi
}

check_tools() {
  if is_recent gnuplot; then
    found gnuplot "$(gnuplot --version)"
  else
    lacking gnuplot "graphs need ${OLDEST[gnuplot]} or later" "run \`make setup\`, or copy data/<run> elsewhere for \`make plots\`"
  fi
  if is_recent typst; then
    found typst "$(typst --version)"
  else
    lacking typst "only \`make report\` needs it, ${OLDEST[typst]} or later" "run \`make setup\`"
  fi
  if have sbatch; then
    found scheduler "Slurm: \`make submit\` will work"
  elif have qsub; then
    found scheduler "Grid Engine: use \`make submit SCHEDULER=sge\`"
  else
    lacking scheduler "only \`make submit\` needs one" "on a cluster, try \`module load slurm\`"
  fi
}

check_backends
check_study
can_test=0
if check_compiler; then
  configure_host_build
  if check_gpus; then can_test=1; fi
  check_toolkit || can_test=0
fi
check_tools
if ((can_test)); then test_gpu; else say "skipped   GPU test   it needs a GPU and a toolkit"; fi
exit "$BROKEN"
