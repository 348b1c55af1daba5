# Compiles programs into $(HOST_DIR) and $(CUDA_DIR). scripts/measure/build.sh names those folders after
# the flags, the compilers, the GPU and the text of every source that a measurement rests on. So jobs
# that differ in any of them never share a file, and only the other headers need a rule here.

# A file gets its name only when whole: a kill leaves no half, and two jobs may build it at once.
into_place = -o $@.$(UNIQUE) && mv -f $@.$(UNIQUE) $@

host = "$$CXX" $(HOST_FLAGS) -I. -Iscenarios -include $(HOST_DIR)/config.h
cuda = "$$NVCC" -ccbin "$$CXX" $(ARCH_FLAGS) -I. -Iscenarios -include $(HOST_DIR)/config.h
link_cuda = "$$NVCC" -ccbin "$$CXX" $(ARCH_FLAGS) $(CUDA_LINK_FLAGS) $^ $(into_place)
link_host = "$$CXX" $(HOST_FLAGS) $^ $(into_place)

LIBRARY := $(patsubst %.cpp,$(HOST_DIR)/%.o,$(wildcard src/study/*.cpp) src/cpu/kernels.cpp src/cpu/parallel.cpp)
UNIT_TESTS := $(patsubst %.cpp,$(HOST_DIR)/%.o,$(wildcard tests/unit/*.cpp))

.SECONDARY:

$(UNIT_TESTS): $(wildcard tests/unit/*.h)
$(HOST_DIR)/bench/plain_loop.o $(CUDA_DIR)/bench/tables.o $(CUDA_DIR)/bench/curand.o: \
    $(wildcard bench/*h)
$(HOST_DIR)/src/outcomes/on_cpu.o $(HOST_DIR)/src/outcomes/tables.o \
    $(CUDA_DIR)/src/outcomes/on_gpu.o: $(wildcard src/outcomes/*.h)

$(HOST_DIR)/%.o: %.cpp
	@mkdir -p $(@D) && $(host) -c $*.cpp $(into_place)

.PHONY: library
library: $(LIBRARY)

$(HOST_DIR)/describe: $(addprefix $(HOST_DIR)/src/,tools/describe.o cpu/parallel.o $(addprefix study/,checks.o row.o text.o))
	@$(link_host)
$(HOST_DIR)/openmp: $(HOST_DIR)/src/cpu/openmp.o $(LIBRARY)
	@$(link_host)
$(HOST_DIR)/stream_dump: $(HOST_DIR)/%: $(HOST_DIR)/src/tools/%.o $(LIBRARY)
	@$(link_host)
$(HOST_DIR)/outcomes: $(addprefix $(HOST_DIR)/src/outcomes/,on_cpu.o tables.o) $(LIBRARY)
	@$(link_host)
$(HOST_DIR)/unit_tests: $(UNIT_TESTS) $(LIBRARY)
	@$(link_host)

# The baselines get the flags a user would give them, with the compiler free to contract.
$(HOST_DIR)/bench/%.o: bench/%.cpp
	@mkdir -p $(@D) && $(host) -ffp-contract=fast -c bench/$*.cpp $(into_place)
$(HOST_DIR)/plain_loop: $(HOST_DIR)/bench/plain_loop.o $(LIBRARY)
	@$(link_host)

ifdef CUDA_DIR
$(CUDA_DIR)/%.o: %.cu
	@mkdir -p $(@D) && $(cuda) $(CUDA_FLAGS) -c $*.cu $(into_place)

# One binary for each cell, named montecarlo-BLOCKSIZE-NUMTRIALS.
$(CUDA_DIR)/cells/%.o:
	@mkdir -p $(@D) && $(cuda) $(CUDA_FLAGS) -DLIBRARY_IS_LINKED \
	  -DBLOCKSIZE=$(word 1,$(subst -, ,$*)) -DNUMTRIALS=$(word 2,$(subst -, ,$*)) \
	  -c montecarlo.cu $(into_place)
$(CUDA_DIR)/montecarlo-%: $(LIBRARY) $(CUDA_DIR)/src/gpu/harness.o $(CUDA_DIR)/cells/%.o
	@$(link_cuda)

$(CUDA_DIR)/limits $(CUDA_DIR)/selftest: $(CUDA_DIR)/%: $(CUDA_DIR)/src/tools/%.o $(LIBRARY)
	@$(link_cuda)
$(CUDA_DIR)/outcomes: $(CUDA_DIR)/src/outcomes/on_gpu.o $(HOST_DIR)/src/outcomes/tables.o $(LIBRARY)
	@$(link_cuda)
$(CUDA_DIR)/gpu_tests: $(CUDA_DIR)/tests/gpu/same_bits_test.o $(HOST_DIR)/tests/unit/main.o $(LIBRARY)
	@$(link_cuda)

$(CUDA_DIR)/bench/%.o: bench/%.cu
	@mkdir -p $(@D) && $(cuda) -std=c++17 -O3 -c bench/$*.cu $(into_place)
$(CUDA_DIR)/tables $(CUDA_DIR)/curand: $(CUDA_DIR)/%: $(CUDA_DIR)/bench/%.o $(LIBRARY)
	@$(link_cuda)
endif
