// A program to sweep, whose time is known.
#include <cstdio>

#ifndef N
#define N 1
#endif

int main() { std::printf("time = %g ms\n", 1.0 / N); }
