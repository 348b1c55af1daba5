# How `make check` builds its own tools. It builds the users' programs itself: see src/check/program.cpp.

MODULES_DIR = unused/MODULES

CHECKER := $(filter-out %/module.o,$(call shared,check/*.cpp)) $(PROGRAM_RUNNER)
$(LIBRARY_DIR)/check: $(call main,check) $(CHECKER)
	@$(host) $(linked) -ldl $(into_place)
$(TESTS_DIR)/unit_tests: $(CHECKER)
$(TESTS_DIR)/unit_tests: linked += -ldl

# A scenario as a library: a shipped one by its name, or the one in force.
module = $(host) -O2 -fPIC -shared -fvisibility-inlines-hidden src/check/module.cpp
$(MODULES_DIR)/%.so:
	@$(module) -DSCENARIO=$* $(into_place)
$(HOST_DIR)/module.so:
	@$(module) $(scenario) $(into_place)
