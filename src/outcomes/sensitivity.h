// Sobol' indices: the share of the variance that each input causes alone (first-order), and with
// all its interactions (total).
//
// With A, B and the mixed trial M as in PairPass, and f measured from its mean:
//
//   first = mean of f(B) (f(M) - f(A)) / variance    Saltelli and others, 2010
//   total = mean of (f(M) - f(A))^2 / 2 variance     Jansen, 1999
#pragma once

#include <string>
#include <vector>

#include "figure.h"
#include "model.h"
#include "runner.h"

namespace mc {
namespace outcomes {

enum class Measure { Value, Hit };

const char* nameOf(Measure measure);

struct FactorIndices {
  std::string input;
  Figure first;
  Figure total;
};

// How many pairs the indices get: about as much work as one pass over the trials.
uint64_t pairsFor(Sampling sampling, const Model& model);

// Empty if what is measured does not vary among the pairs, or is not finite in one of them.
std::vector<FactorIndices> findIndices(Runner& runner, const Model& model, uint64_t pairs,
                                       Measure measure, double mean);

}  // namespace outcomes
}  // namespace mc
