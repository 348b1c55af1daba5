// Programs include this header for what cuda_runtime.h has.
#include "cuda_runtime.h"
