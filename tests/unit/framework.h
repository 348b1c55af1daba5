// doctest, less its SCENARIO macro: params.h has that name.
#pragma once

#include <doctest/doctest.h>

#undef SCENARIO
