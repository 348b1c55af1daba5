# `make help-all` lists the commands and their variables. A command is a script, and when a script needs
# a binary, it comes back here for it.

# ---- Commands ------------------------------------------------------------------------------------

COMMANDS := check sweep estimate outcomes bench exact montecarlo submit status job-settings \
  plots report compare import doctor setup test lint compat dieharder dist help help-all

.DEFAULT_GOAL := help
.PHONY: $(COMMANDS) clean check-variables

$(COMMANDS): check-variables
	@bash $(wildcard $@.sh scripts/cmd/$@.sh)

clean: check-variables
	rm -rf build montecarlo

check-variables:
	@$(if $(TYPED),bash scripts/cmd/check-variables.sh)

-include local.mk
include scripts/variables.mk
include scripts/library.mk

# ---- The matrix: a binary for each cell ----------------------------------------------------------

# Our kernels. A binary is named for its cell, so montecarlo-128-1024 has
# -DBLOCKSIZE=128 -DNUMTRIALS=1024. The code that times and checks them is compiled once, and linked
# into every cell.
compile_cell = $(nvcc) $(CUDA_FLAGS) $(scenario) -DLIBRARY_IS_LINKED
sizes = $(subst -, ,$*)
$(CUDA_DIR)/cell-%.o:
	@$(compile_cell) -DBLOCKSIZE=$(word 1,$(sizes)) -DNUMTRIALS=$(word 2,$(sizes)) -c montecarlo.cu $(into_place)
$(CUDA_DIR)/montecarlo-%: $(CUDA_DIR)/cell-%.o $(HARNESS)
	@$(nvcc) $(CUDA_LINK_FLAGS) --no-device-link $(linked) $(into_place)

# The user's code. A cell's -D options may be too many for a name, so they are in a file.
defines = $$(cat $(SCRATCH)/defines-$*)

# KERNELS: the user's file in place of montecarlo.cu.
compile_kernels = $(compile_cell) $(defines) $(1) $(KERNELS_FLAGS)
$(KERNELS_DIR)/cell-%.o:
	@$(call compile_kernels,$(KERNELS_SOURCES)) -c $(into_place)
$(KERNELS_DIR)/kernels-%: $(KERNELS_DIR)/cell-%.o $(HARNESS)
	@$(link_cuda)

# PROGRAM: as the course builds it. The linker sends a CUDA program's launches to our timer.
compile_cuda_program = $(nvcc) $(defines) $(1) $(CUDA_PROGRAM_FLAGS)
$(CUDA_PROGRAM_DIR)/program-%: $(LAUNCH_TIMER)
	@$(call compile_cuda_program,$(CUDA_PROGRAM_SOURCES) $(linked)) $(wrap_launches) -Xlinker -s $(into_place)

compile_openmp_program = $(cxx) $(defines) $(1:%=$(LANGUAGE_FLAGS) %) -x none $(OPENMP_PROGRAM_FLAGS)
$(OPENMP_PROGRAM_DIR)/program-%:
	@$(call compile_openmp_program,$(OPENMP_PROGRAM_SOURCES)) -lm $(into_place)

# Before those are built, a few cells are preprocessed, to learn what they depend on.
probe = mkdir -p $(@D) && { $(foreach file,$(2),$(call $(1),$(file)) -E &&) true || printf '\nfailed\n'; } | \
  $(LIBRARY_DIR)/sweep summarise >$@
$(KERNELS_DIR)/probe-%:
	@$(call probe,compile_kernels,$(KERNELS_SOURCES))
$(CUDA_PROGRAM_DIR)/probe-%:
	@$(call probe,compile_cuda_program,$(CUDA_PROGRAM_SOURCES))
$(OPENMP_PROGRAM_DIR)/probe-%:
	@$(call probe,compile_openmp_program,$(OPENMP_PROGRAM_SOURCES))
