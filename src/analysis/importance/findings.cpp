#include "findings.h"

#include <algorithm>
#include <numeric>

#include "../../util/files.h"

namespace mc {
namespace importance {
namespace {

constexpr char kMixtureFile[] = "shards/importance-mixture.csv";
constexpr char kSearchFile[] = "shards/importance-search.csv";

// Each is EDGE:SHARE.
std::string textOf(const std::vector<Step>& steps) {
  return join(mapped(steps, [](Step step) { return format("%.9g:%.9g", step.edge, step.share); }),
              " ");
}

std::vector<Step> parseSteps(const std::string& text) {
  return mapped(split(text, " "), [](const std::string& step) {
    const Strings parts = split(step, ":");
    return Step{static_cast<float>(parseReal("an edge", parts.at(0))),
                static_cast<float>(parseReal("a share", parts.at(1)))};
  });
}

// A component or a step is chosen by a multiple of 2^-24, and its height must go by that.
float roundedShare(double share, double total) {
  return static_cast<float>(std::rint(share / total * 16777216) / 16777216);
}

// An axis with fewer steps than the most is filled up with steps that are never drawn or met.
void tabulateSteps(const std::vector<Step>& steps, std::vector<float>& floats) {
  double total = 0;
  for (const Step step : steps) total += step.share;
  double before = 0;
  for (size_t at = 0; at < steps.size(); ++at) {
    const float end = at + 1 < steps.size() ? steps[at + 1].edge : kOutermostEdge;
    const Shares low = normalShares(steps[at].edge);
    const Shares high = normalShares(end);
    const float drawn = roundedShare(before + steps[at].share, total) - roundedShare(before, total);
    append(floats, {roundedShare(before, total), at == 0 ? -INFINITY : steps[at].edge,
                    at + 1 < steps.size() ? std::nextafter(end, -INFINITY) : INFINITY, low.below,
                    high.above, shareBetween(low, high), log(drawn / shareBetween(low, high))});
    before += steps[at].share;
  }
  for (size_t at = steps.size(); at < kMostSteps; ++at) append(floats, {2, 1, 0, 0, 0, 0, 0});
}

Findings parseFindings(const RunFolder& run) {
  const Table search = run.table(kSearchFile);
  if (search.size() != 1) fail("%s is not whole", kSearchFile);
  const Row& row = search[0];
  Findings findings = {
      {}, row.count("trials"),      row.number("seconds"), row.number("disagreement"),
      {}, row.number("unresolved"), row["coarsest_input"]};
  for (const std::string& word : split(row["held_out"], " ")) {
    findings.heldOut.push_back(parseWhole("held_out", word, 0, UINT32_MAX));
  }
  const Table entries = run.table(kMixtureFile);
  const uint64_t dimensions = row.count("dimensions");
  if (entries.empty() || entries.size() != row.count("components") * dimensions ||
      findings.heldOut.size() != kWeightClasses) {
    fail("%s does not fit %s", kMixtureFile, kSearchFile);
  }
  for (size_t at = 0; at < entries.size(); ++at) {
    if (at % dimensions == 0) findings.mixture.push_back({entries[at].number("share"), {}, {}, {}});
    findings.mixture.back().means.push_back(static_cast<float>(entries[at].number("mean")));
    findings.mixture.back().deviations.push_back(
        static_cast<float>(entries[at].number("deviation")));
    if (!entries[at]["steps"].empty())
      findings.mixture.back().steps.push_back(parseSteps(entries[at]["steps"]));
  }
  return findings;
}

// Inputs end at 12 deviations, and weights at 1e-36. What that cuts off is less than this.
constexpr double kBeyondReach = 1e-30;

// A search keeps some thousands of hits, so a smaller share of them is chance.
constexpr double kLeastShareSeen = 1e-3;

constexpr size_t kRegionsShown = 8;
constexpr size_t kInputsShown = 6;

// The search's hits come from the true distribution, so they show a tail of weights that trials
// from the mixture may never reach.
double shareHeavierThanCounted(const std::vector<uint64_t>& heldOut, const Totals& total) {
  const std::vector<uint64_t> hits = total.countersOf(kHit);
  const std::vector<uint64_t> doubtful = total.countersOf(kDoubtful);
  size_t end = kWeightClasses;
  while (end > 0 && hits[end - 1] + doubtful[end - 1] == 0) --end;
  return std::accumulate(heldOut.begin() + static_cast<ptrdiff_t>(end), heldOut.end(), 0.0) /
         std::accumulate(heldOut.begin(), heldOut.end(), 0.0);
}

// The normal score that leaves that probability beyond it.
double reliabilityIndexOf(double probability) {
  if (probability <= 0 || probability >= 1) return kNotKnown;
  double low = -40;
  double high = 40;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (low + high) / 2;
    (std::erfc(middle / M_SQRT2) / 2 > probability ? low : high) = middle;
  }
  return low;
}

// With many inputs, those that are farthest out.
std::string describeRegion(Table inputs) {
  std::string text = format(
      "Region %s: %.3g%% of the probability. Most likely point, %.2f deviations out:\n",
      inputs[0]["region"].c_str(), 100 * inputs[0].number("share"), inputs[0].number("distance"));
  const size_t all = inputs.size();
  if (all > kInputsShown) {
    sortBy(inputs, [](const Row& row) { return -std::fabs(row.number("score")); });
    inputs.resize(kInputsShown);
  }
  for (const Row& input : inputs) {
    const double value = input.number("value") + 0.0;       // the sum is never -0
    const int digits = value == std::floor(value) ? 7 : 5;  // a whole number is shown in full
    text += format("  %s = %.*g%s%s (%+.2f)\n", input["input"].c_str(), digits, value,
                   input["unit"].empty() ? "" : " ", input["unit"].c_str(), input.number("score"));
  }
  return text + (all > kInputsShown
                     ? format("  and %zu more, none farther out\n", all - kInputsShown)
                     : "");
}

std::string describeRegions(const RunFolder& run) {
  const Table rows = run.table(kRegionsFile);
  const size_t regions = rows.empty() ? 0 : rows.back().count("region");
  std::string text;
  for (size_t region = 1; region <= std::min(regions, kRegionsShown); ++region) {
    const Table own = rowsWhere(rows, {{"region", std::to_string(region)}});
    if (!own.empty()) text += describeRegion(own);
  }
  double listed = 0;
  for (const Row& row : rowsWhere(rows, rows.empty() ? Row() : rows[0].restrictedTo({"input"})))
    listed += row.number("share");
  return text + format("Regions: %zu in %s", regions, run.pathOf(kRegionsFile).c_str()) +
         (listed < 0.99
              ? format(". They hold %.2g%% of the probability; the others are too many to list.\n",
                       100 * listed)
              : "\n");
}

}  // namespace

std::vector<float> tabulate(const Mixture& mixture) {
  double total = 0;
  for (const Component& component : mixture) total += component.share;

  const auto rounded = [total](double share) { return roundedShare(share, total); };
  const size_t placeOfSteps = mixture.size() * MixtureTable::floatsPerComponent(
                                                   static_cast<int>(mixture.at(0).means.size()));
  std::vector<float> steps;
  std::vector<float> floats;
  double before = 0;
  for (const Component& component : mixture) {
    double logHeight = log(rounded(before + component.share) - rounded(before));
    for (const float deviation : component.deviations) logHeight -= log(deviation);
    floats.insert(floats.end(),
                  {rounded(before), static_cast<float>(logHeight),
                   static_cast<float>(component.steps.empty() ? 0 : placeOfSteps + steps.size())});
    for (const std::vector<Step>& axis : component.steps) tabulateSteps(axis, steps);
    for (size_t at = 0; at < component.means.size(); ++at) {
      const float deviation = component.deviations[at];
      floats.insert(floats.end(), {component.means[at], deviation, 1 / deviation});
    }
    before += component.share;
  }
  append(floats, steps);
  floats.push_back(static_cast<float>(mixture.size()));
  return floats;
}

bool hasFindings(const RunFolder& run) {
  try {
    parseFindings(run);
    return exists(run.pathOf(kRegionsFile));
  } catch (const std::exception&) {
    return false;
  }
}

void writeFindings(const Findings& findings, const RunFolder& run) {
  const Mixture& mixture = findings.mixture;
  const size_t dimensions = mixture.at(0).means.size();
  Table entries;
  for (size_t at = 0; at < mixture.size() * dimensions; ++at) {
    const Component& component = mixture[at / dimensions];
    entries.push_back(
        {{"component", std::to_string(at / dimensions + 1)},
         {"share", format("%.17g", component.share)},  // these digits keep every bit
         {"mean", format("%.9g", component.means[at % dimensions])},
         {"deviation", format("%.9g", component.deviations[at % dimensions])},
         {"steps", component.steps.empty() ? "" : textOf(component.steps[at % dimensions])}});
  }
  run.write(kMixtureFile, csvOf(entries));
  run.write(kSearchFile, csvOf({{{"trials", std::to_string(findings.trials)},
                                 {"seconds", format("%.6f", findings.seconds)},
                                 {"components", std::to_string(mixture.size())},
                                 {"dimensions", std::to_string(dimensions)},
                                 {"disagreement", format("%.6g", findings.disagreement)},
                                 {"unresolved", format("%.6g", findings.unresolved)},
                                 {"coarsest_input", findings.coarsestInput},
                                 {"held_out", wordsOf(findings.heldOut)}}}));
}

Findings readFindings(const RunFolder& run) {
  try {
    return parseFindings(run);
  } catch (const std::exception& failure) {
    fail(
        "no total, for the search has not been made or was damaged (%s). `make estimate RUN=%s` "
        "makes it.",
        failure.what(), run.name().c_str());
  }
}

Task weighingTask(const Mixture& mixture, Range trials) {
  const std::vector<float> floats = tabulate(mixture);
  Task task = countingTask(kWeightClasses, trials);
  task.reducerName = "weights";
  task.reducerBytes.assign(reinterpret_cast<const char*>(floats.data()),
                           floats.size() * sizeof(float));
  return task;
}

std::vector<float> tableFloatsOf(const Task& task) {
  std::vector<float> floats(task.reducerBytes.size() / sizeof(float));
  task.reducerBytes.copy(reinterpret_cast<char*>(floats.data()), floats.size() * sizeof(float));
  return floats;
}

Strings doubtsAbout(const Totals& total, const Findings& findings) {
  const HitCount count = HitCount::weighted(total.countersOf(kHit), total.reached);
  const double width = std::min(count.halfWidth() / count.proportion(), 0.1);
  const double unseen = shareHeavierThanCounted(findings.heldOut, total);
  Strings doubts;
  if (findings.disagreement > std::max(width, kLeastShareSeen)) {
    doubts.push_back(
        format("The two searches disagree: %.3g%% of what one found, the other missed. The "
               "estimate has both their regions, but there may be more that neither found. Compare "
               "it with other SEEDs.",
               100 * findings.disagreement));
  }
  if (count.hasHeavyTail()) {
    doubts.emplace_back(
        "The weights have a heavy tail: a few trials make up their variance, so the interval "
        "cannot be trusted. Either there are too few trials, or the search missed a region.");
  } else if (unseen > std::max(width, kLeastShareSeen)) {
    doubts.push_back(
        format("The weights have a heavy tail: %.3g%% of the search's hits lie where no trial has "
               "come, so the estimate is likely to be too low. More trials may reach them.",
               100 * unseen));
  }
  if (findings.unresolved > width) {
    doubts.push_back(
        format("The event lies beyond what the inputs resolve: one step of a float, above all in "
               "'%s', decides %.3g%% of the probability. Measure that input from an origin nearer "
               "to where it hits. If it is discrete, give it fewer values, or use METHOD=plain.",
               findings.coarsestInput.c_str(), 100 * findings.unresolved));
  }
  if (count.halfWidth() < kBeyondReach) {
    doubts.push_back(
        format("The event lies beyond what the inputs resolve: they end at 12 deviations, so no "
               "probability is known to better than %g.",
               kBeyondReach));
  }
  return doubts;
}

Assessment assess(const RunFolder& run, const Totals& total, Estimate probability) {
  const Findings findings = readFindings(run);
  const Estimate index = {reliabilityIndexOf(probability.value),
                          reliabilityIndexOf(probability.high),
                          reliabilityIndexOf(probability.low)};
  Assessment assessment = {doubtsAbout(total, findings), "", "", findings.seconds};
  assessment.summary = format(
      "Search: %" PRIu64
      " more trials, in %.3g of those seconds. A region that it missed is not in the interval.\n",
      findings.trials, findings.seconds);
  assessment.facts = format("search_trials: %" PRIu64 "\nsearch_seconds: %.6f\n", findings.trials,
                            findings.seconds);
  if (std::isfinite(index.halfWidth())) {
    assessment.summary += "Reliability index: " + inWords(index) + '\n';
    assessment.facts += format(
        "reliability_index: %.7g\nreliability_index_low: %.7g\nreliability_index_high: %.7g\n",
        index.value, index.low, index.high);
  }
  assessment.summary += describeRegions(run);
  return assessment;
}

}  // namespace importance
}  // namespace mc
