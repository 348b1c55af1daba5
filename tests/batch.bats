# shellcheck disable=SC2016 # quoted code is meant for another program, or not to run at all
# Against a real Slurm on loopback, which this file starts and stops.
load helpers

setup_file() {
  command -v slurmctld slurmd munged >/dev/null && ((EUID == 0)) || return 0
  CLUSTER=$(mktemp -d /tmp/slurm.XXXXXX)
  export CLUSTER SLURM_CONF=$CLUSTER/slurm.conf
  bash "$ROOT/tests/slurm-local.sh" start "$CLUSTER" 3>&-
}

teardown_file() {
  [[ ${CLUSTER:-} ]] || return 0
  bash "$ROOT/tests/slurm-local.sh" stop "$CLUSTER"
  rm -rf "$CLUSTER"
}

needs_slurm() {
  [[ ${CLUSTER:-} ]] || skip "no Slurm to start"
  without gnuplot
}

job_of() { tail -n 1 "data/$1/jobs.txt" | cut -d ' ' -f 2; }
has_left() { [[ -z $(squeue -h -j "$1") ]]; }
has_rows() { (($(row_count "data/$1/results.csv") >= $2)); }
SLOW_SWEEP=(BACKENDS=openmp THREADS=1 "NUMTRIALS=$(seq -s , 1024 1024 40960)")

@test "a dry run prints the command, with the site's presets under local.mk and the command line" {
  printf '%s\n' "SITE = osu" "PARTITION = mine" "TIME = 5" >local.mk
  MAIL=/var/mail/me succeeds make submit DRY_RUN=1 TIME=1:30:00 BLOCKSIZES=8,32
  says "--account=cs475-575 --partition=mine --constraint=v100 --time=1:30:00 scripts/job.sh"
  says 'BLOCKSIZES=8\ 32'
  refuses "TIME must be" make submit DRY_RUN=1 TIME=soon
  refuses "nearest" make submit DRY_RUN=1 NUMTRIALS=1000
  [[ ! -e data ]]
}

@test "a job gets every variable intact, loads its modules, and WAIT reports success" {
  needs_slurm
  # shellcheck disable=SC2317 # the job calls it
  module() { echo "module $*"; }
  export -f module
  succeeds make submit WAIT=1 BACKENDS=openmp NUMTRIALS=1K,2K CPUS=1 SEED=9 RANGES="sv=10:40, theta=20:60" \
    MODULES=gcc/7.5,other RUN=a
  says "Its log: logs/a-$(job_of a).log"
  same "$(distinct data/a/results.csv 5,6,7)" "1,1024,9 1,2048,9"
  grep -q 'Exact value: 0.469711067' logs/a-*.log
  grep -qx 'module load gcc/7.5 other' logs/a-*.log
  succeeds make status
  says "Cells done: 2 of 2"
  refuses "ended before the sweep was complete" make submit WAIT=1 RUN=a RANGES=sv=20
}

@test "plain sbatch works, and two jobs on different GPUs keep apart" {
  needs_slurm
  fake_gpus "7.0 V100" "8.0 A100"
  for _ in 1 2; do sbatch -p gpu scripts/job.sh BLOCKSIZES=8 NUMTRIALS=1K THREADS=1; done
  eventually bash -c '[[ -z $(squeue -h) ]]'
  same "$(sed -n 's/^cuda_flags: \([^ ]*\).*/\1/p' data/job-*/machine.txt | sort | xargs)" "-arch=sm_70 -arch=sm_80"
  for run in data/job-*; do same "$(row_count "$run/results.csv")" 6; done
}

@test "a job that finds no GPU fails instead of using the CPU" {
  needs_slurm
  refuses "ended before the sweep was complete" make submit WAIT=1 NUMTRIALS=1K RUN=a
  grep -q "no GPU" logs/a-*.log
}

@test "a job that Slurm refuses is an error, and leaves no run" {
  needs_slurm
  refuses "refused the job" make submit PARTITION=nowhere
  [[ -z $(ls data) ]]
}

@test "near its time limit a job requeues and resumes, a bounded number of times" {
  needs_slurm
  succeeds make submit "${SLOW_SWEEP[@]}" REQUEUES=1 RUN=a
  job=$(job_of a)
  eventually has_rows a 3
  scancel --batch --signal=USR1 "$job"
  eventually bash -c "scontrol show job $job | grep -q 'Restarts=1' && (($(grep -c Building logs/a-*.log) == 1))"
  cp data/a/results.csv before
  eventually bash -c "((\$(grep -c Building logs/a-$job.log) == 2))"
  scancel --batch --signal=USR1 "$job"
  eventually has_left "$job"
  grep -q "used its 1 requeues" "logs/a-$job.log"
  same "$(row_count data/a/results.csv)" 120
  cmp -n "$(wc -c <before)" before data/a/results.csv
}

@test "a cancelled job keeps its rows, and WAIT reports that they are not all there" {
  needs_slurm
  make submit WAIT=1 "${SLOW_SWEEP[@]}" RUN=a &>log 3>&- &
  eventually has_rows a 3
  scancel "$(job_of a)"
  if wait $!; then false; fi
  grep -q "ended before the sweep was complete" log
  same "$(distinct data/a/results.csv 19)" measured
  succeeds make submit WAIT=1 RUN=a
  same "$(row_count data/a/results.csv)" 120
}

@test "an estimate runs as an array, and a lost shard is named and sent again alone" {
  needs_slurm
  scontrol update PartitionName=batch State=DOWN
  succeeds make estimate SUBMIT=1 BACKENDS=openmp TRIALS=4M SHARDS=3 CPUS=1 RUN=a
  scancel "$(sed -n '1s/.* //p' data/a/jobs.txt)_2"
  scontrol update PartitionName=batch State=UP
  eventually has_left "$(job_of a)"
  grep -q "missing or unfinished: 2\." "logs/a-$(job_of a).log"
  [[ ! -e data/a/estimate.csv ]]
  succeeds make estimate SUBMIT=1 DRY_RUN=1 RUN=a
  says "--array=2 "
  succeeds make estimate SUBMIT=1 WAIT=1 BACKENDS=openmp RUN=a
  same "$(cells data/a/estimate.csv 2)" 943326
}

@test "under Grid Engine the same script runs through qsub" {
  without gnuplot
  stand_in qstat <<<''
  stand_in qsub <<'END'
echo "$*" >"$FAKE_LOG"
until [[ $1 == scripts/job.sh ]]; do shift; done
JOB_ID=77 SGE_TASK_ID=undefined bash "$@" >&2
echo 77
END
  succeeds make submit SCHEDULER=sge WAIT=1 BACKENDS=openmp NUMTRIALS=1K THREADS=1 PARTITION=all.q TIME=10 CPUS=2 RUN=a
  [[ $(<"$FAKE_LOG") == *"-q all.q -pe smp 2 -l h_rt=600,s_rt=570 scripts/job.sh sweep RUN=a "* ]]
  same "$(row_count data/a/results.csv)" 3
}
