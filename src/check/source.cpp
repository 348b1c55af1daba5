#include "source.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <sstream>

#include "../util/files.h"
#include "../util/pattern.h"

namespace mc {
namespace {

// With spaces for comments and for quoted text, so that every letter keeps its place. The opening
// quote stays: without it, `cout << "a" << b` would look like a launch.
std::string blanked(std::string text) {
  for (size_t at = 0; at < text.size(); ++at) {
    size_t end = at;
    const bool groupsDigits = at > 0 && isDigit(text[at - 1]);  // as in 1'024
    if (text.compare(at, 2, "//") == 0) {
      end = text.find('\n', at);
    } else if (text.compare(at, 2, "/*") == 0) {
      end = std::min(text.find("*/", at + 2), text.size()) + 2;
    } else if (text[at] == '"' || (text[at] == '\'' && !groupsDigits)) {
      for (++end; end < text.size() && text[end] != text[at] && text[end] != '\n'; ++end) {
        if (text[end] == '\\') ++end;
      }
      ++end;
      ++at;
    }
    if (end == at) continue;
    for (; at < std::min(end, text.size()); ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
    --at;
  }
  return text;
}

// A stretch of the preprocessor's output, up to its next line mark.
struct Stretch {
  std::string mark;
  std::string file;
  int firstLine;
  bool isOwn;  // not the system's, the compiler's or a stand-in's
  std::string text;
};

std::vector<Stretch> stretchesOf(const std::string& text, const std::string& fileName) {
  static const Pattern ours(
      "^<|/stand-in/|(^|/)(helper_(cuda|functions|image|string|timer)|exception)\\.h$");
  std::vector<Stretch> stretches = {{"", fileName, 1, true, ""}};
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const size_t open = line.find('"');
    const size_t close = line.rfind('"');
    if (!startsWith(line, "# ") || !isDigit(line[2]) || open == close) {
      stretches.back().text += line + '\n';
      continue;
    }
    const std::string path = line.substr(open + 1, close - open - 1);
    const bool isSystem = contains(line.substr(close), "3");
    stretches.push_back({line + '\n', nameOfFile(path),
                         static_cast<int>(std::strtol(&line[2], nullptr, 10)),
                         !isSystem && !ours.isIn(path), ""});
  }
  return stretches;
}

std::string squeezed(const std::string& text) { return lowered(join(split(text, "_"), "")); }

// Replaces each match that is not between quotes. Line ends stay, so that errors keep their places.
void replaceInCode(std::string& text, const Pattern& pattern,
                   const std::function<std::string(const std::string& match)>& replacement) {
  std::string result;
  size_t done = 0;
  for (Pattern::Match match = pattern.find(blanked(text)); match.found;
       match = pattern.find(match.after)) {
    result += text.substr(done, match.before.size()) + replacement(match.text);
    done += match.before.size() + match.text.size();
  }
  text = result + text.substr(done);
}

// The start of a function's or a variable's declaration, with a __device__ or the like.
std::string declaredForCpu(const std::string& start) {
  static const Pattern word("__(global|device|constant|managed)__");
  static const Pattern constant("const(expr)? [^*]*$|__shared__");
  std::string plain = word.removedFrom(start);
  if (start.back() == '(' || contains(start, "operator"))
    return "__attribute__((no_instrument_function)) " + plain;
  if (constant.isIn(plain)) return plain;
  return format("__attribute__((section(\"standin_%s\"))) ",
                contains(start, "__managed__") ? "managed" : "device") +
         plain;
}

// Each variable tells the stand-in where it is. A section would not do: g++ ignores one in a
// template.
std::string sharedForCpu(const std::string& declaration) {
  static const Pattern word("\\b(static|__shared__)\\b");
  static const Pattern brackets("\\[[^]]*\\]|<[^;]*>|\\{[^}]*\\}");
  static const Pattern lastWord("[a-z0-9_]+[[:space:]]*$");
  std::string text = "static " + word.removedFrom(declaration);
  for (const std::string& declarator : split(brackets.removedFrom(declaration), ",;")) {
    const std::string name = trimmed(lastWord.find(declarator).text, " \t\r\n");
    text += format(" const bool standinShares_%s = standin::share(&%s, sizeof %s);", name.c_str(),
                   name.c_str(), name.c_str());
  }
  return text;
}

// `extern __shared__ int sums[]` becomes a pointer to the stand-in's one such array.
std::string dynamicSharedForCpu(const std::string& declaration) {
  static const Pattern word("\\b(extern|__shared__)\\b");
  static const Pattern array("[a-z0-9_]+ *\\[ *\\]");
  const Pattern::Match match = array.find(word.removedFrom(declaration));
  const std::string name = match.text.substr(0, match.text.find('['));
  return format("%s (*const %s)%s = (decltype(%s))standinDynamicShared", match.before.c_str(),
                name.c_str(), match.after.c_str(), name.c_str());
}

// A system's macro such as NULL cuts the text into several stretches, so this goes from one to the
// next.
struct Nesting {
  bool isInLaunch = false;
  bool isInDeviceHead = false;
  int deviceBraces = 0;
};

// A static variable in a function for the device is on the device too, though it does not say so.
void markDeviceStatics(std::string& text, Nesting& nesting) {
  static const Pattern token(
      "__(global|device)__|[{};]|__shared__ +static|\\bstatic +(const|__[a-z]+__)?");
  replaceInCode(text, token, [&](const std::string& match) {
    if (match == "{" && (nesting.isInDeviceHead || nesting.deviceBraces > 0))
      ++nesting.deviceBraces;
    if (match == "}" && nesting.deviceBraces > 0) --nesting.deviceBraces;
    nesting.isInDeviceHead = match.back() == '_' || (nesting.isInDeviceHead && match.size() > 1);
    return nesting.deviceBraces > 0 && match.back() == ' ' ? match + "__device__ " : match;
  });
}

void rewriteCuda(std::string& text, Nesting& nesting) {
  static const Pattern launchMark(
      "[a-z_:][a-z0-9_:]*[[:space:]]*(<[^<>;]*>)?[[:space:]]*<<[ \t]*<|>>[ \t]*>");
  static const Pattern bounds("__launch_bounds__ *\\([^{;]*[{;]");
  static const Pattern declaration(
      "(const(expr)? +)?__(global|device|constant|managed)__[^(=;[{]*.");
  static const Pattern dynamicShared("(extern +__shared__|__shared__ +extern)[^;]*");
  static const Pattern shared("(static +)?__shared__([^;{]|\\{[^}]*\\})*;");
  replaceInCode(text, launchMark, [&](const std::string& match) -> std::string {
    const bool opens = match.back() == '<';
    if (opens == nesting.isInLaunch || startsWith(match, "operator")) return match;
    nesting.isInLaunch = opens;
    if (!opens) return ")";
    return "standin::launch(" + match.substr(0, match.rfind("<<", match.size() - 3)) + ",";
  });
  replaceInCode(text, bounds, [](const std::string& match) {
    const size_t open = match.find('(');
    size_t end = open + 1;
    for (int depth = 1; depth > 0 && end < match.size(); ++end)
      depth += (match[end] == '(') - (match[end] == ')');
    const std::string check = "standin::requireBounds" + match.substr(open, end - open) + ';';
    return match.substr(end) + (match.back() == '{' ? check : "");
  });
  markDeviceStatics(text, nesting);
  replaceInCode(text, declaration, declaredForCpu);
  replaceInCode(text, dynamicShared, dynamicSharedForCpu);
  replaceInCode(text, shared, sharedForCpu);
}

bool isSame(double written, double number) {
  return std::fabs(written - std::fabs(number)) <= 1e-6 * written;
}

}  // namespace

SourceText::SourceText(const std::string& text, const std::string& fileName) {
  for (const Stretch& stretch : stretchesOf(text, fileName)) {
    if (!stretch.isOwn) continue;
    std::istringstream lines(blanked(stretch.text));
    int number = stretch.firstLine;
    for (std::string code; std::getline(lines, code); ++number) {
      lines_.push_back({format("%s:%d", stretch.file.c_str(), number), code});
      addWordsOf(code);
    }
  }
}

std::set<std::string> functionsDefinedIn(const std::string& text) {
  static const Pattern head(
      "[a-z_][a-z0-9_]*[[:space:]]*\\([^;{}()]*\\)[[:space:]]*(const|try)?[[:space:]]*\\{");
  std::set<std::string> names;
  for (Pattern::Match match = head.find(blanked(text)); match.found;
       match = head.find(match.after)) {
    const std::string name = split(match.text, " \t\r\n(")[0];
    if (!isOneOf(name, "if for while switch catch")) names.insert(name);
  }
  return names;
}

void SourceText::addWordsOf(const std::string& code) {
  const auto isInName = [&](size_t at) { return isAlphanumeric(code[at]) || code[at] == '_'; };
  for (size_t at = 0; at < code.size();) {
    size_t end = at + 1;
    if (isDigit(code[at]) || (code[at] == '.' && isDigit(code[end]))) {
      numbers_.push_back(std::strtod(&code[at], nullptr));
      while (isInName(end) || code[end] == '.') ++end;
    } else if (isInName(at)) {
      while (isInName(end)) ++end;
      addName(code.substr(at, end - at), code.substr(end));
    }
    at = end;
  }
}

void SourceText::addName(const std::string& name, const std::string& rest) {
  const char* next = &rest[std::min(rest.find_first_not_of(" \t=("), rest.size())];
  char* afterNumber = nullptr;
  const double number = std::strtod(next, &afterNumber);
  if (afterNumber != next) constants_.insert({squeezed(name), number});
  for (size_t at = 0; at < name.size(); ++at) {
    const bool startsWord =
        at == 0 || name[at - 1] == '_' || (isLower(name[at - 1]) && isUpper(name[at]));
    if (startsWord) names_.insert(squeezed(name.substr(at)));
  }
}

std::string SourceText::find(const std::string& pattern) const {
  const Pattern wanted(pattern);
  for (const SourceLine& line : lines_) {
    if (wanted.isIn(line.code)) return line.place;
  }
  return "";
}

bool SourceText::hasName(const std::string& input) const {
  const std::string name = squeezed(input.substr(0, input.find('[')));
  // A longer name is unlikely to end another word by chance.
  const Pattern form((name.size() > 3 ? "" : "^[dh]?") + name + "(s|min|max)?$");
  return anyOf(names_, [&](const std::string& each) { return form.isIn(each); });
}

std::vector<double> SourceText::boundsOf(const std::string& input, const std::string& end) const {
  const std::string name = squeezed(input);
  std::vector<double> bounds;
  for (size_t length = name.size(); length > 0 && bounds.empty(); --length) {
    if (length < name.size() && (length < 2 || length + 1 == name.size()))
      continue;  // tx is not txv
    const std::string stem = name.substr(0, length);
    for (const auto& constant : constants_) {
      if (constant.first == stem + end || constant.first == end + stem)
        bounds.push_back(constant.second);
    }
  }
  return bounds;
}

bool SourceText::hasNumber(double number) const {
  return anyOf(numbers_, [&](double written) { return isSame(written, number); });
}

bool SourceText::hasNeighbours(double first, double second) const {
  return std::adjacent_find(numbers_.begin(), numbers_.end(), [&](double one, double next) {
           return isSame(one, first) && isSame(next, second);
         }) != numbers_.end();
}

std::string rewrittenForCpu(const std::string& preprocessed) {
  static const Pattern definition("^#(define|undef) ");
  std::string result;
  Nesting nesting;
  for (const Stretch& stretch : stretchesOf(preprocessed, "")) {
    std::string text;
    std::istringstream lines(stretch.text);
    for (std::string line; std::getline(lines, line);)
      text += (line[0] == '#' && definition.isIn(line) ? "" : line) + '\n';
    if (stretch.isOwn) rewriteCuda(text, nesting);
    result += stretch.mark + text;
  }
  return result;
}

}  // namespace mc
