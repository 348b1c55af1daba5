#include "printed_result.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "../../util/pattern.h"

namespace mc {
namespace {

constexpr char kRate[] = "megatrials_per_second";
constexpr char kProbability[] = "probability";

struct Named {
  PrintedNumber number;
  double scale;
  std::string otherUnit;
  size_t position;  // on its line, from 1
  bool isUnclear;
};

// A line's numbers, each under the column of results.csv that it belongs in.
using NamedLine = std::map<std::string, Named>;

bool hasWords(const std::string& text, const std::string& words) {
  return strcasestr(text.c_str(), words.c_str()) != nullptr;
}

class Vocabulary {
 public:
  explicit Vocabulary(const Table& labels) : labels_(labels) {
    for (const Row& label : labels) patterns_.emplace_back("^(" + label["pattern"] + ")$");
  }

  // Its label says what a number is, unless only its unit does. A rate's unit gives its scale, and
  // one of time, bytes or the like makes it no rate.
  Row meaningOf(const PrintedNumber& number) const {
    static const Pattern reference("exact|expected");
    static const Pattern limit("max");
    static const Pattern noRate(
        "^([mun]?s|secs?|(milli|micro)?seconds|x|([kmgt]|kilo|mega|giga)?(i?b|bytes|hz|flops?)(/"
        ".*)?)$");
    Row byLabel = meaningOfEnd(number.label);
    if ((byLabel["column"] == "blocksize" ? limit : reference).isIn(number.label)) return {};
    Row byUnit = meaningOfEnd(number.unit);
    if (byLabel["column"] != kRate) return byLabel.fields().empty() ? byUnit : byLabel;
    if (noRate.isIn(number.unit)) return {};
    return byUnit["column"] == kRate ? byUnit : withPrefixOf(number.unit, byLabel);
  }

  // A table's headings name its rate, and one thing more.
  bool areHeadings(const Strings& fields, const std::string& choice) const {
    Strings columns;
    for (const std::string& field : fields) {
      addOnce(!choice.empty() && hasWords(field, choice) ? kRate : meaningOfEnd(field)["column"],
              columns);
    }
    const auto has = [&](const char* column) {
      return std::count(columns.begin(), columns.end(), column);
    };
    return has(kRate) > 0 && static_cast<std::ptrdiff_t>(columns.size()) - has("") > 1;
  }

 private:
  // For a rate in a unit that we do not know.
  static Row withPrefixOf(const std::string& unit, Row meaning) {
    static const Pattern perSecond("(/|per ?)(s|secs?|seconds?)$");
    if (!perSecond.isIn(unit)) return meaning;
    const Row scales = {{"g", "1e3"}, {"m", "1"}, {"k", "1e-3"}};
    const std::string& scale = scales[{static_cast<char>(std::tolower(unit[0]))}];
    meaning.set(
        {{"scale", scale.empty() ? "1e-6" : scale}, {"unit", hasWords(unit, "trial") ? "" : unit}});
    return meaning;
  }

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
int evidenceOfProbability(const PrintedNumber& number, const Row& cell) {
  return 4 * (number.isPercent() || std::isnan(number.value())) +
         2 * isShareOf(cell.number("numtrials"), number) + (number.value() <= 100);
}

// Numbers with no words are told apart by their values. A count that is not the cell's is still
// taken for one, since it shows that the program ignored a -D.
NamedLine nameBareNumbers(std::vector<Named> left, const Row& cell) {
  NamedLine named;
  const auto claim = [&](const std::string& column, bool ifEqual) {
    const auto count = std::find_if(left.begin(), left.end(), [&](const Named& each) {
      return each.number.isWhole() && (!ifEqual || countOf(each.number) == cell[column]);
    });
    if (count == left.end() || left.size() == 1 || named.count(column) > 0) return;
    named[column] = *count;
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
    const int lean =
        evidenceOfProbability(left[0].number, cell) - evidenceOfProbability(left[1].number, cell);
    if (lean > 0 || (lean == 0 && size == "threads"))
      std::swap(left[0], left[1]);  // as the skeletons have it
    left[0].isUnclear = lean == 0;
    named[kProbability] = left[1];
  }
  named[kRate] = left[0];
  return named;
}

// The user's choice is the rate whatever it is called, and no other number is.
void applyChoice(const std::string& choice, const std::vector<Named>& numbers, NamedLine& named) {
  const auto chosen = std::find_if(numbers.begin(), numbers.end(), [&](const Named& each) {
    const bool isPosition = choice.find_first_not_of("0123456789") == std::string::npos;
    return isPosition ? choice == std::to_string(each.position)
                      : hasWords(each.number.label + ' ' + each.number.unit, choice);
  });
  const bool takesProbability = chosen != numbers.end() && named.count(kProbability) > 0 &&
                                named[kProbability].position == chosen->position;
  if (takesProbability && named.count(kRate) > 0) named[kProbability] = named[kRate];
  named.erase(kRate);
  if (chosen != numbers.end()) named[kRate] = *chosen;
}

NamedLine nameNumbers(const PrintedLine& line, const Row& cell, const Vocabulary& vocabulary,
                      const std::string& choice) {
  std::vector<Named> numbers;
  NamedLine named;
  for (const PrintedNumber& number : line) {
    const Row meaning = vocabulary.meaningOf(number);
    const double scale = meaning["scale"].empty() ? 1 : meaning.number("scale");
    numbers.push_back({number, scale, meaning["unit"], numbers.size() + 1, false});
    if (!meaning["column"].empty()) named.insert({meaning["column"], numbers.back()});
  }
  if (line.front().isBare()) named = nameBareNumbers(numbers, cell);
  if (!choice.empty()) applyChoice(choice, numbers, named);
  return named;
}

// A result may take several lines. Its counts are the latest before its rate. Its probability is on
// the side that the program's first one is. Bare numbers take nothing from a banner.
std::vector<NamedLine> resultsIn(const std::vector<NamedLine>& lines) {
  std::vector<NamedLine> results;
  NamedLine earlier;
  for (NamedLine line : lines) {
    const bool hasRate = line.count(kRate) > 0;
    if (line.count(kProbability) > 0 && !hasRate && earlier.count(kProbability) == 0 &&
        !results.empty()) {
      results.back().insert(*line.find(kProbability));
      line.erase(kProbability);
    }
    if (!hasRate) {
      for (const auto& entry : line) earlier[entry.first] = entry.second;
      continue;
    }
    if (!line[kRate].number.isBare()) line.insert(earlier.begin(), earlier.end());
    if (earlier.count(kProbability) > 0) line.insert(*earlier.find(kProbability));
    if (!line[kRate].number.isPercent()) results.push_back(line);
  }
  return results;
}

Row countsIn(const NamedLine& line, const Row& cell) {
  Row counts;
  for (const Field& axis : cell.fields()) {
    if (line.count(axis.column) > 0) counts.set(axis.column, countOf(line.at(axis.column).number));
  }
  return counts;
}

// How clearly it says that it is this cell's result.
int scoreOf(const NamedLine& result, const Row& cell) {
  const Row counts = countsIn(result, cell);
  if (!matches(cell, counts)) return 0;
  return 1 + 2 * static_cast<int>(counts.fields().size()) +
         (result.at(kRate).number.isBare() ? 0 : 1);
}

// Rates under one label are a program's tries. As the course has it, the fastest stands, and so
// does one that is called the peak.
NamedLine chooseAmong(const std::vector<NamedLine>& results, const Row& cell) {
  static const Pattern peak("peak|max|best");
  NamedLine best = results.front();
  Strings labels;
  Strings candidates;
  for (const NamedLine& result : results) {
    const PrintedNumber& rate = result.at(kRate).number;
    const bool isAlone = rate.isBare() && countsIn(result, cell).fields().empty();
    addOnce(isAlone ? rate.text : rate.label, labels);
    if (candidates.size() < 6)
      addOnce((rate.label.empty() ? "" : rate.label + " = ") + rate.text, candidates);
    if (rate.value() > best.at(kRate).number.value()) best = result;
  }
  for (const NamedLine& result : results) {
    if (result.count(kProbability) > 0) best.insert(*result.find(kProbability));
  }
  if (labels.size() == 1 || peak.isIn(best.at(kRate).number.label)) return best;
  fail(
      "it printed several numbers that could be its rate: %s. Choose one by words of its label, or "
      "by its position on the line, as in MEASURE=GPU or MEASURE=3",
      join(candidates, "; ").c_str());
}

PrintedResult valuesOf(const NamedLine& result, const Row& cell) {
  const Named& rate = result.at(kRate);
  if (rate.number.hasUnclearComma()) {
    fail(
        "its rate, %s, could have a decimal comma or a thousands mark: print it with a decimal "
        "point",
        rate.number.text.c_str());
  }
  PrintedResult printed = {rate.number.value() * rate.scale, false,          0,  0,
                           countsIn(result, cell),           rate.otherUnit, {}, 0};
  if (result.count(kProbability) == 0) return printed;
  const Named& probability = result.at(kProbability);
  setProbability(probability.number, printed);
  if (!rate.isUnclear) return printed;
  printed.unclearPair = {rate.number, probability.number};
  if (rate.position > probability.position)
    std::swap(printed.unclearPair[0], printed.unclearPair[1]);
  printed.positionOfFirst = std::min(rate.position, probability.position);
  return printed;
}

}  // namespace

void setProbability(const PrintedNumber& number, PrintedResult& result) {
  static const Pattern inPercent("%|percent|pct");
  const bool isPercent =
      inPercent.isIn(number.text + number.label + number.unit) || number.value() > 1;
  result.hasProbability = true;
  result.probability = number.value() / (isPercent ? 100 : 1);
  result.decimals = number.decimals() + (isPercent ? 2 : 0);
}

PrintedResult readResult(const std::string& output, const Row& cell, const Table& labels,
                         const std::string& choice) {
  const Vocabulary vocabulary(labels);
  const auto areHeadings = [&](const Strings& fields) {
    return vocabulary.areHeadings(fields, choice);
  };
  std::vector<NamedLine> lines;
  for (const PrintedLine& line : numbersIn(output, areHeadings))
    lines.push_back(nameNumbers(line, cell, vocabulary, choice));

  std::map<int, std::vector<NamedLine>> byScore;
  for (const NamedLine& result : resultsIn(lines)) byScore[scoreOf(result, cell)].push_back(result);
  if (byScore.empty() && !choice.empty())
    fail("its output has no number that fits MEASURE=%s", choice.c_str());
  if (byScore.empty())
    fail("its output has no rate in MegaTrials/s; if it goes by other words, name them in MEASURE");
  return valuesOf(chooseAmong(byScore.rbegin()->second, cell), cell);
}

}  // namespace mc
