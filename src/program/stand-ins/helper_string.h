// The course's programs include this header of the CUDA samples, and call nothing from it.
#include "helper_functions.h"
