#include "reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "../scenario/reference.h"
#include "../util/pattern.h"

namespace mc {
namespace {

constexpr char kRate[] = "megatrials_per_second";
constexpr char kProbability[] = "probability";
constexpr size_t kMostWordsInLabel = 8;

// Numbers, each under the column of results.csv that it belongs in.
using Named = std::map<std::string, Candidate>;

// ---- Labels ------------------------------------------------------------------------------------

// The row of labels.csv for as many of the text's last words as mean anything.
const Row& meaningOf(const std::string& text) {
  static const Table labels = readTable("src/program/labels.csv");
  static std::vector<Pattern> patterns;
  static std::map<std::string, Row> known;  // a loop prints the same labels again and again
  while (patterns.size() < labels.size())
    patterns.emplace_back("^(" + labels[patterns.size()]["pattern"] + ")$");
  if (known.count(text) > 0) return known[text];
  const Strings words = split(text, " \t");
  std::string squeezed;
  for (size_t taken = 1; taken <= std::min(words.size(), kMostWordsInLabel); ++taken) {
    squeezed.insert(0, only(words[words.size() - taken], isAlphanumeric));
    const auto found = findIf(patterns, [&](const Pattern& each) { return each.isIn(squeezed); });
    if (found != patterns.end()) known[text] = labels[found - patterns.begin()];
  }
  return known[text];
}

// How many millions a second one of its units is, or 0 if it is a time, a bandwidth or the like. A
// rate with no unit is in the course's.
double scaleOf(const Quantity& rate) {
  const Unit& unit = rate.unit;
  const Row& spelt = meaningOf(unit.text);
  if (spelt["column"] == kRate && !unit.isMeasure() && unit.dimension != "s")
    return spelt.number("scale");
  const Row& label = meaningOf(rate.label);
  if (!unit.isKnown) return label["column"] == kRate ? label.number("scale") : 1;
  const std::string counted = unit.dimension.substr(0, unit.dimension.find('/'));
  const bool isCount = !isOneOf(counted, "s byte bit flop hertz watt joule share factor");
  const bool isRate = unit.better() == Better::More || (unit.size > 1 && counted == unit.dimension);
  return isCount && isRate ? unit.size / 1e6 : isCount && counted == unit.dimension ? 1 : 0;
}

// Its label says what a number is, unless only its unit does.
std::string columnOf(const Quantity& number) {
  static const Pattern reference("exact|expected");
  static const Pattern spoken("probability( is| was| of)?$");  // a label with no = or :
  const bool isSpoken = number.label.empty() && number.isPercent() && spoken.isIn(number.name);
  const std::string& label = isSpoken ? number.name : number.label;
  if (number.isUncertainty || (label.empty() && number.unit.text.empty())) return "";
  std::string column = isSpoken ? kProbability : meaningOf(label)["column"];
  if (column == "blocksize" ? contains(lowered(label), "max") : reference.isIn(label)) return "";
  if (column.empty() && !number.isPercent()) column = meaningOf(number.unit.text)["column"];
  return column == kRate && scaleOf(number) == 0 ? "" : column;
}

// A count's K and M are powers of two, as the sweep's own are.
std::string countOf(const Quantity& number) {
  const size_t suffix = std::string("KM").find(number.unit.text[0]);
  const bool hasSuffix = suffix != std::string::npos && !isLetter(number.unit.text[1]);
  return format("%.0f", number.value * (hasSuffix ? std::pow(1024, suffix + 1) : 1));
}

// ---- Numbers with no words ---------------------------------------------------------------------

// A probability is a whole number of hits over the trials, which few rates happen to be.
bool isShareOf(double trials, const Quantity& number) {
  const double perUnit = trials / (number.value > 1 ? 100 : 1);
  const double hits = number.value * perUnit;
  return std::fabs(hits - std::round(hits)) <=
         0.5 * std::pow(0.1, number.decimals) * perUnit + 1e-6 * hits;
}

// A faulty program may print one over 100%, so a whole number of hits counts for more.
constexpr int kProof = 4;
int evidenceOfProbability(const Quantity& number, const Row& cell) {
  return kProof * (number.isPercent() || std::isnan(number.value)) +
         2 * isShareOf(cell.number("numtrials"), number) + (number.value <= 100);
}

// They are told apart by their values. A count that is not the cell's is still taken for one, since
// it shows that the program ignored a -D.
Named nameBareNumbers(const SharedLine& line, const Row& cell) {
  Named named;
  std::vector<Quantity> left = line->quantities;
  const auto claim = [&](const std::string& column, bool ifEqual) {
    const auto count = findIf(left, [&](const Quantity& each) {
      return each.isWhole && !each.isPercent() && (!ifEqual || countOf(each) == cell[column]);
    });
    if (count == left.end() || left.size() == 1 || named.count(column) > 0) return;
    named[column] = {line, *count, 1};
    left.erase(count);
  };
  const std::string size = cell.fields().front().column;
  claim("numtrials", true);
  claim(size, true);
  if (size == "threads") claim(size, false);
  claim("numtrials", false);
  claim(size, false);

  if (left.size() > 2) return {};
  if (evidenceOfProbability(left.front(), cell) > evidenceOfProbability(left.back(), cell))
    std::swap(left.front(), left.back());
  if (left.size() == 2) named[kProbability] = {line, left[1], 1};
  if (scaleOf(left[0]) > 0) named[kRate] = {line, left[0], 1};
  return named;
}

// ---- Results -----------------------------------------------------------------------------------

struct Printed {
  Named numbers;
  bool isBare;

  bool has(const std::string& column) const { return numbers.count(column) > 0; }
  const Quantity& operator[](const std::string& column) const {
    return numbers.at(column).quantity;
  }
};

// The user's choice is the rate whatever it is called, and no other number is.
void applyChoice(const Candidate& chosen, Printed& result) {
  if (result.has(kProbability) && result[kProbability].begin == chosen.quantity.begin) {
    result.numbers.erase(kProbability);
    if (result.has(kRate)) result.numbers[kProbability] = result.numbers[kRate];
  }
  result.numbers[kRate] = chosen;
}

// One for each number of the line that may be the rate, or else one with no rate.
std::vector<Printed> resultsOn(const SharedLine& line, const Row& cell, const Choice& choice) {
  Printed result = {{}, line->isOnlyNumbers};
  Candidates rates;
  for (const Quantity& number : line->quantities) {
    const std::string column = columnOf(number);
    if (column == kRate) rates.push_back({line, number, 1});
    if (!column.empty()) result.numbers.insert({column, {line, number, 1}});
    // Headings that name neither a rate nor a time may be a line of prose.
    if (column == kRate || number.isMeasure()) result.isBare = false;
  }
  if (result.isBare) result.numbers = nameBareNumbers(line, cell);
  if (!choice.isEmpty()) rates = choice.candidatesOn(line);
  std::vector<Printed> results;
  for (const Candidate& rate : rates) {
    results.push_back(result);
    applyChoice(rate, results.back());
  }
  if (!choice.isEmpty()) result.numbers.erase(kRate);
  if (results.empty()) results.push_back(result);
  return results;
}

// A result may take several lines. Its counts are the latest before its rate. Its probability is on
// the side that the program's first one is. Bare numbers take no count from a banner.
void gather(Printed line, Named& earlier, std::vector<Printed>& results) {
  if (line.has(kRate)) {
    if (!line.isBare) line.numbers.insert(earlier.begin(), earlier.end());
    if (earlier.count(kProbability) > 0) line.numbers.insert(*earlier.find(kProbability));
    results.push_back(line);
    return;
  }
  if (line.has(kProbability) && earlier.count(kProbability) == 0 && !results.empty()) {
    results.back().numbers.insert(*line.numbers.find(kProbability));
    line.numbers.erase(kProbability);
  }
  for (const auto& entry : line.numbers) earlier[entry.first] = entry.second;
}

Row countsIn(const Printed& result, const Row& cell) {
  Row counts;
  for (const Field& axis : cell.fields()) {
    if (result.has(axis.column)) counts.set(axis.column, countOf(result[axis.column]));
  }
  return counts;
}

// Those that fit the choice best, and then say most clearly that they are this cell's.
std::vector<Printed> resultsOfCell(const Output& output, const Choice& choice) {
  std::vector<Printed> results;
  Named earlier;
  forEachLine(output.text, [&](const SharedLine& line) {
    for (const Printed& result : resultsOn(line, output.cell, choice))
      gather(result, earlier, results);
  });
  std::map<std::pair<int, size_t>, std::vector<Printed>> ranked;
  for (const Printed& result : results) {
    const Row counts = countsIn(result, output.cell);
    const size_t clarity = 1 + 2 * counts.fields().size() + (result.isBare ? 0 : 1);
    ranked[{result.numbers.at(kRate).fit, matches(output.cell, counts) ? clarity : 0}].push_back(
        result);
  }
  return ranked.empty() ? results : ranked.rbegin()->second;
}

// Rates that stand alike under one label are a program's tries. As the course has it, the fastest
// stands, and so does one that is called the peak.
Printed chooseAmong(const std::vector<Printed>& results, const Output& output) {
  static const Pattern peak("peak|max|best");
  const auto speedOf = [](const Printed& result) {
    return result[kRate].value * scaleOf(result[kRate]);
  };
  Printed best = results.front();
  std::set<std::string> kinds;
  Candidates candidates;
  for (const Printed& result : results) {
    const Quantity& rate = result[kRate];
    const bool isAlone = result.isBare && countsIn(result, output.cell).empty();
    const std::string place =
        result.isBare ? "" : format("%zu %zu", result.numbers.at(kRate).line->shape, rate.position);
    if (kinds.insert(isAlone ? rate.text : place).second)
      candidates.push_back(result.numbers.at(kRate));
    if (speedOf(result) > speedOf(best)) best = result;
  }
  for (const Printed& result : results) {
    if (result.has(kProbability)) best.numbers.insert(*result.numbers.find(kProbability));
  }
  if (kinds.size() == 1 || peak.isIn(best[kRate].label)) return best;
  output.ask("it printed several numbers that could be its rate", candidates);
}

// A number over 1 is in percent, with or without the sign.
void setProbability(const Quantity& number, Answer& answer) {
  static const Pattern inPercent("%|percent|pct");
  answer.isPercent = number.isPercent() || inPercent.isIn(number.label) || number.value > 1;
  answer.hasProbability = true;
  answer.printed = number.value;
  answer.probability = number.value / (answer.isPercent ? 100 : 1);
  answer.decimals = number.decimals + (answer.isPercent ? 2 : 0);
}

Answer answerOf(const Printed& result, const Output& output, const Choice& choice) {
  const Candidate& rate = result.numbers.at(kRate);
  const Unit& unit = rate.quantity.unit;
  if (scaleOf(rate.quantity) == 0)
    output.ask(rate.quantity.text + ' ' + unit.text + " is no rate of trials");
  if (unit.isUnsure()) {
    throw Unclear(
        format("the first letter of %s may be a prefix. Name the unit, as in "
               "MEASURE=\"MegaTrials/s=%zu\" if it is in millions:\n    %.200s",
               unit.text.c_str(), rate.quantity.position, rate.line->text.c_str()));
  }
  Answer answer;
  answer.hasRate = true;
  answer.rate = output.valueOf(rate, choice) * scaleOf(rate.quantity);
  if (unit.isMeasure() && unit.dimension != "trial/s" && meaningOf(unit.text)["column"] != kRate)
    answer.unit = unit.text;
  answer.counts = countsIn(result, output.cell);
  if (result.has(kProbability)) setProbability(result[kProbability], answer);
  if (result.isBare && result.has(kProbability) &&
      result.numbers.at(kProbability).line == rate.line && choice.isEmpty())
    answer.bareRate = rate;
  return answer;
}

// A bare pair is also read the other way round, unless the evidence for one way is `enough`
// stronger.
std::vector<Answer> answersIn(const Output& output, const Choice& choice, int enough) {
  const std::vector<Printed> results = resultsOfCell(output, choice);
  if (results.empty()) {
    output.ask(choice.isEmpty() ? "no number is a rate in MegaTrials/s"
                                : "no number fits MEASURE=" + choice.text());
  }
  Printed result = chooseAmong(results, output);
  std::vector<Answer> answers = {answerOf(result, output, choice)};
  if (answers[0].bareRate.line && evidenceOfProbability(result[kProbability], output.cell) <
                                      evidenceOfProbability(result[kRate], output.cell) + enough) {
    std::swap(result.numbers[kRate], result.numbers[kProbability]);
    answers.push_back(answerOf(result, output, choice));
  }
  return answers;
}

}  // namespace

double roundingAt(int decimals) { return decimals <= 0 ? 0 : 0.5 * std::pow(0.1, decimals); }

bool Answer::fits(std::uint64_t trials, Expectation expected) const {
  if (!(probability >= 0 && probability <= 1) || trials == 0) return false;
  expected.tolerance += roundingAt(decimals);
  const double hits = std::round(probability * static_cast<double>(trials));
  return isPlausible({static_cast<std::uint64_t>(hits), trials}, expected);
}

std::vector<Answer> readAnswers(const Output& output, const Choice& choice) {
  return answersIn(output, choice, 1);
}

std::vector<Answer> readProbabilities(const Output& output) {
  static const Pattern named("probab|chance");
  std::vector<Answer> answers(1);
  try {
    answers = answersIn(output, Choice(), kProof);
  } catch (const Unclear&) {  // NOLINT(bugprone-empty-catch): the rate is not needed
  }
  if (answers[0].hasProbability) return answers;
  forEachLine(output.text, [&](const SharedLine& line) {
    for (const Quantity& number : line->quantities) {
      const bool isNamed = named.isIn(number.label.empty() ? number.lead : number.label) ||
                           columnOf(number) == kProbability;
      if (isNamed && !answers[0].hasProbability) setProbability(number, answers[0]);
    }
  });
  return answers;
}

}  // namespace mc
