#include "reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "run.h"

namespace mc {
namespace {

constexpr size_t kMostListed = 12;
constexpr size_t kLongestName = 60;
constexpr size_t kMostShown = 120;  // letters of a line, on either side of a number
constexpr char kHole[] = "{}";
constexpr size_t kNowhere = std::string::npos;

bool isPosition(const std::string& text) { return !text.empty() && allOf(text, isDigit); }

// With single spaces for all but letters, digits and those marks.
std::string keepingOnly(std::string text, const char* marks) {
  const auto isOdd = [&](char letter) {
    return !isAlphanumeric(letter) && !isOneOf(letter, marks);
  };
  std::replace_if(text.begin(), text.end(), isOdd, ' ');
  return join(split(text, " "), " ");
}

// Whatever a program prints, this can stand in a CSV field and a graph's title.
std::string forTitle(const std::string& text) {
  std::string plain = keepingOnly(text, "/%._-()").substr(0, kLongestName);
  return plain.erase(0, plain.find_first_not_of("._-() "));
}

// ---- Pieces of a line --------------------------------------------------------------------------

const Quantity* quantityAround(const Line& line, size_t at) {
  const auto found =
      std::upper_bound(line.quantities.begin(), line.quantities.end(), at,
                       [](size_t place, const Quantity& each) { return place < each.end; });
  return found != line.quantities.end() && found->begin <= at ? &*found : nullptr;
}

bool splitsWord(const std::string& text, size_t at) {
  return at > 0 && isAlphanumeric(text[at - 1]) && isAlphanumeric(text[at]);
}

// Where the piece ends if it stands there, or kNowhere. Blanks do not count, and * is any number.
size_t endOfPiece(const std::string& piece, const Line& line, size_t at) {
  const std::string& text = line.text;
  for (const char letter : piece) {
    if (letter == ' ') continue;
    at = text.find_first_not_of(" \t", at);
    if (at == kNowhere) return at;
    const Quantity* known = letter == '*' ? quantityAround(line, at) : nullptr;
    const size_t end = known != nullptr ? known->end : letter == '*' ? numeralAt(text, at).end : at;
    if (end == at && lowered({letter}) != lowered({text[at]})) return kNowhere;
    at = std::max(end, at + 1);
  }
  return at;
}

// The ways to read the digits that start there, the likeliest first.
std::vector<Quantity> readingsAt(const Line& line, size_t at) {
  std::vector<Quantity> readings;
  const Quantity* known = quantityAround(line, at);
  if (known != nullptr && known->mayBePart)
    readings.push_back(quantityOf(numeralAt(line.text, at, Spaces::Group), line.text));
  if (known != nullptr && known->begin == at) readings.push_back(*known);
  const Numeral numeral = numeralAt(line.text, at);
  if (numeral.end > at) readings.push_back(quantityOf(numeral, line.text));
  for (Quantity& reading : readings) reading.position = known == nullptr ? 0 : known->position;
  return readings;
}

// A piece fits better at the start of a line, and best if it is all of it.
Candidates placesOfPiece(const std::string& piece, const SharedLine& line) {
  const std::string& text = line->text;
  const std::string before = trimmed(piece.substr(0, piece.find(kHole)));
  const std::string after = trimmed(piece.substr(piece.find(kHole) + 2));
  const size_t first = text.find_first_not_of(" \t");
  const size_t last = text.find_last_not_of(" \t");
  Candidates candidates;
  for (size_t start = first; start <= last; ++start) {
    const Quantity* around = quantityAround(*line, start);
    if (isOneOf(text[start], " \t") || (around != nullptr && around->begin < start)) continue;
    if (around == nullptr && splitsWord(text, start)) continue;
    const size_t at = text.find_first_not_of(" \t", endOfPiece(before, *line, start));
    if (at == kNowhere) continue;
    for (const Quantity& reading : readingsAt(*line, at)) {
      const size_t end = endOfPiece(after, *line, reading.end);
      if (end == kNowhere || (!after.empty() && splitsWord(text, end))) continue;
      const bool isAnchored = start == first && piece != kHole;
      candidates.push_back({line, reading, !isAnchored ? 1 : end > last ? 3 : 2});
      break;
    }
  }
  return candidates;
}

// ---- Choosing ----------------------------------------------------------------------------------

// The candidates that fit best. Of those that stand alike on lines that look alike, the last stays.
class Shortlist {
 public:
  Shortlist(const Choice& choice, const Row& cell) : choice_(choice), cell_(cell) {}

  void offer(const SharedLine& line) {
    for (const Candidate& candidate : choice_.candidatesOn(line)) add(candidate);
  }

  void add(const Candidate& candidate) {
    if (candidate.fit < fit_) return;
    if (candidate.fit > fit_) entries_.clear();
    fit_ = candidate.fit;
    Entry& entry = entries_[kindOf(candidate)];
    const size_t shown = choice_.isExact() ? valuesShownOn(candidate.line) : 0;
    entry = {candidate, ++added_, entry.repeats + 1, std::max(entry.valuesShown, shown)};
  }

  // In the order of the output. Many lines have a third number, but only the program's own kind of
  // line shows the cell's values.
  Candidates candidates() const {
    size_t most = 0;
    for (const auto& each : entries_) most = std::max(most, each.second.valuesShown);
    std::map<size_t, Candidate> inOrder;
    for (const auto& each : entries_) {
      if (each.second.valuesShown == most) inOrder[each.second.order] = each.second.last;
    }
    return mapped(inOrder, [](const std::pair<size_t, Candidate>& each) { return each.second; });
  }

  bool isRepeated(const Candidate& chosen) const { return entries_.at(kindOf(chosen)).repeats > 1; }

  using Kind = std::tuple<size_t, size_t, size_t>;
  static Kind kindOf(const Candidate& candidate) {
    const Quantity& quantity = candidate.quantity;
    return Kind(candidate.line->shape, quantity.position,
                quantity.position == 0 ? quantity.begin : 0);
  }

 private:
  struct Entry {
    Candidate last;
    size_t order;
    size_t repeats;
    size_t valuesShown;
  };

  size_t valuesShownOn(const SharedLine& line) {
    if (line == counted_) return shown_;
    std::set<std::string> texts;
    for (const Quantity& quantity : line->quantities) texts.insert(quantity.text);
    counted_ = line;
    shown_ = 0;
    for (const Field& axis : cell_.fields()) shown_ += texts.count(axis.text);
    return shown_;
  }

  const Choice& choice_;
  const Row& cell_;
  std::map<Kind, Entry> entries_;
  int fit_ = 0;
  size_t added_ = 0;
  SharedLine counted_;
  size_t shown_ = 0;
};

// ---- Asking ------------------------------------------------------------------------------------

// That stretch of the line, with a * for each number and for each of the cell's values in a name.
std::string withStars(const Line& line, size_t begin, size_t end, const Row& cell) {
  std::string piece;
  for (size_t at = begin; at < end;) {
    const Quantity* known = quantityAround(line, at);
    const size_t digits = std::min(line.text.find_first_not_of("0123456789", at), end) - at;
    const std::string word = line.text.substr(at, std::max<size_t>(digits, 1));
    const auto isValue = [&](const Field& axis) { return digits > 0 && axis.text == word; };
    const bool varies = known != nullptr || anyOf(cell.fields(), isValue);
    piece += varies ? "*" : word;
    at = known != nullptr ? known->end : at + word.size();
  }
  return piece;
}

// Ever longer pieces of the line around the number. A comma after it would end the piece.
Strings piecesAround(const Candidate& candidate, const Row& cell) {
  const Line& line = *candidate.line;
  const Quantity& number = candidate.quantity;
  const size_t first = number.begin - std::min(number.begin, kMostShown);
  const size_t last =
      std::min({line.text.find(',', number.end), line.text.size(), number.end + kMostShown});
  const size_t label = number.name.empty() ? kNowhere : line.text.rfind(number.name, number.begin);
  const size_t unit = line.text.find(number.unit.text, number.end);
  const size_t endOfUnit = unit == kNowhere ? last : std::min(last, unit + number.unit.text.size());
  Strings pieces;
  for (const size_t begin : {label < first || label == kNowhere ? first : label, first}) {
    for (const size_t end : {number.end, endOfUnit, last}) {
      const std::string piece = withStars(line, begin, number.begin, cell) + kHole +
                                withStars(line, number.end, end, cell);
      pieces.push_back(join(split(piece, " \t"), " "));
    }
  }
  return pieces;
}

// The shortest that means this number and no other on those lines, as a word for a shell.
std::string measureFor(const Candidate& candidate, const std::vector<SharedLine>& lines,
                       const Row& cell) {
  const auto meansIt = [&](const std::string& piece) {
    const Choice choice(piece);
    Shortlist shortlist(choice, cell);
    for (const SharedLine& line : lines) shortlist.offer(line);
    const Candidates meant = shortlist.candidates();
    return meant.size() == 1 && Shortlist::kindOf(meant[0]) == Shortlist::kindOf(candidate);
  };
  Strings pieces = piecesAround(candidate, cell);
  // A line that has only numbers may start with any of them, so the shortest would say too little.
  if (candidate.line->isOnlyNumbers) pieces.erase(pieces.begin(), pieces.end() - 1);
  const auto found = findIf(pieces, meansIt);
  const std::string text =
      found != pieces.end() ? *found : keepingOnly(candidate.quantity.name, "");
  if (text.find_first_of("\"$`\\!") == kNowhere) return '"' + text + '"';
  return '\'' + replaced(text, "'", "'\\''") + '\'';
}

std::string excerptOf(const Candidate& candidate) {
  const size_t first = candidate.quantity.begin - std::min(candidate.quantity.begin, kMostShown);
  return trimmed(candidate.line->text.substr(first, candidate.quantity.begin - first + kMostShown));
}

Reading readingOf(const Output& output, const Choice& choice, const Shortlist& shortlist) {
  const Candidates candidates = shortlist.candidates();
  const std::string wanted =
      choice.isEmpty() ? "is a rate or a time" : "fits MEASURE=" + choice.text();
  if (candidates.size() != 1)
    output.ask((candidates.empty() ? "no number " : "more than one number ") + wanted, candidates);
  const Quantity& chosen = candidates[0].quantity;
  if (!std::isfinite(chosen.value)) fail("it printed %s", chosen.text.c_str());
  const std::string unit = forTitle(chosen.unit.text);
  const std::string unnamed = unit.empty() ? format("Number %zu", chosen.position) : unit;
  return {output.valueOf(candidates[0], choice),
          forTitle(chosen.name).empty() ? unnamed : forTitle(chosen.name), unit, chosen.better,
          shortlist.isRepeated(candidates[0])};
}

}  // namespace

Choice::Choice(const std::string& text) : kind_(Kind::Piece), text_(join(split(text, " \t"), " ")) {
  if (contains(text_, kHole)) return;
  name_ = text_.substr(0, text_.find('=') + 1);
  text_ = trimmed(text_.substr(name_.size()));
  name_ = forTitle(name_);
  kind_ = text_.empty()       ? Kind::AnyMeasure
          : text_ == "wall"   ? Kind::Wall
          : isPosition(text_) ? Kind::Position
                              : Kind::Words;
}

std::string Choice::column() const {
  const std::string column = join(split(keepingOnly(name_.empty() ? text_ : name_, ""), " "), "_");
  return isLetter(column[0]) ? column : "number_" + column;
}

// Words fit by 3 if they are all of its name, by 2 if they are whole words, and by 1 as parts.
int Choice::fitOf(const Quantity& quantity) const {
  if (kind_ == Kind::AnyMeasure) return quantity.isMeasure() ? 1 : 0;
  if (kind_ == Kind::Position) return text_ == std::to_string(quantity.position) ? 1 : 0;
  const auto wordsOf = [](const std::string& text) { return lowered(keepingOnly(text, "")); };
  const std::string wanted = wordsOf(text_);
  if (kind_ != Kind::Words || wanted.empty() || quantity.isUncertainty) return 0;
  const bool startsRow = quantity.position == 1 && wanted == wordsOf(quantity.lead);
  if (wanted == wordsOf(quantity.name) || startsRow) return 3;
  const std::string words =
      ' ' + wordsOf(quantity.lead + ' ' + quantity.name + ' ' + quantity.unit.text) + ' ';
  int fit = 2;
  for (const std::string& word : split(wanted, " "))
    fit = std::min(fit, contains(words, ' ' + word + ' ') ? 2 : contains(words, word) ? 1 : 0);
  return fit;
}

Candidates Choice::candidatesOn(const SharedLine& line) const {
  if (kind_ == Kind::Piece) return placesOfPiece(text_, line);
  Candidates candidates;
  for (const Quantity& quantity : line->quantities) {
    const int fit = fitOf(quantity);
    if (fit == 0) continue;
    candidates.push_back({line, quantity, fit});
    if (!name_.empty()) candidates.back().quantity.rename(name_);
  }
  return candidates;
}

// A piece may have commas before its {}, so it takes in the parts before it.
std::vector<Choice> choicesIn(const std::string& measure) {
  std::vector<Choice> choices;
  for (size_t at = 0, end = 0; at < measure.size(); at = end + 1) {
    const size_t hole = measure.find(kHole, at);
    end = std::min(measure.find(',', hole == kNowhere ? at : hole), measure.size());
    const std::string part = measure.substr(at, end - at);
    if (part.find(kHole) != part.rfind(kHole))
      fail("MEASURE: a piece of a line has one {}, and * for any other number; not '%s'",
           part.c_str());
    const Strings words = split(part, " \t");
    const bool arePositions = allOf(words, isPosition);
    for (const std::string& text : arePositions ? words : Strings{part}) choices.emplace_back(text);
  }
  if (choices.empty()) choices.emplace_back();
  return choices;
}

void Output::ask(const std::string& trouble, Candidates candidates) const {
  const Choice any;
  Shortlist every(any, cell);
  forEachLine(text, [&](const SharedLine& line) {
    for (const Quantity& quantity : line->quantities) every.add({line, quantity, 1});
  });
  std::vector<SharedLine> lines;
  for (const Candidate& each : every.candidates()) {
    if (lines.empty() || lines.back() != each.line) lines.push_back(each.line);
  }
  if (candidates.empty()) candidates = every.candidates();
  if (candidates.empty())
    throw Unclear(trouble + ": it printed none that stands apart from a word" + lastWordsOf(text));

  std::string message = trouble + ". Add the MEASURE that is beside the number you want:";
  std::string shown;
  for (size_t at = candidates.size() - std::min(candidates.size(), kMostListed);
       at < candidates.size(); ++at) {
    const Quantity& number = candidates[at].quantity;
    if (shown != excerptOf(candidates[at]))
      message += "\n    " + (shown = excerptOf(candidates[at]));
    const std::string name = number.name.empty() ? "" : forTitle(number.name) + " = ";
    message += format("\n      %-44s MEASURE=%s",
                      format("position %zu: %s%s %s", number.position, name.c_str(),
                             number.text.c_str(), number.unit.text.c_str())
                          .c_str(),
                      measureFor(candidates[at], lines, cell).c_str());
  }
  throw Unclear(message);
}

double Output::valueOf(const Candidate& chosen, const Choice& choice) const {
  const Quantity& number = chosen.quantity;
  if (number.mayBePart && !choice.isExact()) {
    Candidate first = chosen;
    while (const Quantity* before = quantityAround(*chosen.line, first.quantity.begin - 2)) {
      if (!before->mayBePart) break;
      first.quantity = *before;
    }
    const auto isFirst = [&](const Field& axis) { return axis.text == first.quantity.text; };
    if (!anyOf(cell.fields(), isFirst)) {
      first.quantity = readingsAt(*chosen.line, first.quantity.begin).front();
      ask("a space in " + first.quantity.text + " may part two numbers, or thousands",
          {first, chosen});
    }
  }
  if (number.hasUnclearComma && decimalMark == 0) {
    throw Unclear(number.text +
                  " could have a decimal comma or a thousands mark. Add DECIMAL=, for the first or "
                  "DECIMAL=. for the second:\n    " +
                  excerptOf(chosen));
  }
  return number.hasUnclearComma && decimalMark == ',' ? number.value / 1000 : number.value;
}

std::vector<Reading> readMeasures(const Output& output, const std::vector<Choice>& choices,
                                  double wallSeconds) {
  auto shortlists = mapped(choices, [&](const Choice& one) { return Shortlist(one, output.cell); });
  if (choices.size() > 1 || !choices[0].isWall()) {
    forEachLine(output.text, [&](const SharedLine& line) {
      for (Shortlist& shortlist : shortlists) shortlist.offer(line);
    });
  }
  std::vector<Reading> readings;
  for (size_t at = 0; at < choices.size(); ++at) {
    const Choice& choice = choices[at];
    readings.push_back(
        choice.isWall() ? Reading{wallSeconds, choice.name().empty() ? "Wall time" : choice.name(),
                                  "s", Better::Less, false}
                        : readingOf(output, choice, shortlists[at]));
  }
  return readings;
}

}  // namespace mc
