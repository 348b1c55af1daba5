#include <algorithm>
#include <cmath>
#include <utility>

#include "../../util/text.h"
#include "findings.h"

namespace mc {
namespace outcomes {
namespace {

constexpr int kDigitsOfAFloat = 9;
constexpr int kDigitsOfAnEdge = 7;

std::string field(double number, int digits) {
  return std::isnan(number) ? "" : format("%.*g", digits, number + 0.0);  // the sum is never -0
}

std::string field(uint64_t count) { return format("%" PRIu64, count); }

// For the marks of a scale: enough digits that its steps look even, however narrow it is.
int digitsOfScale(double first, double last, int steps) {
  const double size = std::max(std::fabs(first), std::fabs(last));
  return std::max(kDigitsOfAnEdge, digitsToShow(size, (last - first) / steps / 100));
}

int digitsOfEdges(HistogramAxis axis) {
  return digitsOfScale(axis.lowEdgeOf(kFirstBin), axis.lowEdgeOf(kSlotAbove), kHistogramBins);
}

int digitsOf(Estimate estimate) {
  return std::max(kDigitsOfAFloat, digitsToShow(estimate.value, estimate.halfWidth() / 100));
}

void setEstimate(Row& row, const std::string& column, const std::string& prefixOfEnds,
                 Estimate estimate) {
  row.set(column, field(estimate.value, digitsOf(estimate)));
  row.set(prefixOfEnds + "low", field(estimate.low, digitsOf(estimate)));
  row.set(prefixOfEnds + "high", field(estimate.high, digitsOf(estimate)));
}

std::string histogramOf(const Findings& findings) {
  const auto edge = [&](int slot) {
    return field(findings.axis.lowEdgeOf(slot), digitsOfEdges(findings.axis));
  };
  Table table;
  const auto add = [&](const char* kind, int slot, const std::string& low,
                       const std::string& high) {
    const SlotCount count = countIn(findings.tally.totals, slot);
    table.push_back({{"kind", kind},
                     {"low", low},
                     {"high", high},
                     {"trials", field(count.trials)},
                     {"hits", field(count.hits)}});
  };
  add("below", kSlotBelow, "", edge(kFirstBin));
  for (int slot = kFirstBin; slot < kSlotAbove; ++slot)
    add("bin", slot, edge(slot), edge(slot + 1));
  add("above", kSlotAbove, edge(kSlotAbove), "");
  add("none", kSlotNoValue, "", "");
  return csvOf(table);
}

// At each edge of the histogram, and at each percentile among them.
std::string cumulativeOf(const Findings& findings) {
  const double values = static_cast<double>(findings.percentiles.valueCount);
  std::vector<std::pair<double, double>> points;
  uint64_t below = 0;
  for (int slot = kFirstBin; slot <= kSlotAbove && values > 0; ++slot) {
    below += countIn(findings.tally.totals, slot - 1).trials;
    points.emplace_back(findings.axis.lowEdgeOf(slot), static_cast<double>(below) / values);
  }
  for (const auto& entry : findings.percentiles.byPercent) {
    const double value = entry.second.value;
    const int slot = findings.axis.slotOf(static_cast<float>(value));
    if (slot >= kFirstBin && slot < kSlotAbove) points.emplace_back(value, entry.first / 100);
  }
  std::sort(points.begin(), points.end());

  const int digits = std::max(kDigitsOfAFloat, digitsOfEdges(findings.axis));
  Table table;
  double share = 0;
  for (const auto& point : points) {
    // A value within rounding of an edge may be on either side.
    share = std::max(share, point.second);
    table.push_back(
        {{"value", field(point.first, digits)}, {"share", field(share, kDigitsOfAFloat)}});
  }
  return csvOf(table, {{"value", ""}, {"share", ""}});
}

std::string inputsOf(const Findings& findings, const InputLayout& layout) {
  const Strings columns = {"input", "value", "trials", "hits", "unit", "low", "high"};
  Table table;
  for (int at = 0; at < layout.bandedDimensions(); ++at) {
    const Dimension& dimension = layout.dimensions[at];
    const int digits =
        digitsOfScale(dimension.bandMiddles.front(), dimension.bandMiddles.back(), kBandsPerInput);
    for (int band = 0; band < kBandsPerInput; ++band) {
      const SlotCount count = countIn(findings.tally.totals, slotOfBand(at, band));
      const bool isDiscrete = !dimension.bandEnds.empty();
      const BandEnds ends = isDiscrete ? dimension.bandEnds[band] : BandEnds{kNotKnown, kNotKnown};
      const double value = isDiscrete && ends.isMixed() ? kNotKnown : dimension.bandMiddles[band];
      table.emplace_back(columns, Strings{dimension.name, field(value, digits), field(count.trials),
                                          field(count.hits), dimension.unit,
                                          field(ends.low, digits), field(ends.high, digits)});
    }
  }
  return csvOf(table, Row().restrictedTo(columns), {"unit"});
}

// Where 95% of estimates fall, if the answer is known; else the estimate's own interval.
Estimate bandOf(const HitCount& count, const Expectation& expected) {
  if (expected.basis == Basis::None) return count.estimate();
  return count.isBinomial() ? wilsonInterval(expected.probability, count.trials())
                            : giveOrTake(expected.probability, count.halfWidth());
}

std::string convergenceOf(const Findings& findings, const InputLayout& layout,
                          const Expectation& expected) {
  Table table;
  for (const Checkpoint& checkpoint : findings.tally.checkpoints) {
    const Estimate band = layout.hasHit ? bandOf(checkpoint.count, expected) : checkpoint.mean;
    table.push_back({{"trials", field(checkpoint.count.trials())},
                     {"hits", field(checkpoint.count.hits())},
                     {"low", field(band.low, digitsOf(band))},
                     {"high", field(band.high, digitsOf(band))}});
    if (!layout.hasHit) table.back().set("mean", field(band.value, digitsOf(band)));
  }
  return csvOf(table);
}

std::string statisticsOf(const Findings& findings, const InputLayout& layout) {
  std::vector<Statistic> statistics = findings.statisticsOfValue();
  statistics.push_back({"no_value", findings.tally.noValue});
  if (layout.hasHit) statistics.push_back({"probability", findings.probability()});
  Table table;
  for (const Statistic& statistic : statistics) {
    table.push_back({{"statistic", statistic.name}});
    setEstimate(table.back(), "value", "", statistic.estimate);
  }
  return csvOf(table);
}

std::string sensitivityOf(const Findings& findings) {
  const auto rowOf = [](const FactorIndices& indices) -> Row {
    Row row = {{"input", indices.input}};
    setEstimate(row, "first", "first_", indices.first);
    setEstimate(row, "total", "total_", indices.total);
    return row;
  };
  return csvOf(mapped(findings.sensitivity.indices, rowOf), rowOf({}));
}

std::string factsOf(const Findings& findings, const InputLayout& layout) {
  const Sensitivity& sensitivity = findings.sensitivity;
  const bool found = !sensitivity.indices.empty();
  std::string text = format("trials: %" PRIu64 "\n", findings.sampling.trials) +
                     format("method: %s\n", findings.sampling.method.name) +
                     format("has_hit: %s\n", layout.hasHit ? "yes" : "no") +
                     format("sensitivity_of: %s\n", found ? nameOf(sensitivity.quantity) : "none") +
                     format("sensitivity_trials: %" PRIu64 "\n", found ? sensitivity.pairs : 0);
  Strings leading;
  for (const int position : leadingInputs(findings, layout))
    leading.push_back(layout.columns.at(position));
  text += "leading_inputs: " + join(leading, " ") + "\n";
  for (const auto& topic : findings.notes) {
    for (const std::string& note : topic.second)
      text += format("note_on: %s\nnote: %s\n", nameOf(topic.first), note.c_str());
  }
  return text;
}

}  // namespace

std::vector<Field> filesOf(const Findings& findings, const InputLayout& layout,
                           const Expectation& expected) {
  return {{"outcomes.txt", factsOf(findings, layout)},
          {"outcomes-summary.csv", statisticsOf(findings, layout)},
          {"outcomes-sensitivity.csv", sensitivityOf(findings)},
          {"outcomes-histogram.csv", histogramOf(findings)},
          {"outcomes-cumulative.csv", cumulativeOf(findings)},
          {"outcomes-inputs.csv", inputsOf(findings, layout)},
          {"outcomes-convergence.csv", convergenceOf(findings, layout, expected)}};
}

}  // namespace outcomes
}  // namespace mc
