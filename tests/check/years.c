// A right Project #1 program for each year, in the course's own formulas and not the scenarios'.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define RADIANS(degrees) ((degrees) * M_PI / 180)

static unsigned short state[3];
static double draw(double low, double high) { return low + (high - low) * erand48(state); }

#if defined(SNOWBALL)
enum { TX, TXV, TY, SV, THETA, INPUTS };
static const double ranges[][2] = {{-10, 10}, {10, 30}, {45, 55}, {10, 30}, {10, 90}};
static int isHit(const double* in) {
  const double halflen = 20, angle = RADIANS(in[THETA]), t = in[TY] / (in[SV] * sin(angle));
  return fabs(in[SV] * cos(angle) * t - in[TX] - in[TXV] * t) < halflen;
}
#elif defined(CASTLE) || defined(CASTLE2021)
enum { G, H, D, V, THETA, INPUTS };
#ifdef CASTLE
static const double ranges[][2] = {{10, 20}, {20, 30}, {10, 20}, {20, 30}, {70, 80}};
#else
static const double ranges[][2] = {{20, 30}, {10, 20}, {10, 20}, {10, 30}, {30, 70}};
#endif
static int isHit(const double* in) {
  const double vx = in[V] * cos(RADIANS(in[THETA])), vy = in[V] * sin(RADIANS(in[THETA]));
  const double toCliff = in[G] / vx;
  if (vx * vy / 4.9 <= in[G] || vy * toCliff - 4.9 * toCliff * toCliff <= in[H]) return 0;
  return fabs(vx * (vy + sqrt(vy * vy - 19.6 * in[H])) / 9.8 - in[G] - in[D]) <= 5;
}
#elif defined(LASER) || defined(LASER2019)
enum { XC, YC, R, INPUTS };
static const double ranges[][2] = {{-1, 1}, {0, 2}, {0.5, 2}};
static int isHit(const double* in) {
#ifdef LASER
  const double beamAngle = 30, slope = tan(RADIANS(beamAngle));
#else
  const double slope = 1;
#endif
  const double a = 1 + slope * slope, b = -2 * (in[XC] + in[YC] * slope);
  const double square = b * b - 4 * a * (in[XC] * in[XC] + in[YC] * in[YC] - in[R] * in[R]);
  const double t = (-b - sqrt(square)) / (2 * a);
  const double nx = (t - in[XC]) / in[R], ny = (t * slope - in[YC]) / in[R];
  return square >= 0 && t >= 0 && slope - 2 * ny * (nx + slope * ny) < 0;
}
#elif defined(GOLF)
enum { BEFOREY, AFTERY, DISTX, INPUTS };
static const double ranges[][2] = {{80 - 5, 80 + 5}, {20 - 1, 20 + 1}, {70 - 5, 70 + 5}};
static int isHit(const double* in) {
  const double speed = sqrt(2 * 32.2 * (in[BEFOREY] - in[AFTERY])), radius = 3;
  return fabs(speed * sqrt(2 * in[AFTERY] / 32.2) - in[DISTX]) <= radius;
}
#elif defined(PINS)
enum { AX, AY, AR, BX, BY, BR, CX, CY, CR, INPUTS };
#define AROUND(middle, reach) {middle - reach, middle + reach}
static const double ranges[][2] = {AROUND(2.9, .2), AROUND(4.1, .2), AROUND(2.2, .2),
                                   AROUND(4.1, .1), AROUND(4.9, .1), AROUND(2.2, .2),
                                   AROUND(5., .1),  AROUND(4., .05), AROUND(2.2, .2)};
static int isHit(const double* in) {
  return hypot(in[AX] - 3, in[AY] - 4) + 2 <= in[AR] && hypot(in[BX] - 4, in[BY] - 5) + 2 <= in[BR] &&
         hypot(in[CX] - 5, in[CY] - 4) + 2 <= in[CR];
}
#endif

static double trials[NUMTRIALS][INPUTS];

int main(void) {
  int hits = 0;
  for (int n = 0; n < NUMTRIALS; ++n) {
    for (int i = 0; i < INPUTS; ++i) trials[n][i] = draw(ranges[i][0], ranges[i][1]);
  }
  omp_set_num_threads(NUMT);
  const double start = omp_get_wtime();
#pragma omp parallel for reduction(+ : hits)
  for (int n = 0; n < NUMTRIALS; ++n) hits += isHit(trials[n]);
  const double rate = NUMTRIALS / (omp_get_wtime() - start) / 1e6;
  printf("%d threads : %d trials ; probability = %.2f%% ; megatrials/sec = %.2f\n", NUMT, NUMTRIALS,
         100.0 * hits / NUMTRIALS, rate);
  return 0;
}
