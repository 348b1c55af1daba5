#!/usr/bin/env bash
# For job.sh: the modules to load, and how often the job may requeue.
source scripts/lib/common.sh
source scripts/lib/scheduler.sh

apply_site
check_requeues
say "${MODULES:-}"
say "$REQUEUES"
