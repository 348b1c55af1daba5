#include "printed_result.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "../../util/pattern.h"

namespace mc {
namespace {

constexpr char kRate[] = "megatrials_per_second";
constexpr char kProbability[] = "probability";

struct Named {
  PrintedNumber number;
  double scale;
};

// A line's numbers, each under the column of results.csv that it belongs in.
using NamedLine = std::map<std::string, Named>;

class Vocabulary {
 public:
  explicit Vocabulary(const Table& labels) : labels_(labels) {
    for (const Row& label : labels) patterns_.emplace_back("^(" + label["pattern"] + ")$");
  }

  // Its label says what a number is, unless only its unit does. A rate's unit gives its scale.
  Row meaningOf(const PrintedNumber& number) const {
    static const Pattern reference("exact|expected");
    static const Pattern limit("max");
    Row byLabel = meaningOfEnd(number.label);
    if ((byLabel["column"] == "blocksize" ? limit : reference).isIn(number.label)) return {};
    Row byUnit = meaningOfEnd(number.unit);
    const bool bothRates = byLabel["column"] == kRate && byUnit["column"] == kRate;
    return byLabel.fields().empty() || bothRates ? byUnit : byLabel;
  }

 private:
  // Of as many of its last words as mean anything.
  Row meaningOfEnd(const std::string& text) const {
    static const Pattern punctuation("[^a-z0-9]+");
    for (Strings words = split(text, " \t"); !words.empty(); words.erase(words.begin())) {
      const std::string squeezed = punctuation.removedFrom(join(words, ""));
      for (size_t at = 0; at < patterns_.size(); ++at) {
        if (patterns_[at].isIn(squeezed)) return labels_[at];
      }
    }
    return {};
  }

  const Table& labels_;
  std::vector<Pattern> patterns_;
};

std::string countOf(const PrintedNumber& number) { return format("%.0f", number.value()); }

// A probability is a whole number of hits over the trials, which few rates happen to be.
bool isShareOf(double trials, const PrintedNumber& number) {
  const double perUnit = trials / (number.value() > 1 ? 100 : 1);
  const double hits = number.value() * perUnit;
  return std::fabs(hits - std::round(hits)) <=
         0.5 * std::pow(0.1, number.decimals()) * perUnit + 1e-6 * hits;
}

// A faulty program may print one over 100%, so a whole number of hits counts for more.
bool isProbabilityFirst(const PrintedNumber& first, const PrintedNumber& second, const Row& cell) {
  const auto evidence = [&](const PrintedNumber& number) {
    return 4 * number.isPercent() + 2 * isShareOf(cell.number("numtrials"), number) +
           (number.value() <= 100);
  };
  if (evidence(first) != evidence(second)) return evidence(first) > evidence(second);
  return !cell["threads"].empty();  // the order of the course's skeletons
}

// Numbers with no words are told apart by their values. A count that is not the cell's is still
// taken for one, since it shows that the program ignored a -D.
NamedLine nameBareNumbers(PrintedLine left, const Row& cell) {
  NamedLine named;
  if (left.size() < 2 || left.size() > 4) return named;
  const auto claim = [&](const std::string& column, bool ifEqual) {
    const auto count = std::find_if(left.begin(), left.end(), [&](const PrintedNumber& number) {
      return number.isWhole() && (!ifEqual || countOf(number) == cell[column]);
    });
    if (count == left.end() || left.size() == 1 || named.count(column) > 0) return;
    named[column] = {*count, 1};
    left.erase(count);
  };
  const std::string size = cell.fields().front().column;
  claim("numtrials", true);
  claim(size, true);
  if (size == "threads") claim(size, false);
  claim("numtrials", false);
  claim(size, false);

  if (left.size() > 2) return {};
  if (left.size() == 2) {
    if (isProbabilityFirst(left[0], left[1], cell)) std::swap(left[0], left[1]);
    named[kProbability] = {left[1], 1};
  }
  named[kRate] = {left[0], 1};
  return named;
}

NamedLine nameNumbers(const PrintedLine& line, const Row& cell, const Vocabulary& vocabulary) {
  if (line.front().isBare()) return nameBareNumbers(line, cell);
  NamedLine named;
  for (const PrintedNumber& number : line) {
    const Row meaning = vocabulary.meaningOf(number);
    if (!meaning["column"].empty())
      named.insert({meaning["column"], {number, meaning.number("scale")}});
  }
  return named;
}

// A result may take several lines: its counts come before its rate, and its probability on either
// side.
NamedLine resultAround(const std::vector<NamedLine>& lines, size_t withRate) {
  NamedLine result = lines[withRate];
  const auto hasRate = [](const NamedLine& line) { return line.count(kRate) > 0; };
  const bool startsWithProbability =
      std::any_of(lines.begin(), std::find_if(lines.begin(), lines.end(), hasRate),
                  [](const NamedLine& line) { return line.count(kProbability) > 0; });
  for (size_t at = withRate + 1; at < lines.size() && !hasRate(lines[at]) && !startsWithProbability;
       ++at) {
    if (lines[at].count(kProbability) > 0) result.insert(*lines[at].find(kProbability));
  }
  for (size_t at = withRate; at > 0 && !hasRate(lines[at - 1]); --at) {
    for (const auto& entry : lines[at - 1]) {
      if (entry.first != kProbability || startsWithProbability) result.insert(entry);
    }
  }
  return result;
}

Row countsIn(const NamedLine& line, const Row& cell) {
  Row counts;
  for (const Field& axis : cell.fields()) {
    if (line.count(axis.column) > 0) counts.set(axis.column, countOf(line.at(axis.column).number));
  }
  return counts;
}

PrintedResult valuesOf(const NamedLine& result, const Row& cell) {
  static const Pattern inPercent("%|percent|pct");
  const Named& rate = result.at(kRate);
  PrintedResult printed = {rate.number.value() * rate.scale, result.count(kProbability) > 0, 0, 0,
                           countsIn(result, cell)};
  if (!printed.hasProbability) return printed;
  const PrintedNumber& number = result.at(kProbability).number;
  const bool isPercent =
      inPercent.isIn(number.text + number.label + number.unit) || number.value() > 1;
  printed.probability = number.value() / (isPercent ? 100 : 1);
  printed.decimals = number.decimals() + (isPercent ? 2 : 0);
  return printed;
}

}  // namespace

// A program may print several rates, as when it loops over sizes of its own. The first of those
// that say most clearly that they are this cell's is taken.
PrintedResult readResult(const std::string& output, const Row& cell, const Table& labels) {
  const Vocabulary vocabulary(labels);
  std::vector<NamedLine> lines;
  for (const PrintedLine& line : numbersIn(output))
    lines.push_back(nameNumbers(line, cell, vocabulary));

  NamedLine best;
  int bestScore = -2;
  for (size_t at = 0; at < lines.size(); ++at) {
    if (lines[at].count(kRate) == 0 || lines[at][kRate].number.isPercent()) continue;
    const NamedLine result = resultAround(lines, at);
    const Row counts = countsIn(result, cell);
    const int score = matches(cell, counts) ? static_cast<int>(counts.fields().size()) : -1;
    if (score <= bestScore) continue;
    best = result;
    bestScore = score;
  }
  if (best.empty()) fail("its output has no rate in MegaTrials/s");
  return valuesOf(best, cell);
}

}  // namespace mc
