#!/usr/bin/env bash
# For a job from plain sbatch: the modules to load, and how often the job may requeue.
source scripts/common/start.sh
source scripts/batch/scheduler.sh

apply_site
check_requeues
say "${MODULES:-}"
say "$REQUEUES"
