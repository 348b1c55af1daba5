#include "problem.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "../util/files.h"
#include "../util/table.h"
#include "record.h"

namespace mc {
namespace {

template <typename Number>
Number numberAt(const std::string& bytes, size_t index) {
  Number number;
  std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
  return number;
}

bool isMarker(const std::string& bytes, size_t index, size_t width) {
  const char* first = &bytes[index * width];
  return std::count(first, first + width, record::kMarker) == static_cast<std::ptrdiff_t>(width);
}

double realAt(const std::string& bytes, size_t index, size_t width) {
  return width == sizeof(float) ? numberAt<float>(bytes, index) : numberAt<double>(bytes, index);
}

bool readFlags(const std::string& bytes, size_t width, Flags& flags) {
  for (size_t trial = 0; trial < bytes.size() / width; ++trial) {
    std::uint64_t whole = 0;
    std::memcpy(&whole, &bytes[trial * width], width);
    const bool isHit = whole == 1 || (width >= sizeof(float) && realAt(bytes, trial, width) == 1);
    const bool isUnwritten = isMarker(bytes, trial, width);
    if (whole != 0 && !isHit && !isUnwritten) return false;
    flags.hits.push_back(isHit);
    flags.unwritten += isUnwritten ? 1 : 0;
  }
  return true;
}

bool readInputs(const std::string& bytes, size_t width, InputTable& table) {
  for (size_t trial = 0; trial < bytes.size() / width; ++trial) {
    table.values.push_back(static_cast<float>(realAt(bytes, trial, width)));
    if (!std::isfinite(table.values.back())) return false;
    if (!isMarker(bytes, trial, width)) table.sorted.push_back(table.values.back());
  }
  std::sort(table.sorted.begin(), table.sorted.end());
  return true;
}

// At many shares, the table's quantile must be the distribution's, give or take a sample's luck.
// Dvoretzky, Kiefer and Wolfowitz put that under 3.5 / sqrt(n) in all but 1e-10 of samples.
bool isDrawnFrom(const std::vector<float>& sorted, double scale, const Distribution& distribution) {
  constexpr int kSteps = 20;
  const auto count = static_cast<double>(sorted.size());
  const double luck = 3.5 / std::sqrt(count);
  for (int step = 0; step <= kSteps; ++step) {
    const double share = static_cast<double>(step) / kSteps;
    const double value = scale * sorted[static_cast<size_t>(share * (count - 1))];
    const double rounding = 1e-3 * std::fabs(value) + 1e-6;  // as when pi is 3.14
    if (value < quantileOf(distribution, std::max(share - luck, 0.0)) - rounding ||
        value > quantileOf(distribution, std::min(share + luck, 1.0)) + rounding) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string InputTable::range() const {
  // The least and the greatest draws fall a little short of the range's ends.
  const double step = std::pow(10, std::floor(std::log10(sorted.back() - sorted.front())) - 2);
  const auto rounded = [&](double value) { return std::round(value / step) * step + 0.0; };
  if (isConstant()) return format("%g", sorted.front());
  return format("%g to %g", rounded(sorted.front()), rounded(sorted.back()));
}

double InputTable::scaleTo(const Input& input) const {
  constexpr size_t kFewestToTell = 1000;
  if (sorted.size() < kFewestToTell) return 0;
  if (isDrawnFrom(sorted, 1, input.distribution)) return 1;
  const double degrees = 1 / kRadiansPerDegree;
  return input.isInDegrees() && isDrawnFrom(sorted, degrees, input.distribution) ? degrees : 0;
}

Arrays readArrays(const std::string& folder, size_t trials) {
  Arrays arrays;
  const Table rows = readTable(folder + "/" + record::kArrays);
  for (size_t array = 0; array < rows.size(); ++array) {
    const Row& row = rows[array];
    const std::string before = readFile(folder + format("/before-%zu", array));
    const size_t width = before.size() / trials;
    if (width * trials != before.size() || width == 0 || width > sizeof(double)) continue;

    Flags flags = {
        {}, 0, before.size(), row["managed"] == "1" ? before.size() : row.count("copied_out")};
    InputTable table = {array, {}, {}, row.count("copied_in")};
    const bool isWritten = row["written"] == "1";
    if (isWritten && readFlags(readFile(folder + format("/after-%zu", array)), width, flags)) {
      arrays.flags.push_back(flags);
    } else if (width % sizeof(float) == 0 && readInputs(before, width, table) &&
               (!isWritten || table.isWhole())) {
      arrays.tables.push_back(table);
    }
  }
  return arrays;
}

}  // namespace mc
