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
  queue UP
}

# queue UP|DOWN: while it is down, jobs are accepted and wait.
queue() { scontrol update PartitionName=batch "State=$1"; }

job_of() { tail -n 1 "data/$1/jobs.txt" | cut -d ' ' -f 2; }
has_left() { [[ -z $(squeue -h -j "$1") ]]; }
has_rows() { (($(row_count "data/$1/results.csv") >= $2)); }
has_started() { (($(grep -c Building "logs/a-$1.log") == $2)); }
was_restarted() { scontrol show job "$1" | grep -q "Restarts=$2"; }

# A sweep of three cells, whose third waits for as long as the file $GATE is there.
# A cell that is measured again gets another rate.
SLOW_SWEEP=(PROGRAM=slow.c THREADS=1 "NUMTRIALS=1,2,3" TIMEOUT=600)
write_slow_program() {
  export GATE=$PWD/gate
  touch "$GATE"
  cat >slow.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifndef SPEED
#define SPEED getpid()
#endif
#ifndef STEP
#define STEP 1
#endif
int main(void) {
  while (NUMTRIALS == 3 && access(getenv("GATE"), F_OK) == 0) usleep(100000);
  printf("%d threads : %d trials ; megatrials/sec = %d\n", NUMT, NUMTRIALS, SPEED * STEP);
}
END
}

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
  same "$(distinct data/a/results.csv threads,numtrials,seed)" "1,1024,9 1,2048,9"
  grep -q 'Exact value: 0.469711067' logs/a-*.log
  grep -qx 'module load gcc/7.5 other' logs/a-*.log
  succeeds make status
  says "Cells done: 2 of 2"
  refuses "ended before the sweep was complete" make submit WAIT=1 RUN=a RANGES=sv=20
}

@test "a sweep with AXES is checked before it is sent, needs no GPU, and gets its words intact" {
  needs_slurm
  local sweep=(make submit PROGRAM=tests/axes/multiply.cpp AXES="NUMT=1,2 SIZE=1K,2K" RUN=a)
  refuses "no axis named SIZ" "${sweep[@]}" WHERE="SIZ > 1"
  succeeds "${sweep[@]}" DRY_RUN=1
  says --gres=none
  succeeds "${sweep[@]}" WHERE="NUMT < 2 || SIZE > 1K" EXPECT="threads, Peak" SPEEDUP=NUMT WAIT=1
  same "$(fields data/a/results.csv NUMT,SIZE,status)" "1,1024,ok 1,2048,ok 2,2048,ok"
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
  write_slow_program
  succeeds make submit "${SLOW_SWEEP[@]}" REQUEUES=1 RUN=a
  job=$(job_of a)
  eventually has_rows a 2
  cp data/a/results.csv before
  has_started "$job" 1
  scancel --batch --signal=USR1 "$job"
  eventually was_restarted "$job" 1
  eventually has_started "$job" 2
  scancel --batch --signal=USR1 "$job"
  eventually grep -q "used its 1 requeues" "logs/a-$job.log"
  rm "$GATE"
  eventually has_left "$job"
  has_started "$job" 2
  same "$(row_count data/a/results.csv)" 3
  cmp -n "$(wc -c <before)" before data/a/results.csv
}

@test "a cancelled job keeps its rows, and WAIT reports that they are not all there" {
  needs_slurm
  write_slow_program
  make submit WAIT=1 "${SLOW_SWEEP[@]}" RUN=a &>log 3>&- &
  eventually has_rows a 2
  SQUEUE_PARTITION=gpu SQUEUE_STATES=PENDING succeeds make status RUN=a
  says "Job $(job_of a): RUNNING"
  says "Cells done: 2 of 3"
  scancel "$(job_of a)"
  if wait $!; then false; fi
  grep -q "ended before the sweep was complete" log
  same "$(distinct data/a/results.csv origin)" measured
  rm "$GATE"
  succeeds make submit WAIT=1 RUN=a
  same "$(row_count data/a/results.csv)" 3
}

@test "a job runs what was submitted, whatever local.mk says then or later" {
  needs_slurm
  write_slow_program
  queue DOWN
  echo "RANGES = sv=20" >local.mk
  succeeds make submit RANGES= PROGRAM=slow.c KNOBS=STEP=1,2 FLAGS=-DSPEED=7 NUMTRIALS=1 THREADS=1 RUN=a
  printf '%s\n' "SCENARIO = golf" "SEED = 3" "MODULES = none-such" >>local.mk
  queue UP
  eventually has_left "$(job_of a)"
  same "$(fields data/a/results.csv scenario,kernel,megatrials_per_second,STEP)" "snowball,slow,7,1 snowball,slow,14,2"
  grep -qx "table: default" data/a/machine.txt
  grep -qx "seed: 475" data/a/machine.txt
}

@test "a job stops if its scenario, its program or a header was edited while it waited" {
  needs_slurm
  write_slow_program
  cp scenarios/golf.h mine.h
  mkdir code && mv slow.c code && touch code/local.h
  for file in mine.h code/slow.c code/local.h; do
    queue DOWN
    succeeds make submit SCENARIO=mine.h PROGRAM=code/slow.c RUN=a
    echo "// edited" >>"$file"
    queue UP
    eventually has_left "$(job_of a)"
    grep -q "$file: FAILED" "logs/a-$(job_of a).log"
    grep -q "changed since the job was submitted" "logs/a-$(job_of a).log"
  done
  [[ ! -e data/a/results.csv ]]
}

@test "with no compiler, a run that is cancelled while it waits remembers its settings" {
  needs_slurm
  without g++ nvcc
  queue DOWN
  succeeds make submit RUN=q SCENARIO=golf NUMTRIALS=4K
  succeeds make status RUN=q
  says PENDING
  scancel "$(job_of q)"
  refuses "refused the job" make submit RUN=q SCENARIO=pins PARTITION=nowhere
  succeeds make submit RUN=q DRY_RUN=1
  says "SCENARIO=golf"
  says "NUMTRIALS=4096 "
}

@test "a job on another cluster is followed there" {
  stand_in sbatch <<<'echo "4242;far"'
  stand_in scontrol <<<'echo "ClusterName = near"'
  stand_in squeue <<<'[[ " $* " != *" --clusters=far "* ]] || printf "%s\n" "CLUSTER: far" "4242 RUNNING"'
  succeeds make submit RUN=a
  echo "slurm 4242" >>data/a/jobs.txt
  succeeds make status RUN=a
  same "$(grep ^Job <<<"$output")" "Job 4242: RUNNING"
}

@test "a module that fails to load stops the job, even if module returns 0" {
  # shellcheck disable=SC2317 # the job calls it
  module() { echo "ModuleCmd_Load.c(213):ERROR:105: Unable to locate a modulefile for '$2'" >&2; }
  export -f module
  JOB_ID=1 SGE_TASK_ID=undefined refuses "cannot load the modules 'gcc/0'" bash scripts/job.sh MODULES=gcc/0 NUMTRIALS=1K
}

@test "status counts a cell for each setting of the knobs, and the marked rows, with no compiler" {
  without g++ nvcc
  mkdir -p data/a
  printf '%s\n' "format: 2" "origin: measured" "knobs: STEP" >data/a/machine.txt
  printf '%s\n' backend,kernel,blocksize,threads,numtrials,STEP cuda,{ours,other},8,,1024, cuda,mine,8,,1024,{1,2,4} >data/a/plan.csv
  printf '%s\n' backend,kernel,blocksize,threads,numtrials,megatrials_per_second,disturbed,check,STEP \
    cuda,ours,8,,1024,5,no,count, cuda,mine,8,,1024,5,neighbour,count,1 cuda,mine,8,,1024,5,no,failed,2 >data/a/results.csv
  succeeds make status RUN=a
  says "Cells done: 2 of 4"
  says "disturbed: 1"
  says "wrong probability: 1"
}

@test "shards are cut into arrays whose task numbers stay under the limit" {
  arrays() { printf '%s\n' "${@:2}" | awk -v "last_task=$1" -f scripts/lib/arrays.awk | paste -sd '|' -; }
  same "$(arrays 1000 {1..1001})" "0 1-1000|1000 1"
  same "$(arrays 4 2 3 4 5 7 8 16 17)" "0 2-4|4 1,3-4|12 4|16 1"
}

@test "an estimate with more shards than an array may hold still runs" {
  needs_slurm
  succeeds make estimate SUBMIT=1 WAIT=1 BACKENDS=openmp TRIALS=4M SHARDS=4 CPUS=1 RUN=a
  same "$(wc -l <data/a/jobs.txt)" 3
  same "$(fields data/a/estimate.csv hits)" 943326
}

@test "an estimate runs as an array, and a lost shard is named and sent again alone" {
  needs_slurm
  queue DOWN
  succeeds make estimate SUBMIT=1 BACKENDS=openmp TRIALS=4M SHARDS=3 CPUS=1 RUN=a
  scancel "$(sed -n '1s/.* //p' data/a/jobs.txt)_2"
  queue UP
  eventually has_left "$(job_of a)"
  grep -q "missing or unfinished: 2\." "logs/a-$(job_of a).log"
  [[ ! -e data/a/estimate.csv ]]
  succeeds make estimate SUBMIT=1 DRY_RUN=1 RUN=a
  says "--array=2 "
  succeeds make estimate SUBMIT=1 WAIT=1 BACKENDS=openmp RUN=a
  same "$(fields data/a/estimate.csv hits)" 943326
}

@test "Sobol points and a tolerance give the same count through the queue" {
  needs_slurm
  succeeds make estimate SUBMIT=1 WAIT=1 BACKENDS=openmp CPUS=1 METHOD=sobol TRIALS=5e6 SHARDS=2 RUN=a
  same "$(fields data/a/estimate.csv trials,hits)" 4194304,943556
  succeeds make estimate SUBMIT=1 WAIT=1 BACKENDS=openmp CPUS=1 TOLERANCE=5e-5 RUN=a
  succeeds make estimate METHOD=sobol TOLERANCE=5e-5 RUN=here
  same "$(fields data/a/estimate.csv "$ANSWER")" "$(fields data/here/estimate.csv "$ANSWER")"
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
  succeeds make submit SCHEDULER=sge DRY_RUN=1 GRES=gpu
  says "-l gpu=1 "
  refuses "no standard name for a GPU's model" make submit SCHEDULER=sge DRY_RUN=1 GRES=gpu:v100:2
  succeeds make submit SCHEDULER=sge DRY_RUN=1 GRES=gpu:2
  says "-l gpu=2 "
}

@test "a second sweep is not sent into a run whose job still waits, and an outer array's variables stay behind" {
  needs_slurm
  queue DOWN
  SLURM_ARRAY_JOB_ID=77 SLURM_ARRAY_TASK_ID=3 succeeds make submit BACKENDS=openmp NUMTRIALS=1K THREADS=1 RUN=a
  refuses "is still in the queue" make submit NUMTRIALS=2K RUN=a
  queue UP
  eventually has_left "$(job_of a)"
  [[ -e data/a/.complete-$(job_of a) ]]
}

@test "arrays keep to max_array_tasks, and a job of a minute does not requeue" {
  without gnuplot
  stand_in scontrol <<<'printf "%s\n" "MaxArraySize = 40001" "SchedulerParameters = bf_continue,max_array_tasks=1000"'
  succeeds make estimate SUBMIT=1 DRY_RUN=1 SHARDS=2500 TIME=1
  same "$(grep -o -e '--array=[0-9-]*' <<<"$output" | xargs)" "--array=1-1000 --array=1-1000 --array=1-500"
  says REQUEUES=0
}

@test "waiting on Grid Engine ends when the array is in error" {
  without gnuplot
  stand_in qsub <<<'if [[ $* == *-hold_jid* ]]; then echo 8; else echo 7.1-2:1; fi'
  stand_in qstat <<<'printf "%s\n" "7 0 name me Ehqw" "8 0 name me hqw"'
  refuses "job 7 cannot start" timeout 20 make estimate SUBMIT=1 WAIT=1 SCHEDULER=sge SHARDS=2
}

@test "a job asks for a core for each worker" {
  local program=(PROGRAM=tests/axes/multiply.cpp DRY_RUN=1)
  succeeds make submit DRY_RUN=1 THREADS=1,16
  says --cpus-per-task=16
  succeeds make submit "${program[@]}" AXES="NUMT=1,12 SIZE=1K"
  says --cpus-per-task=12
  succeeds make submit "${program[@]}" AXES="P=2,6 SIZE=1K" LAUNCHER="mpiexec -np {P}"
  says --cpus-per-task=6
  succeeds make submit "${program[@]}" AXES="W=1,2 SIZE=1K" SPEEDUP=W SCHEDULER=sge
  says "-pe smp 2"
  succeeds make submit "${program[@]}" AXES="NUMT=1,4 SIZE=1K"
  never_says --cpus-per-task
  refuses "16 workers on CPUS=4 cores" make estimate SUBMIT=1 DRY_RUN=1 THREADS=16 CPUS=4
}
