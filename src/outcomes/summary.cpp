#include "summary.h"

#include <algorithm>
#include <cmath>

#include "../study/text.h"

namespace mc {
namespace outcomes {
namespace {

constexpr size_t kMostInputsListed = 12;

// As many digits as the interval bears out, and two more.
std::string lineOf(const std::string& name, Figure figure, const char* unit = "") {
  const int digits = std::max(4, digitsToShow(figure.value, figure.halfWidth() / 10));
  const auto shown = [&](double number) {
    return std::isnan(number) ? "unknown" : format("%.*g%s", digits, number + 0.0, unit);
  };
  const std::string interval = shown(figure.low) + " to " + shown(figure.high);
  return format("  %-12s %14s   %s\n", name.c_str(), shown(figure.value).c_str(),
                std::isnan(figure.value) ? "" : interval.c_str());
}

std::string percentLineOf(const std::string& name, Figure share) {
  return lineOf(name, {100 * share.value, 100 * share.low, 100 * share.high}, "%");
}

std::string statisticsOf(const Findings& findings, const Model& model) {
  std::string text = format("Outcomes of %" PRIu64 " trials (%s), with 95%% intervals:\n",
                            findings.sampling.trials, nameOf(findings.sampling.method));
  for (const Statistic& statistic : findings.statisticsOfValue()) {
    text += lineOf(statistic.name, statistic.figure);
  }
  text += percentLineOf("no value", findings.tally.noValue);
  return model.hasHit ? text + percentLineOf("probability", findings.probability()) : text;
}

std::string listOf(const std::vector<std::string>& lines) {
  const size_t listed = std::min(lines.size(), kMostInputsListed);
  std::string text;
  for (size_t at = 0; at < listed; ++at) text += lines[at];
  return lines.size() > listed ? text + format("  and %zu more\n", lines.size() - listed) : text;
}

std::string indicesOf(Sensitivity sensitivity) {
  std::vector<FactorIndices>& ranked = sensitivity.indices;
  if (ranked.empty()) return "";
  std::stable_sort(
      ranked.begin(), ranked.end(),
      [](const FactorIndices& a, const FactorIndices& b) { return a.total.value > b.total.value; });
  const auto roundedUp = [](Figure index) { return std::ceil(index.halfWidth() * 1e4) / 1e4; };
  std::vector<std::string> lines;
  lines.reserve(ranked.size());
  for (const FactorIndices& indices : ranked) {
    lines.push_back(format("  %-12s %7.4f +- %.4f  %7.4f +- %.4f\n", indices.input.c_str(),
                           indices.first.value, roundedUp(indices.first), indices.total.value,
                           roundedUp(indices.total)));
  }
  return format("Each input's share of the %s's variance, from %" PRIu64 " pairs of trials:\n",
                nameOf(sensitivity.measure), sensitivity.pairs) +
         format("  %-12s  %-18s %s\n", "", "first-order", "total") + listOf(lines);
}

std::string bandsOf(const Findings& findings, const Model& model) {
  std::vector<std::string> lines;
  for (int field = 0; field < model.bandedFields(); ++field) {
    std::vector<double> percents;
    for (int band = 0; band < kBandsPerInput; ++band) {
      const SlotCount count = countIn(findings.tally.totals, slotOfBand(field, band));
      if (count.trials == 0) continue;
      percents.push_back(100 * static_cast<double>(count.hits) / static_cast<double>(count.trials));
    }
    const auto ends = std::minmax_element(percents.begin(), percents.end());
    lines.push_back(format("  %-12s %7.3g%% to %.3g%%\n", model.fields[field].name.c_str(),
                           *ends.first, *ends.second));
  }
  return lines.empty() ? "" : "Hit probability across each input's range:\n" + listOf(lines);
}

}  // namespace

std::string summaryOf(const Findings& findings, const Model& model) {
  std::string text =
      statisticsOf(findings, model) + indicesOf(findings.sensitivity) + bandsOf(findings, model);
  for (const std::string& note : findings.notes) text += "Note: " + note + "\n";
  return text;
}

}  // namespace outcomes
}  // namespace mc
