// Stands in for the CUDA samples' header of this name, and for helper_functions.h, helper_image.h,
// helper_timer.h and exception.h. The course's programs call nothing from those, but lean on the
// standard headers that they bring in.
#pragma once

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>
