#include "arrays.h"

#include <array>
#include <cmath>
#include <cstring>

namespace mc {
namespace {

using Tables = std::vector<InputTable>;

bool isMarker(const char* first, size_t width) {
  return std::count(first, first + width, record::kMarker) == static_cast<std::ptrdiff_t>(width);
}

double realAt(const char* first, size_t width) {
  float narrow = 0;
  double wide = 0;
  std::memcpy(width == sizeof narrow ? static_cast<void*>(&narrow) : &wide, first, width);
  return narrow + wide;
}

bool readFlags(const std::string& bytes, size_t width, size_t trials, Flags& flags) {
  for (size_t trial = 0; trial < trials; ++trial) {
    const char* first = &bytes[trial * width];
    std::uint64_t whole = 0;
    std::memcpy(&whole, first, width);
    const bool isHit = whole == 1 || (width % sizeof(float) == 0 && realAt(first, width) == 1);
    const bool isUnwritten = isMarker(first, width);
    if (whole != 0 && !isHit && !isUnwritten) return false;
    flags.hits.push_back(isHit);
    flags.unwritten += isUnwritten ? 1 : 0;
  }
  return true;
}

// Other bytes, read as floats, are soon absurdly large or small.
bool readInputs(const std::string& bytes, size_t trials, InputTable& table) {
  const Layout& layout = table.layout;
  if (layout.at(trials - 1) + layout.width > bytes.size()) return false;
  for (size_t trial = 0; trial < std::min<size_t>(trials, kCheckedTrials); ++trial) {
    const double value = realAt(&bytes[layout.at(trial)], layout.width);
    const bool isSet = !isMarker(&bytes[layout.at(trial)], layout.width);
    if (isSet && value != 0 && !(std::fabs(std::log10(std::fabs(value))) < 30)) return false;
    table.values.push_back(isSet ? static_cast<float>(value) : 0);
    if (isSet) table.sorted.push_back(table.values.back());
  }
  std::vector<float>& sorted = table.sorted;
  std::sort(sorted.begin(), sorted.end());
  if (sorted.size() < 3) return true;
  // A program that counts from 1 leaves one element unset, which must not pass for an end of the
  // range.
  sorted.front() = sorted[1];
  sorted.back() = sorted[sorted.size() - 2];
  return true;
}

// An array may hold floats or doubles, as one table after another or as a struct for each trial.
// The way that gives most whole tables of some problem's inputs is taken, then the one that gives
// most in part, and then the one that leaves least unread.
Tables tablesIn(const std::string& bytes, size_t trials, const InputTable& blank,
                const std::vector<Problem>& problems) {
  constexpr size_t kMostBytesEach = 256;
  const auto isInput = [&](const InputTable& table) {
    return anyOf(problems, [&](const Problem& problem) {
      return anyOf(problem.inputs, [&](const Input& input) { return table.mayBeOf(input); });
    });
  };
  const size_t each = (bytes.size() + trials / 2) / trials;
  Tables best;
  std::array<size_t, 3> bestScore = {};
  for (const size_t width : {sizeof(double), sizeof(float)}) {
    for (const size_t stride : std::set<size_t>{width, each}) {
      Tables tables;
      for (size_t field = 0; field + width <= each && each <= kMostBytesEach; field += width) {
        InputTable table = blank;
        table.layout = {blank.layout.array, stride == width ? field * trials : field, stride,
                        width};
        if (readInputs(bytes, trials, table)) tables.push_back(std::move(table));
      }
      const auto isWholeInput = [&](const InputTable& one) {
        return one.isWhole() && isInput(one);
      };
      const std::array<size_t, 3> score = {
          {countIf(tables, isWholeInput), countIf(tables, isInput), tables.size() * width}};
      if (score > bestScore) best = std::move(tables);
      bestScore = std::max(score, bestScore);
    }
  }
  return best;
}

}  // namespace

std::string InputTable::range(Scale scale) const {
  // The least and the greatest draws fall a little short of the range's ends.
  const double step =
      std::pow(10, std::floor(std::log10(scale(sorted.back()) - scale(sorted.front()))) - 2);
  const auto rounded = [&](double value) { return std::round(scale(value) / step) * step + 0.0; };
  if (isConstant()) return format("always %g", scale(sorted.front()));
  return format("%g to %g", rounded(sorted.front()), rounded(sorted.back()));
}

Scale InputTable::scaleTo(const Input& input) const {
  const Scale asTheyAre = {1, 0};
  const bool isInRadians = input.isInDegrees() && !sorted.empty() && sorted.back() < 2 * M_PI &&
                           !isDrawnAs(input, asTheyAre);
  return isInRadians ? Scale{1 / kRadiansPerDegree, 0} : asTheyAre;
}

Scale InputTable::stretchTo(const Input& input) const {
  const Distribution& range = input.distribution;
  if (range.shape != Shape::Uniform || sorted.empty() || isConstant()) return {1, 0};
  const double factor = (range.second - range.first) / (sorted.back() - sorted.front());
  return {factor, range.first - factor * sorted.front()};
}

// At many shares, the table's quantile must be the distribution's, give or take a sample's luck.
// That is seven standard errors, and what a coarse generator such as rand() % 1000 adds.
bool InputTable::isDrawnAs(const Input& input, Scale scale) const {
  constexpr size_t kFewestToTell = 1000;
  constexpr int kSteps = 20;
  if (sorted.size() < kFewestToTell) return false;
  const auto count = static_cast<double>(sorted.size());
  // Our own draws stop half a stratum short of a range's ends, and a program's need not.
  const double stratum =
      1e-6 * (quantileOf(input.distribution, 1) - quantileOf(input.distribution, 0) + 1);
  for (int step = 0; step <= kSteps; ++step) {
    const double share = static_cast<double>(step) / kSteps;
    const double luck = 7 * std::sqrt(share * (1 - share) / count) + 25 / count + 0.001;
    const double value = scale(sorted[static_cast<size_t>(share * (count - 1))]);
    const double rounding =
        (scale.factor == 1 ? 1e-6 : 1e-3) * std::fabs(value) + stratum;  // as when pi is 3.14
    if (value < quantileOf(input.distribution, std::max(share - luck, 0.0)) - rounding ||
        value > quantileOf(input.distribution, std::min(share + luck, 1.0)) + rounding) {
      return false;
    }
  }
  return true;
}

Arrays::Arrays(const Run& watched, size_t trialsRun, const std::vector<Problem>& problems)
    : trials(trialsRun) {
  for (const Row& row : readTable(watched.record + "/" + record::kArrays)) {
    const size_t array = bytes.size();
    bytes.push_back(readFile(watched.record + format("/before-%zu", array)));
    const std::string after = readFile(watched.record + format("/after-%zu", array));
    const size_t width = after.size() / trials;
    const bool isWritten = row["written"] == "1";
    Flags written = {{}, 0, width * trials, row.count("copied_out")};
    if (isWritten && width > 0 && width <= sizeof(double) &&
        readFlags(after, width, trials, written)) {
      flags.push_back(written);
      continue;
    }
    const InputTable blank = {{array, 0, 0, 0}, {}, {}, row.count("copied_in")};
    for (const InputTable& table : tablesIn(bytes[array], trials, blank, problems)) {
      if (table.isWhole() || !isWritten) tables.push_back(table);
    }
  }
}

// The first stays, for a program that reads only that.
Files Arrays::planted(const Numbers& chosen) const {
  Files files;
  for (const InputTable& table : tables) {
    const Layout& layout = table.layout;
    const std::string& own = bytes[layout.array];
    std::string& file = files.insert({format("planted-%zu", layout.array), own}).first->second;
    for (size_t trial = 1; trial < trials; ++trial)
      std::memcpy(&file[layout.at(trial)], &own[layout.at(chosen[trial % chosen.size()])],
                  layout.width);
  }
  return files;
}

}  // namespace mc
