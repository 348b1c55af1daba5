# The commands that a user types, and below them the compile rules that those commands come back for.

ifneq ($(origin LIBRARY_DIR),command line)
# ---- Commands: each is a script of its name ------------------------------------------------------

-include local.mk

COMMANDS := sweep estimate outcomes bench exact montecarlo submit status job-settings \
  plots report compare import doctor setup test lint compat dieharder dist help

VARIABLES := $(sort $(shell sed -n 's/^\([A-Z][A-Z0-9_]*\) *|.*/\1/p' scripts/common/variables.txt))
TYPED := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(if $(value $(name)),$(name))))

# Values reach the scripts in the environment and unexpanded: neither make nor a shell runs them.
define hand_over
override $(1) := $$(value $(1))
export $(1)
endef
$(foreach name,$(sort $(VARIABLES) $(TYPED)) TYPED,$(eval $(call hand_over,$(name))))
export GOALS := $(MAKECMDGOALS)
MAKEOVERRIDES :=

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: $(COMMANDS) clean check-variables

$(COMMANDS): check-variables
	@bash $(wildcard $@.sh scripts/*/$@.sh)

clean: check-variables
	rm -rf build montecarlo

check-variables:
	@[ -z "$$TYPED" ] || bash scripts/common/check-variables.sh

else
# ---- Compile rules -------------------------------------------------------------------------------
#
# scripts/measure/build.sh names each folder after all that goes into it: sources, flags, compilers
# and GPU. So what is there is up to date, and jobs that differ never share a file.
#
#                  host code     CUDA code
#   any scenario   LIBRARY_DIR   CUDA_LIBRARY_DIR
#   this scenario  HOST_DIR      CUDA_DIR

host = "$$CXX" $(HOST_FLAGS)
nvcc = "$$NVCC" -ccbin "$$CXX" $(ARCH_FLAGS)
scenario = -I. -Iscenarios -include $(HOST_DIR)/config.h

# A file gets its name only when whole, so a kill leaves no half. One that another job finished first
# stays, for it may be running.
partial = $@.$(UNIQUE)
publish = { mv -n $(partial) $@ 2>/dev/null; rm -f $(partial); test -f $@; }
into_place = -o $(partial) && $(publish)
linked = $(filter %.o,$^) $(filter %.a,$^)
link_host = $(host) $(linked) $(into_place)
link_cuda = $(nvcc) $(CUDA_LINK_FLAGS) $(linked) $(into_place)

objects = $(patsubst %,$(1)/%.o,$(basename $(wildcard $(2))))
STUDY := $(LIBRARY_DIR)/study.a
SCENARIO_LIBRARY := $(call objects,$(HOST_DIR),src/trial/*.cpp src/cpu/kernels.cpp) $(STUDY)
HARNESS := $(SCENARIO_LIBRARY) $(CUDA_LIBRARY_DIR)/src/gpu/harness.o

.SECONDARY:

# The matrix. A binary is named for its cell: montecarlo-128-1024, or with knobs
# kernels-128-1024@UNROLL+2@LAYOUT+rows. `defines` turns that back into -D options.
sizes = $(subst -, ,$(firstword $(subst @, ,$*)))
knobs = $(subst +,=,$(wordlist 2,99,$(subst @, ,$*)))
defines = -D$(1)=$(word 1,$(sizes)) -DNUMTRIALS=$(word 2,$(sizes)) $(addprefix -D,$(knobs))
compile_cell = mkdir -p $(@D) && \
  $(nvcc) $(CUDA_FLAGS) $(scenario) -DLIBRARY_IS_LINKED $(call defines,BLOCKSIZE)

$(CUDA_DIR)/cell-%.o:
	@$(compile_cell) -c montecarlo.cu $(into_place)
$(CUDA_DIR)/montecarlo-%: $(HARNESS) $(CUDA_DIR)/cell-%.o
	@$(link_cuda)

# KERNELS: the user's file in place of montecarlo.cu.
$(KERNELS_DIR)/cell-%.o:
	@$(compile_cell) $(KERNELS_FLAGS) -c "$$KERNELS_SOURCE" $(into_place)
$(KERNELS_DIR)/kernels-%: $(HARNESS) $(KERNELS_DIR)/cell-%.o
	@$(link_cuda)

# PROGRAM: as the course builds it. The linker routes its launches through src/program/launches.cu.
LAUNCHES := cudaLaunchKernel cudaLaunchKernel_ptsz __cudaLaunchKernel __cudaLaunchKernel_ptsz
$(CUDA_PROGRAM_DIR)/cell-%.o:
	@mkdir -p $(@D) && $(nvcc) $(call defines,BLOCKSIZE) $(CUDA_PROGRAM_FLAGS) \
	  -c "$$CUDA_PROGRAM_SOURCE" $(into_place)
$(CUDA_PROGRAM_DIR)/program-%: $(CUDA_PROGRAM_DIR)/cell-%.o $(CUDA_LIBRARY_DIR)/src/program/launches.o $(STUDY)
	@$(nvcc) $(CUDA_LINK_FLAGS) $(addprefix -Xlinker --wrap=,$(LAUNCHES)) $(linked) $(CUDA_PROGRAM_FLAGS) $(into_place)
$(OPENMP_PROGRAM_DIR)/program-%:
	@mkdir -p $(@D) && "$$CXX" -fopenmp $(call defines,NUMT) $(OPENMP_PROGRAM_FLAGS) \
	  "$$OPENMP_PROGRAM_SOURCE" -lm $(into_place)

# Objects. Code with no loop over trials builds in half the time at -O1.
effort = $(if $(filter src/study/% src/sweep/% src/trial/% %/describe,$*),-O1)
$(LIBRARY_DIR)/%.o: | %.cpp
	@mkdir -p $(@D) && $(host) $(effort) -c $*.cpp $(into_place)
$(HOST_DIR)/%.o: | %.cpp
	@mkdir -p $(@D) && $(host) $(effort) $(scenario) -c $*.cpp $(into_place)
$(CUDA_LIBRARY_DIR)/%.o: | %.cu
	@mkdir -p $(@D) && $(nvcc) $(CUDA_FLAGS) -c $*.cu $(into_place)
$(CUDA_DIR)/%.o: | %.cu
	@mkdir -p $(@D) && $(nvcc) $(CUDA_FLAGS) $(scenario) -c $*.cu $(into_place)
$(STUDY): $(call objects,$(LIBRARY_DIR),src/study/*.cpp src/cpu/parallel.cpp)
	@"$$("$$CXX" -print-prog-name=ar)" rcs $(partial) $^ && $(publish)

# The CPU's programs, and the tools.
TIMING := $(LIBRARY_DIR)/src/cpu/timing.o
$(HOST_DIR)/openmp: $(SCENARIO_LIBRARY) $(TIMING) $(LIBRARY_DIR)/src/cpu/openmp.o
	@$(link_host)
$(HOST_DIR)/plain_loop: $(SCENARIO_LIBRARY) $(TIMING) $(HOST_DIR)/src/cpu/plain_loop.o
	@$(link_host)
$(HOST_DIR)/describe: $(LIBRARY_DIR)/src/tools/describe.o $(filter-out %/kernels.o,$(SCENARIO_LIBRARY))
	@$(link_host)
$(HOST_DIR)/stream_dump: $(HOST_DIR)/src/tools/stream_dump.o
	@$(link_host)
$(CUDA_LIBRARY_DIR)/limits $(CUDA_LIBRARY_DIR)/selftest: $(CUDA_LIBRARY_DIR)/%: \
    $(CUDA_LIBRARY_DIR)/src/tools/%.o $(STUDY)
	@$(link_cuda)

# A job's folder in src/ holds up to three programs: on_cpu.cpp, on_gpu.cu, and main.cpp, which needs
# no scenario. Of its other files, only trials*.cpp see the scenario.
JOBS := sweep estimate outcomes bench
parts = $(call objects,$(LIBRARY_DIR),$(filter-out %/main.cpp %/on_cpu.cpp src/$(1)/trials%,$(wildcard src/$(1)/*.cpp)))
with_sobol = $(call parts,$(1)) $(if $(filter-out sweep,$(1)),$(call parts,sobol))
all_parts = $(call with_sobol,$(1)) $(call objects,$(HOST_DIR),src/$(1)/trials*.cpp)
define job_rules
$(LIBRARY_DIR)/$(1): $(LIBRARY_DIR)/src/$(1)/main.o $(call with_sobol,$(1)) $(STUDY)
	@$$(link_host)
$(HOST_DIR)/$(1): $(HOST_DIR)/src/$(1)/on_cpu.o $(call all_parts,$(1)) $(TIMING) $(SCENARIO_LIBRARY)
	@$$(link_host)
$(CUDA_DIR)/$(1): $(CUDA_DIR)/src/$(1)/on_gpu.o $(call all_parts,$(1)) $(SCENARIO_LIBRARY)
	@$$(link_cuda)
endef
$(foreach job,$(JOBS),$(eval $(call job_rules,$(job))))

# The baselines get the flags that a user would give them, with the compiler free to contract.
$(CUDA_DIR)/bench/%.o: | bench/%.cu
	@mkdir -p $(@D) && $(nvcc) -std=c++17 -O3 $(scenario) -c bench/$*.cu $(into_place)
$(patsubst %.cu,$(CUDA_DIR)/%,$(wildcard bench/*.cu)): %: %.o $(call parts,sobol) $(SCENARIO_LIBRARY)
	@$(link_cuda)

TESTED := $(sort $(foreach job,$(JOBS),$(call all_parts,$(job)))) $(SCENARIO_LIBRARY)
$(TESTS_DIR)/%.o: | %.cpp
	@mkdir -p $(@D) && $(host) -O1 $(scenario) -c $*.cpp $(into_place)
$(TESTS_DIR)/%.o: | %.cu
	@mkdir -p $(@D) && $(nvcc) $(CUDA_FLAGS) $(scenario) -c $*.cu $(into_place)
$(TESTS_DIR)/unit_tests: $(call objects,$(TESTS_DIR),tests/unit/*.cpp) $(TESTED)
	@$(link_host)
$(TESTS_DIR)/gpu_tests: $(call objects,$(TESTS_DIR),tests/gpu/*.cu tests/unit/main.cpp) $(TESTED)
	@$(link_cuda)

endif
