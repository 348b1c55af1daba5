#!/usr/bin/env bash
# For a job from plain sbatch: the modules to load, and how often the job may requeue.
source scripts/lib/start.sh
source scripts/lib/scheduler.sh

apply_site
check_requeues
say "${MODULES:-}"
say "$REQUEUES"
