// A trial and nothing else. Never linked: what this object leaves undefined is what the scenario
// calls of the platform's, and scripts/lib/scenario.sh reads that list.
#include "../scenario/trial.h"

mc::Outcome outcomeAlone(const mc::Values& values) { return mc::outcomeOf(values); }
