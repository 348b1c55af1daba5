// Users' copies of scenarios/snowball_exact.h include this path.
#pragma once

#include "../scenario/vocabulary.h"
