# Every command a user types. The work is in scripts/; this file only hands over the variables.

-include local.mk

VARIABLES := BLOCKSIZES NUMTRIALS THREADS BACKENDS PROJECT1 SEED DEVICE RUN SCENARIO RANGES \
  BLOCKSIZE TRIALS SHARDS SHARD SUBMIT CUDA_PATH NVCC CXX ARCH BUILD_DIR \
  RUNS FILE FIELDS DECIMAL OPENMP AUTHOR NOTES \
  SITE SCHEDULER ACCOUNT PARTITION CONSTRAINT GRES TIME CPUS MODULES MAIL REQUEUES WAIT DRY_RUN TESTS

# Values reach the scripts in the environment and unexpanded: neither make nor a shell runs them.
define hand_over
override $(1) := $$(value $(1))
export $(1)
endef
$(foreach name,$(VARIABLES),$(eval $(call hand_over,$(name))))
MAKEOVERRIDES :=

SCRIPTS := montecarlo exact plots report compare import outcomes estimate doctor submit status \
  job-settings setup dist bench test lint compat dieharder

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help sweep clean $(SCRIPTS)

sweep:
	@bash sweep.sh

$(SCRIPTS):
	@bash scripts/*/$@.sh

setup: export GOALS := $(MAKECMDGOALS)

clean:
	rm -rf build montecarlo

help:
	@cat scripts/help.txt
