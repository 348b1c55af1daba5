#include "figures.h"

#include <cmath>

#include "../src/stats/intervals.h"
#include "../src/timing/row.h"
#include "../src/util/text.h"

namespace mc {
namespace {

struct Comparison {
  const char* ours;
  const char* baseline;
  double work;  // of one of our trials, in the baseline's

  constexpr Comparison(const char* ofOurs, const char* ofBaseline, double ratioOfWork = 1)
      : ours(ofOurs), baseline(ofBaseline), work(ratioOfWork) {}
};

constexpr Comparison kComparisons[] = {
    {"filtered", "cub"},
    {"tuned", "cub"},
    {"tuned", "cub-scalar"},
    {"tuned", "read-only"},
    {"tuned-block-8", "tuned"},
    {"classic-pinned", "classic-pageable"},
    {"classic-pinned", "classic-link-limit"},
    {"tuned-pinned", "tuned-pageable"},
    {"tuned-pinned", "tuned-link-limit"},
    {"fused", "curand-xorwow"},
    {"fused", "curand-philox"},
    {"sobol", "fused"},
    {"sobol", "curand-sobol"},
    {"outcomes", "fused"},
    {"normals-100", "normals-10", 10},
    {"normals-10", "curand-normal"},
    {"normals-10", "curand-normal2"},
    {"openmp-classic", "plain-loop"},
    {"openmp-tuned", "plain-loop"},
    {"openmp-fused", "plain-loop"},
    {"openmp-sobol", "openmp-fused"},
    {"openmp-normals-100", "openmp-normals-10", 10},
    {"openmp-fused-all-threads", "openmp-fused-one-thread"},
};

// Format 1 has no such column, and no baselines but these.
std::string sideInFormat1(const std::string& name) {
  return isOneOf(name, "read-only cub cub-scalar curand-xorwow curand-philox plain-loop")
             ? "baseline"
             : "ours";
}

}  // namespace

Row benchRow(const Row& result, const std::string& name, const std::string& side) {
  Row row = {{"name", name.empty() ? result["kernel"] : name}};
  for (const char* column :
       {"numtrials", "megatrials_per_second", "spread", "blocksize", "threads", "probability"}) {
    row.set(column, result[column]);
  }
  row.set("side", side);
  return row;
}

Table transferRows(const Table& results, const Table& limits) {
  const Table link = rowsWhere(limits, {{"name", "pinned_upload_bytes_per_second"}});
  Table rows;
  for (const Row& result : results) {
    const auto add = [&](const char* suffix, const char* side, const std::string& rate) {
      if (rate.empty()) return;
      rows.push_back(benchRow(result, result["kernel"] + suffix, side));
      rows.back().set({{"megatrials_per_second", rate}, {"spread", ""}});
    };
    add("-pinned", "ours", result["with_pinned_transfers_megatrials_per_second"]);
    add("-pageable", "baseline", result["with_transfers_megatrials_per_second"]);
    if (link.empty()) continue;
    const double bytes = std::round(1e3 * result.number("gigabytes_per_second") / rateOf(result));
    add("-link-limit", "baseline", format("%.4f", link[0].number("value") / bytes / 1e6));
  }
  return rows;
}

Table bestOfEach(const Table& measured, const Table& earlier) {
  Table best;
  for (const Row& row : measured) {
    const auto rival = findIf(best, [&](const Row& other) { return other["name"] == row["name"]; });
    if (rival == best.end()) {
      best.push_back(row);
    } else if (rateOf(row) > rateOf(*rival)) {
      *rival = row;
    }
  }
  for (Row row : earlier) {
    if (row["side"].empty()) row.set("side", sideInFormat1(row["name"]));
    if (rowWhere(best, {{"name", row["name"]}}).empty()) best.push_back(row);
  }
  return best;
}

Table timesToAnswer(const Table& estimates, double tolerance) {
  Table times;
  for (const Row& estimate : estimates) {
    const double halfWidth = (estimate.number("high") - estimate.number("low")) / 2;
    const bool scaled = estimate["method"] == "plain";
    const double scale = scaled ? std::pow(halfWidth / tolerance, 2) : 1;
    times.push_back({{"method", estimate["method"]},
                     {"tolerance", format("%g", tolerance)},
                     {"trials", format("%.0f", estimate.number("trials") * scale)},
                     {"seconds", format("%.4f", estimate.number("seconds") * scale)},
                     {"trials_counted", estimate["trials"]}});
  }
  return times;
}

Table withTimesToRareEvent(const Table& earlier, const std::string& backend,
                           const Table& estimates) {
  const double tolerance = 0.01;
  Table times = without(earlier, [&](const Row& row) { return row["backend"] == backend; });
  for (const Row& estimate : estimates) {
    const double probability = estimate.number("reference");
    const double trials = estimate["method"] == "plain"
                              ? std::pow(kZ95 / tolerance, 2) * (1 - probability) / probability
                              : estimate.number("trials");
    times.push_back({{"backend", backend},
                     {"method", estimate["method"]},
                     {"trials", format("%.0f", trials)},
                     {"seconds", format("%.4f", estimate.number("seconds") * trials /
                                                    estimate.number("trials"))},
                     {"trials_counted", estimate["trials"]}});
  }
  return times;
}

std::string describeRates(const Table& bench) {
  std::string text = format("\n%-22s %12s  %-21s %12s  %7s\n", "ours", "MegaTrials/s", "baseline",
                            "MegaTrials/s", "ratio");
  for (const Comparison& pair : kComparisons) {
    const double ours = rateOf(rowWhere(bench, {{"name", pair.ours}}));
    const double baseline = rateOf(rowWhere(bench, {{"name", pair.baseline}}));
    if (ours == 0 || baseline == 0) continue;
    text += format("%-25s %9.0f  %-24s %9.0f  %6.3fx%s\n", pair.ours, ours, pair.baseline, baseline,
                   pair.work * ours / baseline, pair.work == 1 ? "" : " in draws");
  }
  return text;
}

std::string describeTimesToAnswer(const Table& times) {
  const Row plain = rowWhere(times, {{"method", "plain"}});
  const Row sobol = rowWhere(times, {{"method", "sobol"}});
  if (plain.empty() || sobol.empty()) return "";
  return format(
      "Counting to %s: sobol %.3f s, plain %.1f s (scaled up from %.2g trials), %.0fx sooner\n",
      sobol["tolerance"].c_str(), sobol.number("seconds"), plain.number("seconds"),
      plain.number("trials_counted"), plain.number("seconds") / sobol.number("seconds"));
}

std::string describeTimesToRareEvent(const Table& times) {
  std::string text;
  for (const Row& plain : rowsWhere(times, {{"method", "plain"}})) {
    const double seconds =
        rowWhere(times, {{"backend", plain["backend"]}, {"method", "importance"}})
            .number("seconds");
    text += format(
        "RP28 to 1%% (%s): importance %.3f s with its search, plain %.1f s (scaled up from %.2g "
        "trials), %.1fx sooner\n",
        plain["backend"].c_str(), seconds, plain.number("seconds"), plain.number("trials_counted"),
        plain.number("seconds") / seconds);
  }
  return text;
}

std::string describeTurnaround(const Table& turnaround) {
  const double course = rowWhere(turnaround, {{"name", "course-loop"}}).number("seconds");
  std::string text;
  for (const Row& row : course > 0 ? turnaround : Table()) {
    const double seconds = row.number("seconds");
    text += format("%-20s %5.1f s", row["name"].c_str(), seconds);
    if (endsWith(row["name"], "-sweep"))
      text +=
          format(" for 24 cells from clean, %.2fx sooner than the course's loop", course / seconds);
    text += '\n';
  }
  return text;
}

}  // namespace mc
