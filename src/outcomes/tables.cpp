#include "tables.h"

#include <algorithm>
#include <vector>

#include "../cpu/kernels.h"
#include "../study/checks.h"
#include "../study/text.h"

namespace mc {
namespace {

// Every hit and the middle 90% of a pilot sample, with a margin: a long tail must not squeeze the
// hits into one bin. The pilot runs on the host, so both processors get the same bins.
HistogramAxis chooseAxis(uint64_t seed) {
  std::vector<float> values;
  std::vector<float> shown;
  const auto collect = [&](uint64_t /*trial*/, const Words& words) {
    const Outcome outcome = outcomeOf(valuesOf(words));
    if (!law::isInRange(outcome.value())) return;
    values.push_back(outcome.value());
    if (outcome.hit()) shown.push_back(outcome.value());
  };
  forEachTrial(seed, {0, 1 << 16}, collect);
  if (values.empty()) return {0, 1};

  std::sort(values.begin(), values.end());
  shown.push_back(values[values.size() / 20]);
  shown.push_back(values[values.size() - 1 - values.size() / 20]);
  const float low = *std::min_element(shown.begin(), shown.end());
  const float high = *std::max_element(shown.begin(), shown.end());
  const float margin = high > low ? (high - low) / 4 : max(1, abs(low));
  return {low - margin, kHistogramBins / (high - low + 2 * margin)};
}

uint64_t hitsIn(const Counters& counters, int slot) { return counters.at(2 * slot + 1); }

std::string trialsAndHits(const Counters& counters, int slot) {
  const uint64_t hits = hitsIn(counters, slot);
  return format("%" PRIu64 ",%" PRIu64, counters.at(size_t{2} * slot) + hits, hits);
}

uint64_t totalHits(const Counters& counters) {
  uint64_t hits = 0;
  for (int slot = 0; slot < kHistogramSlots; ++slot) hits += hitsIn(counters, slot);
  return hits;
}

void printHistogram(HistogramAxis axis, const Counters& counters) {
  const auto edge = [&](int bin) {
    return format("%.7g", axis.low + bin / static_cast<double>(axis.binsPerUnit));
  };
  printLine("histogram kind,low,high,trials,hits");
  printLine("histogram below,," + edge(0) + "," + trialsAndHits(counters, kSlotBelow));
  for (int bin = 0; bin < kHistogramBins; ++bin) {
    printLine("histogram bin," + edge(bin) + "," + edge(bin + 1) + "," +
              trialsAndHits(counters, bin));
  }
  printLine("histogram above," + edge(kHistogramBins) + ",," + trialsAndHits(counters, kSlotAbove));
  printLine("histogram none,,," + trialsAndHits(counters, kSlotNoValue));
}

void printInputs(const Counters& counters) {
  printLine("inputs input,value,trials,hits,unit");
  for (const ScenarioInput& input : scenarioInputs()) {
    if (!input.isRandom()) continue;
    for (int band = 0; band < kBandsPerInput; ++band) {
      const int slot = slotOfBand(input.firstField, band);
      printLine(format("inputs %s,%.7g,%s,%s", input.name,
                       quantileOf(input.distribution, (band + 0.5) / kBandsPerInput),
                       trialsAndHits(counters, slot).c_str(), csvText(input.unit).c_str()));
    }
  }
}

}  // namespace

int reportOutcomes(uint64_t seed, uint64_t trials, const Tally& tally) {
  const HistogramAxis axis = chooseAxis(seed);
  Counters counters = {};
  std::vector<std::string> convergence;
  for (uint64_t done = 0; done < trials;) {
    const uint64_t checkpoint = std::min(trials, std::max<uint64_t>(64, done + done / 5));
    while (done < checkpoint) {
      const Range slice = {done, std::min(checkpoint, done + (1 << 30))};
      tally(axis, slice, counters);
      done = slice.end;
    }
    convergence.push_back(format("convergence %" PRIu64 ",%" PRIu64, done, totalHits(counters)));
  }

  const uint64_t hostHits = fusedOnCpu(cpuWith(), seed, {0, trials});
  requireHostCount(totalHits(counters), hostHits, trials);
  requirePlausible(hostHits, trials, expectation());

  printHistogram(axis, counters);
  printInputs(counters);
  printLine("convergence trials,hits");
  for (const std::string& line : convergence) printLine(line);
  return 0;
}

}  // namespace mc
