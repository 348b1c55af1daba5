# Hands the user's variables to the commands' scripts. They travel in the environment and unexpanded,
# so that neither make nor a shell runs what is in them.

VARIABLES := $(sort $(shell sed -n 's/^\([A-Z][A-Z0-9_]*\) *|.*/\1/p' scripts/lib/variables.txt))
TYPED := $(strip $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(if $(value $(name)),$(name)))))

define hand_over
override $(1) := $$(value $(1))
export $(1)
endef
$(foreach name,$(sort $(VARIABLES) $(TYPED)) TYPED,$(eval $(call hand_over,$(name))))
export GOALS := $(MAKECMDGOALS)
MAKEOVERRIDES :=

# Commands run one after another, even under -j. Binaries are built side by side.
$(if $(filter $(COMMANDS) clean,$(GOALS)),.NOTPARALLEL:)
