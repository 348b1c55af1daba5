// Reads the files of RANGES' empirical inputs, and writes their values as a header for
// src/scenario/measured_data.h. It prints what it read, for the user to check.
//
//   read_data HEADER [INPUT SOURCE FILE COLUMN TEXT]...
//
// TEXT is a copy of FILE, in UTF-8 if that is UTF-16.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "../../util/files.h"
#include "sheet.h"

namespace mc {
namespace {

using data::Column;

std::string accountOf(const Column& column, const std::string& file) {
  const std::vector<double>& values = column.values;
  const double mean =
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  std::string text = format(
      "%zu value(s) from %.7g to %.7g, with a mean of %.7g, in column %s of %s, lines %zu to %zu",
      values.size(), values.front(), values.back(), mean, column.name.c_str(), file.c_str(),
      column.firstLine, column.lastLine);
  if (column.missing > 0) text += format("; %zu row(s) with no value left out", column.missing);
  if (!column.linesOfStatistics.empty())
    text += "; left out as totals or statistics: line(s) " + wordsOf(column.linesOfStatistics);
  return text;
}

void warnOfRounding(const std::string& input, const std::vector<double>& sorted) {
  double worst = 0;
  for (const double value : sorted)
    worst = std::max(worst, std::fabs(value - static_cast<float>(value)));
  const double spread = sorted.back() - sorted.front();
  if (spread == 0 || worst <= 1e-4 * spread) return;
  warn(
      format("a float holds the values of '%s' only to within %.2g, and they span %.2g. Measure "
             "them from a nearer origin, so that they lie around 0.",
             input.c_str(), worst, spread));
}

Column readSorted(const std::string& file, const std::string& wanted, const std::string& text) {
  try {
    Column column = data::readColumn(text, wanted);
    std::sort(column.values.begin(), column.values.end());
    return column;
  } catch (const std::exception& fault) {
    fail("RANGES: %s: %s", file.c_str(), fault.what());
  }
}

}  // namespace

int run(int argc, char** argv) {
  const Strings words(argv + 1, argv + argc);
  if (words.size() % 5 != 1) fail("give HEADER, then INPUT SOURCE FILE COLUMN TEXT for each input");
  std::vector<float> all;
  std::string inputs;
  for (size_t at = 1; at < words.size(); at += 5) {
    const std::string& input = words[at];
    const Column column = readSorted(words[at + 2], words[at + 3], readFile(words[at + 4]));
    printLine(input + ": " + accountOf(column, words[at + 2]));
    warnOfRounding(input, column.values);
    inputs += format(" \\\nMC_MEASURED(%s, %s, %zu, %zu)", input.c_str(),
                     literalOf(words[at + 1]).c_str(), all.size(), column.values.size());
    for (const double value : column.values)
      all.push_back(static_cast<float>(value) + 0.0F);  // never -0
  }
  replaceFile(words[0],
              "#define MC_MEASURED_INPUTS" + inputs + "\n#define MC_MEASURED_BYTES " +
                  literalOf(all) +
                  format("\n#define MC_MEASURED_SIZE %zu\n", all.size() * sizeof(float) + 1));
  return 0;
}

}  // namespace mc
