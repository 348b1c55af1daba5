// What a program, or a tool that runs it, prints when it has not done its work.
#include <set>

#include "../util/pattern.h"
#include "reader.h"
#include "run.h"

namespace mc {
namespace {

constexpr size_t kLongestLine = 1000;

// Far quicker than a pattern, which most lines are thus spared.
bool mayComplain(const std::string& text) {
  static const Strings hints =
      split("fail error mismatch correct wrong unsuccess sanitizer not false", " ");
  const std::string lower = lowered(text);
  return anyOf(hints, [&](const std::string& hint) { return contains(lower, hint); });
}

// Of a long line only the end is read, which follows any dots of progress.
std::string firstLineOf(const std::string& output,
                        const std::function<bool(const std::string&)>& fits) {
  for (const std::string& whole : split(output, "\r\n")) {
    const std::string line = whole.substr(whole.size() - std::min(whole.size(), kLongestLine));
    if (mayComplain(line) && fits(cleaned(line))) return tidied(cleaned(line));
  }
  return "";
}

// A count of nothing is no complaint, and nor is a numerical error or a chance of failure.
bool isComplaint(const std::string& line) {
  static const std::string kWord = "(fail(ed|s|ures?)?|errors?|mismatch(es|ed)?|incorrect|wrong)";
  static const std::string kNouns =
      "( "
      "+(rate|ratio|probability|count|found|detected|tests?|cases?|checks?|elements?|values?|"
      "results?|answers?))*";
  static const Pattern numbering(
      "(\\b(test|case|check|run|trial|iteration|step|rank|thread|block|kernel) "
      "+#?|\\b[a-z0-9_]{1,3} *= *)[0-9]+\\b");
  static const Pattern sound(
      "(^|[ ,;:(|[])(0|no|zero|none|without|not)( ?(/|of|out of) ?[0-9]+)?( +[a-z]+){0,2} +" +
      kWord + "|" + kWord + kNouns +
      " *[:=]? *((0|none|no|false|0\\.0+%?)($|[,;/)|]|\\.$)|(0|none|0\\.0+%?) +[^ !v])|" +
      "(errors?|failures?|fail rate)" + kNouns + " *[:=]? *[-+]?([0-9]*\\.[0-9]|[0-9]+e-)|" +
      "\\b(if|for|on|of|to|may|will|would|pass/) ?" + kWord + "|pass/fail");
  static const Pattern complaint(
      "\\b(fail|failed|mismatch|mismatched|incorrect|wrong|unsuccessful)($|[^-a-z_]|-[^a-z])|"
      "\\bnot (ok|correct|pass|passed|match|equal|verified)\\b|error *[:=] *-?(nan|inf)\\b|"
      "\\b((correct|verified|passed|valid|success)\"? *[:=?] *false|correct *[:=?] *no)\\b|"
      "(^|[^a-z ]|fatal) *(error|failure) *([]:] *[a-z]|!|\\.? *$| (at|in) .*!=)|"
      "(^|[^0-9.])[1-9][0-9]* (errors|failures|mismatches|(error|failure)( found| detected|[,.!]| "
      "*$))|"
      "(errors|failures|mismatches)" +
      kNouns + " *[:=] *[1-9]");
  return complaint.isIn(sound.removedFrom(numbering.removedFrom(line)));
}

}  // namespace

// "Last CUDA error: no error" is none, and nor is the numerical "CUDA error = 1.2e-07".
std::string toolFailureIn(const std::string& output) {
  static const Pattern failure(
      "(CUDA|OpenCL) (failure|error)|\\bcl(Create|Build|Set|Enqueue)[a-z]+.* failed");
  static const Pattern none(
      "no (CUDA )?(error|failure)|success|(error|failure)[a-z ]*[:=] "
      "*((0|none)\\b|[0-9]+(\\.[0-9]|e-))");
  static const Pattern sanitizer(
      ":[0-9]+: runtime error: |(ERROR|WARNING): [a-z]+Sanitizer: |(ERROR|RACECHECK) SUMMARY: "
      "[1-9]");
  const std::string ofDevice = lowered(firstLineOf(
      output, [](const std::string& line) { return failure.isIn(line) && !none.isIn(line); }));
  if (!ofDevice.empty())
    return contains(ofDevice, "cuda") ? "it reported a CUDA failure"
                                      : "it reported an OpenCL failure";
  const std::string found =
      firstLineOf(output, [](const std::string& line) { return sanitizer.isIn(line); });
  return found.empty() ? "" : "a sanitizer found a fault: " + found;
}

// A table's heading is read with each number under it.
std::string complaintIn(std::string output, const std::string& expected) {
  if (!mayComplain(output)) return "";
  std::set<std::string> headings;
  std::string underHeadings;
  forEachLine(output, [&](const SharedLine& line) {
    for (const Quantity& number : line->quantities) {
      if (!mayComplain(number.label) || contains(line->text, number.label)) continue;
      headings.insert(number.label);
      underHeadings += '\n' + number.label + ": " + number.text;
    }
  });
  const bool excuses = isComplaint(expected + ": 1");
  return firstLineOf(output += underHeadings, [&](const std::string& line) {
    const auto isOwn = [&](const std::string& heading) {
      return contains(line, heading) && !startsWith(line, heading + ": ");
    };
    return !anyOf(headings, isOwn) && isComplaint(excuses ? replaced(line, expected, " ") : line);
  });
}

bool hasWholeWords(const std::string& output, const std::string& words) {
  // Whether the letter at `outer` carries on the word or the number that ends at `inner`.
  const auto goesOn = [&](size_t inner, size_t outer, size_t beyond) {
    if (outer >= output.size()) return false;
    const auto isInWord = [&](size_t at) {
      return isAlphanumeric(output[at]) || output[at] == '_';
    };
    const bool isPoint = output[outer] == '.' && beyond < output.size() && isDigit(output[beyond]);
    const bool isSign = output[outer] == '-' && outer < inner;
    return isInWord(inner) && (isInWord(outer) || (isDigit(output[inner]) && (isPoint || isSign)));
  };
  for (size_t at = output.find(words); at != std::string::npos; at = output.find(words, at + 1)) {
    const size_t end = at + words.size();
    if (words.empty() || !(goesOn(at, at - 1, at - 2) || goesOn(end - 1, end, end + 1)))
      return true;
  }
  return false;
}

}  // namespace mc
