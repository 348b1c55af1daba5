#include "axis.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace mc {
namespace outcomes {
namespace {

// One side of the data from the inside outwards: p95, p99 and the greatest, or their mirror image.
struct Tail {
  double inner;
  double outer;
  double extreme;
};

// `body` is the distance between the two sides' inner marks.
double endOf(Tail tail, double body) {
  if (tail.extreme - tail.inner <= 2 * body) return tail.extreme;
  return std::min(tail.inner + body, tail.outer + (tail.outer - tail.inner));
}

struct Span {
  double low;
  double high;
};

Span spanToShow(const Percentiles& found) {
  // An infinite value lies beyond any axis, so the farthest finite mark stands in for it.
  std::vector<double> finite;
  for (const double mark : found.marks()) {
    if (std::isfinite(mark)) finite.push_back(mark);
  }
  if (finite.empty()) return {0, 0};
  const auto bounded = [&](double mark) {
    return std::min(std::max(mark, finite.front()), finite.back());
  };
  const auto at = [&](int percent) { return bounded(found.at(percent).value); };

  Tail upper = {at(95), at(99), bounded(found.greatest)};
  Tail lower = {-at(5), -at(1), -bounded(found.least)};
  if (upper.inner == -lower.inner) return {finite.front(), finite.back()};  // mostly one value
  const double body = upper.inner + lower.inner;
  return {-endOf(lower, body), endOf(upper, body)};
}

// The step between the values that can occur: 1 for a count, else that of floats.
double grainOf(const Percentiles& found, Span span) {
  const std::vector<double> marks = found.marks();
  const bool whole =
      std::all_of(marks.begin(), marks.end(), [](double mark) { return mark == std::floor(mark); });
  return std::max(whole ? 1.0 : 0.0, floatSpacingAt(std::max(-span.low, span.high)));
}

}  // namespace

Axis chooseAxis(const Percentiles& percentiles) {
  const Span span = spanToShow(percentiles);
  const double length = span.high - span.low;
  // The ends fall in the middles of the outer bins. One value alone gets an axis of its own size.
  const double shown = length > 0 ? length : std::max(1.0, std::fabs(span.low));
  double width = std::max(shown / (kHistogramBins - 1), 2.0 * FLT_MIN);
  double origin = span.low;
  double intoBin = 0.5;

  // Bins that held two possible values and three in turn would draw a comb. So they hold the same
  // number, and their edges lie between values.
  const double grain = grainOf(percentiles, span);
  if (length > 0 && width > grain && width < 100 * grain) {
    width = std::ceil(width / grain) * grain;
    origin = std::ceil(span.low / grain) * grain;
    intoBin = grain / 2 / width;
  }
  const double spareBins = std::max(0.0, kHistogramBins - 1 - length / width);
  return {static_cast<float>(origin),
          static_cast<float>(kFirstBin + std::floor(spareBins / 2) + intoBin),
          static_cast<float>(1 / width)};
}

}  // namespace outcomes
}  // namespace mc
