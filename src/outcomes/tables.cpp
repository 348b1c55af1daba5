#include "tables.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "../study/statistics.h"
#include "../study/table.h"
#include "../study/text.h"

namespace mc {
namespace outcomes {
namespace {

constexpr int kDigitsOfAFloat = 9;
constexpr int kDigitsOfAnEdge = 7;

std::string cell(double number, int digits) {
  return std::isnan(number) ? "" : format("%.*g", digits, number + 0.0);  // the sum is never -0
}

std::string cell(uint64_t count) { return format("%" PRIu64, count); }

// For the marks of a scale: enough digits that its steps look even, however narrow it is.
int digitsOfScale(double first, double last, int steps) {
  const double size = std::max(std::fabs(first), std::fabs(last));
  return std::max(kDigitsOfAnEdge, digitsToShow(size, (last - first) / steps / 100));
}

int digitsOfEdges(Axis axis) {
  return digitsOfScale(axis.lowEdgeOf(kFirstBin), axis.lowEdgeOf(kSlotAbove), kHistogramBins);
}

int digitsOf(Figure figure) {
  return std::max(kDigitsOfAFloat, digitsToShow(figure.value, figure.halfWidth() / 100));
}

void setFigure(Row& row, const std::string& column, const std::string& prefixOfEnds,
               Figure figure) {
  row.set(column, cell(figure.value, digitsOf(figure)));
  row.set(prefixOfEnds + "low", cell(figure.low, digitsOf(figure)));
  row.set(prefixOfEnds + "high", cell(figure.high, digitsOf(figure)));
}

std::string histogramOf(const Findings& findings) {
  const auto edge = [&](int slot) {
    return cell(findings.axis.lowEdgeOf(slot), digitsOfEdges(findings.axis));
  };
  Table table;
  const auto add = [&](const char* kind, int slot, const std::string& low,
                       const std::string& high) {
    const SlotCount count = countIn(findings.tally.totals, slot);
    table.push_back({{"kind", kind},
                     {"low", low},
                     {"high", high},
                     {"trials", cell(count.trials)},
                     {"hits", cell(count.hits)}});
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
  for (const int percent : kPercents) {
    const double value = findings.percentiles.at(percent).value;
    const int slot = findings.axis.slotOf(static_cast<float>(value));
    if (slot >= kFirstBin && slot < kSlotAbove) points.emplace_back(value, percent / 100.0);
  }
  std::sort(points.begin(), points.end());

  const int digits = std::max(kDigitsOfAFloat, digitsOfEdges(findings.axis));
  Table table;
  double share = 0;
  for (const auto& point : points) {
    share =
        std::max(share, point.second);  // a value within rounding of an edge may be on either side
    table.push_back(
        {{"value", cell(point.first, digits)}, {"share", cell(share, kDigitsOfAFloat)}});
  }
  return csvOf(table, {{"value", ""}, {"share", ""}});
}

std::string inputsOf(const Findings& findings, const Model& model) {
  std::string text = "input,value,trials,hits,unit\n";
  for (int at = 0; at < model.bandedFields(); ++at) {
    const Field& field = model.fields[at];
    const int digits =
        digitsOfScale(field.bandMiddles.front(), field.bandMiddles.back(), kBandsPerInput);
    for (int band = 0; band < kBandsPerInput; ++band) {
      const SlotCount count = countIn(findings.tally.totals, slotOfBand(at, band));
      text += field.name + ',' + cell(field.bandMiddles[band], digits) + ',' + cell(count.trials) +
              ',' + cell(count.hits) + ',' + csvText(field.unit) + '\n';
    }
  }
  return text;
}

// Where 95% of estimates fall, if the answer is known; else the estimate's own interval.
Figure bandOf(const Checkpoint& checkpoint, Method method, const Expectation& expected) {
  if (expected.basis == Basis::None) return checkpoint.probability;
  const double answer = expected.probability;
  if (method == Method::Sobol) return giveOrTake(answer, checkpoint.probability.halfWidth());
  const Confidence wilson = wilsonInterval(answer, checkpoint.trials);
  return {answer, wilson.low, wilson.high};
}

std::string convergenceOf(const Findings& findings, const Model& model,
                          const Expectation& expected) {
  Table table;
  for (const Checkpoint& checkpoint : findings.tally.checkpoints) {
    const Figure band =
        model.hasHit ? bandOf(checkpoint, findings.sampling.method, expected) : checkpoint.mean;
    table.push_back({{"trials", cell(checkpoint.trials)},
                     {"hits", cell(checkpoint.hits)},
                     {"low", cell(band.low, digitsOf(band))},
                     {"high", cell(band.high, digitsOf(band))}});
    if (!model.hasHit) table.back().set("mean", cell(band.value, digitsOf(band)));
  }
  return csvOf(table);
}

std::string statisticsOf(const Findings& findings, const Model& model) {
  std::vector<Statistic> statistics = findings.statisticsOfValue();
  statistics.push_back({"no_value", findings.tally.noValue});
  if (model.hasHit) statistics.push_back({"probability", findings.probability()});
  Table table;
  for (const Statistic& statistic : statistics) {
    table.push_back({{"statistic", statistic.name}});
    setFigure(table.back(), "value", "", statistic.figure);
  }
  return csvOf(table);
}

std::string sensitivityOf(const Findings& findings) {
  const auto rowOf = [](const FactorIndices& indices) -> Row {
    Row row = {{"input", indices.input}};
    setFigure(row, "first", "first_", indices.first);
    setFigure(row, "total", "total_", indices.total);
    return row;
  };
  const std::vector<FactorIndices>& indices = findings.sensitivity.indices;
  Table table(indices.size());
  std::transform(indices.begin(), indices.end(), table.begin(), rowOf);
  return csvOf(table, rowOf({}));
}

std::string factsOf(const Findings& findings, const Model& model) {
  const Sensitivity& sensitivity = findings.sensitivity;
  const bool found = !sensitivity.indices.empty();
  std::string text = format("trials: %" PRIu64 "\n", findings.sampling.trials) +
                     format("method: %s\n", nameOf(findings.sampling.method)) +
                     format("has_hit: %s\n", model.hasHit ? "yes" : "no") +
                     format("sensitivity_of: %s\n", found ? nameOf(sensitivity.measure) : "none") +
                     format("sensitivity_trials: %" PRIu64 "\n", found ? sensitivity.pairs : 0);
  for (const std::string& note : findings.notes) text += "note: " + note + "\n";
  return text;
}

}  // namespace

std::vector<File> filesOf(const Findings& findings, const Model& model,
                          const Expectation& expected) {
  return {{"outcomes.txt", factsOf(findings, model)},
          {"outcomes-summary.csv", statisticsOf(findings, model)},
          {"outcomes-sensitivity.csv", sensitivityOf(findings)},
          {"outcomes-histogram.csv", histogramOf(findings)},
          {"outcomes-cumulative.csv", cumulativeOf(findings)},
          {"outcomes-inputs.csv", inputsOf(findings, model)},
          {"outcomes-convergence.csv", convergenceOf(findings, model, expected)}};
}

}  // namespace outcomes
}  // namespace mc
