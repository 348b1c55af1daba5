# How everything but a sweep's cells is built: the library, the tools, the workers and the tests.
#
# scripts/lib/build.sh names each folder after all that goes into it: sources, flags, compilers and
# GPU. So what is there is up to date, and jobs that differ never share a file.
#
#                  host code     CUDA code
#   any scenario   LIBRARY_DIR   CUDA_LIBRARY_DIR
#   this scenario  HOST_DIR      CUDA_DIR
$(foreach folder,LIBRARY HOST CUDA_LIBRARY CUDA KERNELS CUDA_PROGRAM OPENMP_PROGRAM MODULES TESTS,\
  $(eval $(folder)_DIR = unused/$(folder)))

cxx = mkdir -p $(@D) && "$$HOST_COMPILER"
host = $(cxx) $(HOST_FLAGS)
nvcc = mkdir -p $(@D) && "$$CUDA_COMPILER" -ccbin "$$HOST_COMPILER" $(ARCH_FLAGS)
scenario = -I. -Iscenarios -include $(HOST_DIR)/config.h

# nvcc optimises no host code unless asked, and a worker's repeats some of its trials.
with_host_loops = -O3 -Xcompiler -ffp-contract=off,-fno-math-errno,-fno-trapping-math

# A file gets its name only when whole, so a kill leaves no half. One that another job finished first
# stays, for it may be running.
partial = $@.$(UNIQUE)
publish = { mv -n $(partial) $@ 2>/dev/null; rm -f $(partial); test -f $@; }
into_place = -o $(partial) && $(publish)
linked = $(filter %.o,$^) $(filter %.a,$^)
link_host = $(host) $(linked) $(into_place)
link_cuda = $(nvcc) $(CUDA_LINK_FLAGS) $(linked) $(into_place)

.SECONDARY:

# ---- Objects -------------------------------------------------------------------------------------

# Code with no loop over trials builds in half the time at -O1, and some runs too briefly to repay more than -Og.
hot = %/cpu/kernels %/cpu/table_kernel %/cpu/plain_loop src/analysis/worker/% src/analysis/methods/% src/analysis/importance/% bench/% %/rng_dump %/outcome_alone
brief = src/sweep src/program src/check %/timing/driver %/describe
effort = $(if $(filter $(hot),$*),,$(if $(filter $(brief),$* $(*D)),-Og,-O1))

# A CPU runs several trials at once only if every loop in the scenario's `outcome` is written out.
$(HOST_DIR)/src/timing/cpu/table_kernel.o $(HOST_DIR)/src/analysis/importance/model.o: effort = --param max-completely-peel-times=128 --param max-completely-peeled-insns=20000

$(LIBRARY_DIR)/%.o: | %.cpp
	@$(host) $(effort) -c $*.cpp $(into_place)
$(HOST_DIR)/%.o: | %.cpp
	@$(host) $(effort) $(scenario) -c $*.cpp $(into_place)
$(CUDA_LIBRARY_DIR)/%.o: | %.cu
	@$(nvcc) $(CUDA_FLAGS) -c $*.cu $(into_place)
$(CUDA_LIBRARY_DIR)/%.o: | %.cpp
	@$(nvcc) $(CUDA_FLAGS) -c $*.cpp $(into_place)
$(CUDA_DIR)/%.o: | %.cu
	@$(nvcc) $(CUDA_FLAGS) $(with_host_loops) $(scenario) -c $*.cu $(into_place)

# in FOLDER, FILES: the objects of those files of src/, but for any main.cpp.
in = $(patsubst %,$(1)/%.o,$(basename $(filter-out %/main.cpp,$(wildcard $(addprefix src/,$(2))))))
shared = $(call in,$(LIBRARY_DIR),$(1))
ENTRY := $(LIBRARY_DIR)/src/util/entry.o
main = $(LIBRARY_DIR)/src/$(1)/main.o $(ENTRY)

# Most of a small file's time goes on standard templates that its neighbours use too, so a folder is
# compiled as one bundle: sweep/a-f is its files from a to f. Left out are those that see the scenario,
# and those that need more at the link than every program has: the CPU's kernels, OpenMP or threads.
sees_scenario = scenario/description.cpp timing/traffic.cpp timing/no_value.cpp
needs_more = timing/driver.cpp timing/energy.cpp util/parallel.cpp
bundled = $(filter-out %/main.cpp %/entry.cpp %/module.cpp $(addprefix src/,$(sees_scenario) $(needs_more)),$(wildcard $(*D)/[$(*F)]*.cpp))
bundles = $(1:%=$(LIBRARY_DIR)/src/%.bundle.o)
$(LIBRARY_DIR)/%.bundle.o:
	@$(host) $(effort) $(bundled:%=-include %) -c -x c++ /dev/null $(into_place)

# large_bundles FOLDER, PIECES: several pieces take more work than one, and less time if there are cores for them.
large_bundles = $(call bundles,$(addprefix $(1)/,$(if $(filter 1 2 3,$(OMP_NUM_THREADS)),a-z,$(2))))

COMMON := $(LIBRARY_DIR)/common.a
$(COMMON): $(call bundles,scenario/a-z util/a-z timing/a-z stats/a-z) $(call shared,$(needs_more))
	@"$$("$$HOST_COMPILER" -print-prog-name=ar)" rcs $(partial) $^ && $(publish)

# A user waits for two compiles after each edit, and half of each would go on the standard headers. GCC
# reads those precompiled once this file is there. It may crash if the two -O levels differ.
PRECOMPILED := $(LIBRARY_DIR)/src/util/standard.h.gch
after_edit = -O1 -iquote $(LIBRARY_DIR)/src -iquote src -include util/standard.h $(scenario)
$(PRECOMPILED):
	@$(host) -O1 -x c++-header src/util/standard.h $(into_place)

# The first is the bundle of those that see the scenario.
$(HOST_DIR)/src/description.bundle.o:
	@$(host) $(after_edit) $(sees_scenario:%=-include src/%) -c -x c++ /dev/null $(into_place)
DESCRIPTION_OBJECTS := $(HOST_DIR)/src/description.bundle.o $(COMMON)
CPU_KERNELS := $(call in,$(HOST_DIR),timing/cpu/kernels.cpp timing/cpu/table_kernel.cpp) $(DESCRIPTION_OBJECTS)
CPU_TIMER := $(call shared,timing/cpu/timer.cpp) $(ENTRY)
GPU_TIMER := $(call in,$(CUDA_LIBRARY_DIR),timing/gpu/instruments.cu)
HARNESS := $(call in,$(CUDA_LIBRARY_DIR),timing/gpu/harness.cpp) $(GPU_TIMER) $(CPU_KERNELS)
LAUNCH_TIMER := $(call in,$(CUDA_LIBRARY_DIR),program/launches.cu) $(GPU_TIMER) $(COMMON)
wrap_launches := $(foreach name,cudaLaunchKernel __cudaLaunchKernel cudaLaunchCooperativeKernel cudaLaunchKernelExC cudaGraphLaunch,\
  -Xlinker --wrap=$(name) -Xlinker --wrap=$(name)_ptsz) \
  $(foreach name,__cudaRegisterFunction __cudaGetKernel cudaMemcpy cudaMemcpyAsync cudaDeviceReset main exit,-Xlinker --wrap=$(name))

# ---- The sweep, and small tools ------------------------------------------------------------------

PROGRAM_RUNNER := $(call large_bundles,program,a-c d-z) $(COMMON)
SWEEP := $(call large_bundles,sweep,a-f g-m n-z) $(PROGRAM_RUNNER)
$(LIBRARY_DIR)/sweep: $(SWEEP) $(call main,sweep)
	@$(link_host)
$(HOST_DIR)/openmp: $(call shared,timing/cpu/openmp.cpp) $(CPU_TIMER) $(CPU_KERNELS)
	@$(link_host)
$(HOST_DIR)/plain_loop: $(call in,$(HOST_DIR),timing/cpu/plain_loop.cpp) $(CPU_TIMER) $(CPU_KERNELS)
	@$(link_host)
$(HOST_DIR)/describe: $(call shared,tools/describe.cpp) $(ENTRY) $(DESCRIPTION_OBJECTS)
	@$(link_host)
$(HOST_DIR)/tabulate: $(call in,$(HOST_DIR),tools/tabulate.cpp) $(ENTRY) $(COMMON)
	@$(link_host)
$(HOST_DIR)/tables.h: $(HOST_DIR)/tabulate
	@$< >$(partial) && $(publish)
$(HOST_DIR)/rng_dump: $(call in,$(HOST_DIR),tools/rng_dump.cpp)
	@$(link_host)
DATA_READER := $(call shared,tools/read_data/*.cpp) $(COMMON)
$(LIBRARY_DIR)/read_data: $(call main,tools/read_data) $(DATA_READER)
	@$(link_host)
$(LIBRARY_DIR)/energy_counter: $(call shared,tools/energy_counter.cpp) $(COMMON)
	@$(host) $(linked) -pthread -ldl $(into_place)
$(LIBRARY_DIR)/list_gpus: $(call shared,tools/list_gpus.cpp)
	@$(cxx) $^ -ldl $(into_place)
$(CUDA_LIBRARY_DIR)/limits $(CUDA_LIBRARY_DIR)/selftest: $(CUDA_LIBRARY_DIR)/%: $(CUDA_LIBRARY_DIR)/src/tools/%.o $(ENTRY) $(COMMON)
	@$(link_cuda)
$(CUDA_LIBRARY_DIR)/limits: $(GPU_TIMER)

# ---- The engine: a program for each command, and a worker for each method and processor ----------

ENGINE := $(call shared,analysis/*.cpp)
WORKER := $(call shared,analysis/task.cpp analysis/worker/serve.cpp sampling/*.cpp) $(DESCRIPTION_OBJECTS)
estimate_parts := $(call shared,analysis/estimate/*.cpp analysis/importance/findings.cpp) $(ENGINE) $(COMMON)
outcomes_parts := $(call shared,analysis/outcomes/*.cpp) $(ENGINE) $(DESCRIPTION_OBJECTS)
estimate_worker := $(call in,$(HOST_DIR),analysis/methods/*.cpp timing/cpu/table_kernel.cpp) $(WORKER)
outcomes_worker := $(WORKER) $(call shared,analysis/input_layout.cpp analysis/worker/cpu_processor.cpp)
samples_worker := $(call shared,analysis/input_layout.cpp sampling/*.cpp) $(DESCRIPTION_OBJECTS)

$(LIBRARY_DIR)/estimate: $(call main,analysis/estimate) $(filter-out %/input_layout.o,$(estimate_parts))
	@$(link_host)
$(HOST_DIR)/outcomes: $(call main,analysis/outcomes) $(outcomes_parts)
	@$(link_host)

# worker_rules COMMAND: as in estimate-sobol. The quick one is for a job that is over before the others
# would be built: it is one file, lightly optimised, and what it never calls is not compiled.
quickly = $(after_edit) -fwhole-program -DMC_QUICK_BUILD -DLIBRARY_IS_LINKED -include src/util/entry.cpp
quick_estimate = -include src/analysis/methods/plain.cpp -include src/timing/cpu/table_kernel.cpp
define worker_rules
$(HOST_DIR)/worker/$(1)-%.o:
	@$$(host) $$(scenario) -DMETHOD=$$* -c src/analysis/worker/$(1)_on_cpu.cpp $$(into_place)
$(CUDA_DIR)/worker/$(1)-%.o:
	@$$(nvcc) $$(CUDA_FLAGS) $$(with_host_loops) $$(scenario) -DMETHOD=$$* -c src/analysis/worker/$(1)_on_gpu.cu $$(into_place)
$(HOST_DIR)/$(1)-%: $(HOST_DIR)/worker/$(1)-%.o $(ENTRY) $($(1)_worker)
	@$$(link_host)
$(HOST_DIR)/worker/quick-$(1)-%.o: | $(PRECOMPILED)
	@$$(host) -DMETHOD=$$* $$(quickly) $$(quick_$(1)) -c src/analysis/worker/$(1)_on_cpu.cpp $$(into_place)
$(HOST_DIR)/quick-$(1)-%: $(HOST_DIR)/worker/quick-$(1)-%.o $(filter-out %/plain.o %/table_kernel.o,$($(1)_worker))
	@$$(link_host)
$(CUDA_DIR)/$(1)-%: $(CUDA_DIR)/worker/$(1)-%.o $(ENTRY) $($(1)_worker)
	@$$(link_cuda)
endef
$(foreach command,estimate outcomes samples,$(eval $(call worker_rules,$(command))))

# Importance sampling has a search, and workers of its own. Of its parts only the model sees the scenario.
IMPORTANCE := $(filter-out %/model.o,$(call shared,analysis/importance/*.cpp)) $(call in,$(HOST_DIR),analysis/importance/model.cpp)
$(HOST_DIR)/search: $(call main,analysis/importance) $(IMPORTANCE) $(call shared,analysis/input_layout.cpp) $(DESCRIPTION_OBJECTS)
	@$(link_host)
$(HOST_DIR)/estimate-importance: $(call in,$(HOST_DIR),analysis/worker/importance_on_cpu.cpp) $(ENTRY) $(IMPORTANCE) $(WORKER)
	@$(link_host)
$(CUDA_DIR)/estimate-importance: $(call in,$(CUDA_DIR),analysis/worker/importance_on_gpu.cu) $(ENTRY) $(IMPORTANCE) $(WORKER)
	@$(link_cuda)

# ---- The checker. It builds the users' programs itself: see src/check/program.cpp ----------------

CHECKER := $(call large_bundles,check,a-m n-z) $(PROGRAM_RUNNER)
$(LIBRARY_DIR)/check: $(CHECKER) $(call main,check)
	@$(host) $(linked) -ldl $(into_place)

# What is linked into a program of each kind, as one object, and the linker's options for the calls that it takes over.
probe = $(addprefix $(LIBRARY_DIR)/src/check/linked/,$(1:=.o) probe.o accesses.o)
$(LIBRARY_DIR)/probe-openmp.o: $(call probe,openmp)
$(LIBRARY_DIR)/probe-stand-in.o: $(call probe,cuda runtime)
$(LIBRARY_DIR)/probe-gpu.o: $(filter-out %/accesses.o,$(call probe,cuda))
$(LIBRARY_DIR)/probe-%.o:
	@$(cxx) -r -nostdlib $^ $(into_place)
$(LIBRARY_DIR)/probe-%.wraps: $(LIBRARY_DIR)/probe-%.o
	@"$$("$$HOST_COMPILER" -print-prog-name=nm)" $< | sed -n 's/.* T __wrap_/-Wl,--wrap=/p' >$(partial) && $(publish)

# A scenario as a library: a shipped one by its name, or the one in force.
module = $(host) -O2 -fPIC -shared -fvisibility-inlines-hidden src/check/module.cpp
$(MODULES_DIR)/%.so:
	@$(module) -DSCENARIO=$* $(into_place)
$(HOST_DIR)/module.so:
	@$(module) $(scenario) $(into_place)

# ---- The bench -----------------------------------------------------------------------------------

BENCH := $(LIBRARY_DIR)/bench/figures.o $(COMMON)
$(LIBRARY_DIR)/bench_figures: $(LIBRARY_DIR)/bench/main.o $(ENTRY) $(BENCH)
	@$(link_host)
$(HOST_DIR)/sobol_on_cpu: $(HOST_DIR)/bench/sobol_on_cpu.o $(CPU_TIMER) $(estimate_worker)
	@$(link_host)
$(CUDA_DIR)/%_on_gpu: $(CUDA_DIR)/bench/%_on_gpu.o $(ENTRY) $(GPU_TIMER) $(outcomes_parts) $(outcomes_worker) $(estimate_worker)
	@$(link_cuda)

# The baselines get the flags that a user would give them, with the compiler free to contract.
BASELINES := $(basename $(filter-out %_on_gpu.cu,$(wildcard bench/*.cu)))
$(BASELINES:%=$(CUDA_DIR)/%.o): override CUDA_FLAGS = -std=c++17 -O3
$(BASELINES:%=$(CUDA_DIR)/%): %: %.o $(ENTRY) $(GPU_TIMER) $(call shared,sampling/*.cpp) $(CPU_KERNELS)
	@$(link_cuda)

# ---- The tests -----------------------------------------------------------------------------------

tests = $(patsubst %,$(TESTS_DIR)/%.o,$(basename $(wildcard $(1))))
$(TESTS_DIR)/%.o: | %.cpp
	@$(host) -O1 $(scenario) -c $*.cpp $(into_place)
$(TESTS_DIR)/%.o: | %.cu
	@$(nvcc) $(CUDA_FLAGS) $(scenario) -c $*.cu $(into_place)
$(TESTS_DIR)/unit_tests: $(call tests,tests/unit/*.cpp) $(SWEEP) $(CHECKER) $(BENCH) $(IMPORTANCE) $(DATA_READER) $(estimate_parts) $(outcomes_parts) $(outcomes_worker) $(estimate_worker) $(CPU_KERNELS)
	@$(host) $(linked) -ldl $(into_place)
$(TESTS_DIR)/gpu_tests: $(call tests,tests/gpu/*.cu tests/unit/main.cpp) $(CPU_KERNELS)
	@$(link_cuda)
