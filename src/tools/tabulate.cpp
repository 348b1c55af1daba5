// Prints the tables of the scenario's inputs that scenario/tabled.h draws, as a header for
// scenario/measured_data.h. They follow any measured values in the data.
#define MC_IS_TABULATING
#include "../scenario/inputs.h"
#include "../util/text.h"

namespace mc {
namespace {

using distributions::Cdf;

// By bisection. A float can tell no value beyond these links from the end of its range, nor can a
// Poisson input's be told from 0.
double linkAt(const Distribution& distribution, double score) {
  const Cdf wanted = distributions::standardNormalCdf(score);
  double low = distribution.shape == Shape::Poisson ? -20 : -200;
  double high = 200;
  for (int halving = 0; halving < 44; ++halving) {
    const double middle = (low + high) / 2;
    const Cdf found = distributions::cdfAtLink(distribution, middle);
    ((score < 0 ? found.below < wanted.below : found.above > wanted.above) ? low : high) = middle;
  }
  return low;
}

// Each goes through its piece's ends, so that the pieces join, and through its quarters.
void addCubics(const Distribution& distribution, std::vector<float>& floats) {
  for (int piece = -distributions::kMiddlePiece; piece <= distributions::kMiddlePiece; ++piece) {
    const auto at = [&](double offset) {
      return linkAt(distribution, (piece + offset) / distributions::kPiecesPerScore);
    };
    const double links[] = {at(-0.5), at(-0.25), at(0.25), at(0.5)};
    const double outerMean = (links[3] + links[0]) / 2;
    const double innerMean = (links[2] + links[1]) / 2;
    const double outerSlope = links[3] - links[0];
    const double innerSlope = (links[2] - links[1]) * 2;
    for (const double coefficient :
         {(4 * innerMean - outerMean) / 3, (4 * innerSlope - outerSlope) / 3,
          (outerMean - innerMean) * 16 / 3, (outerSlope - innerSlope) * 16 / 3})
      floats.push_back(static_cast<float>(coefficient));
  }
}

}  // namespace

int run(int /*argc*/, char** /*argv*/) {
  std::vector<float> floats;
  std::string tables;
  for (int index = 0; index < kDeclarationCount; ++index) {
    const Distribution distribution = inForce(index);
    const auto shares = [&](double limit) {
      const Cdf cdf =
          isTabled(distribution) ? distributions::workOutCdf(distribution, limit) : Cdf{0, 0};
      return format("{%.17g, %.17g}", cdf.below, cdf.above);
    };
    tables += format("{%zu, %s, %s}, ", MC_MEASURED_SIZE / sizeof(float) + floats.size(),
                     shares(distribution.min).c_str(), shares(distribution.max).c_str());
    if (isTabled(distribution)) addCubics(distribution, floats);
  }
  printLine("#define MC_TABLES " + tables + "\n#define MC_TABLED_BYTES " + literalOf(floats) +
            format("\n#define MC_TABLED_SIZE %zu", floats.size() * sizeof(float)));
  return 0;
}

}  // namespace mc
