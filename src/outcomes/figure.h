// A figure with its 95% interval, and the way to one that suits any statistic.
#pragma once

#include <functional>
#include <limits>
#include <vector>

namespace mc {
namespace outcomes {

// For a figure or an end that the trials cannot give. It is written as an empty cell.
constexpr double kNotKnown = std::numeric_limits<double>::quiet_NaN();

struct Figure {
  double value;
  double low;
  double high;

  double halfWidth() const { return (high - low) / 2; }
};

constexpr Figure kNoFigure = {kNotKnown, kNotKnown, kNotKnown};

inline Figure giveOrTake(double value, double halfWidth) {
  return {value, value - halfWidth, value + halfWidth};
}

// How many significant digits it takes to tell numbers of this size apart by `step`; at most 15.
int digitsToShow(double size, double step);

using Sums = std::vector<double>;

// The statistic of all the independent parts' sums together. Its interval is Student's, from how
// far it moves as each part is left out in turn: the jackknife of Quenouille and Tukey.
Figure jackknife(const std::vector<Sums>& parts,
                 const std::function<double(const Sums&)>& statistic);

}  // namespace outcomes
}  // namespace mc
