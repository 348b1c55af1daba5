// The program of the run beside it. One cell fails.
#include <stdio.h>

int main(void) {
  printf("time = %g ms, error = %g\n", SIZE / (0.2 + 0.8 * NUMT) / 1000, -0.00125 * NUMT);
  return NUMT == 2 && SIZE == 4096;
}
