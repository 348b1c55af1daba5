// All that comes before the count: two independent searches, their mixture, and what it shows.
#pragma once

#include "../../scenario/description.h"
#include "findings.h"
#include "points.h"

namespace mc {
namespace importance {

// ---- Finds hits, however rare, with no starting point and no gradient ---------------------------

// Each route is sequential Monte Carlo (Del Moral, Doucet and Jasra, 2006): it starts where hits
// are common, and carries a population of points by small steps to the true distribution. The
// routes are blind in different ways, so all are taken:
//
//   by widening   makes every input wider until it meets hits, then narrows them again
//   by leaning    moves like inputs all one way until it meets hits, then moves them back
//   by the value  follows the value up, down or to zero: subset simulation (Au and Beck, 2001)

// What the inputs' deviations are multiplied by. 1 is here, as widening can make an event rarer.
constexpr float kWidenings[] = {1, 1.5F, 2.25F, 3.5F, 5};

// Roughly a sample of the inputs' own distribution, given a hit. It is empty if none was found.
struct Sample {
  Points hits;
  double probability;  // of a hit, give or take a factor of two
};

// The dimensions of an array, or of inputs that have one distribution.
using Group = std::vector<int>;
std::vector<Group> groupsOf(const std::vector<ScenarioInput>& inputs);

Sample explore(const std::vector<Group>& groups, Context& context);

// Metropolis-Hastings steps that propose fresh draws from the mixture. They jump between regions,
// and so put the regions' shares right. A hit that the mixture neglects stays where it is.
void moveBetweenRegions(Points& hits, const Mixture& mixture, Context& context);

// ---- Fits the mixture that trials are drawn from to a sample of hits ----------------------------

// It is fitted to one half of the hits. The other half, which this gives, judges it.
Points heldOutOf(const Points& hits);

struct Fit {
  Component component;
  double gain;  // in the logarithm of a hit's density, over the inputs' own distribution
};

Fit fitSteps(const std::vector<Point>& hits, const std::vector<size_t>& members,
             const Context& context);

// For each cluster of hits, a product of steps if that fits it far better. Otherwise a normal that
// is nowhere narrower than the inputs' own, which keeps the weights' variance finite; and a tight
// one too, if the cluster is much narrower than that.
Mixture fitMixture(const Sample& sample, const Context& context);

// With a tenth of its trials given to the inputs themselves, widened or not: a defensive mixture
// (Hesterberg, 1995). That bounds the weights, and goes on looking for what the search missed.
Mixture withWidePart(Mixture fitted);

// ---- The separate ways in which a scenario can hit, and the most likely point of each -----------

struct Region {
  Point point;  // its hit that is nearest the origin: the design point of reliability analysis
  double share;
};

// From equally weighted hits, in whole blocks. The largest share comes first.
std::vector<Region> findRegions(const Points& hits, Context& context);

float lengthOf(const Point& point);

struct Search {
  Findings findings;
  std::vector<Region> regions;
  double hitsBehindShares;  // the effective size of the sample that gave the regions' shares
};

// Fails if it finds no hit.
Search search(const std::vector<ScenarioInput>& inputs, Context& context);

}  // namespace importance
}  // namespace mc
