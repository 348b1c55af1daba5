#include "text.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdarg>
#include <cstdlib>
#include <set>
#include <stdexcept>

namespace mc {
namespace {

__attribute__((format(printf, 1, 0))) std::string formatList(const char* pattern,
                                                             va_list arguments) {
  char* letters = nullptr;
  if (vasprintf(&letters, pattern, arguments) < 0) throw std::bad_alloc();
  std::string text = letters;
  std::free(letters);
  return text;
}

}  // namespace

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text = formatList(pattern, arguments);
  va_end(arguments);
  return text;
}

void fail(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const std::string cause = formatList(pattern, arguments);
  va_end(arguments);
  throw std::runtime_error(cause);
}

std::uint64_t parseWhole(const std::string& what, const std::string& text, std::uint64_t least,
                         std::uint64_t most) {
  errno = 0;
  const std::uint64_t value = std::strtoull(text.c_str(), nullptr, 10);
  const bool digitsOnly =
      !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  if (!digitsOnly || errno != 0 || value < least || value > most) {
    fail("%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what.c_str(), least,
         most, text.c_str());
  }
  return value;
}

double parseReal(const std::string& what, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value)) {
    fail("%s needs a number, not '%s'", what.c_str(), text.c_str());
  }
  return value;
}

Strings split(const std::string& text, const char* separators) {
  Strings parts;
  for (size_t start = text.find_first_not_of(separators); start != std::string::npos;) {
    const size_t end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

std::string join(const Strings& parts, const char* separator) {
  std::string text;
  for (const std::string& part : parts) text += (&part == parts.data() ? "" : separator) + part;
  return text;
}

std::string trimmed(const std::string& text, const char* letters) {
  const size_t first = text.find_first_not_of(letters);
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(letters) + 1 - first);
}

std::string literalOf(const std::string& bytes) {
  std::string text = "\"";
  for (size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    if (at % 256 == 255) text += "\" \\\n\"";
    text += {'\\', static_cast<char>('0' + byte / 64), static_cast<char>('0' + byte / 8 % 8),
             static_cast<char>('0' + byte % 8)};
  }
  return text + '"';
}

std::string lowered(std::string text) {
  for (char& letter : text)
    letter = isUpper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
  return text;
}

bool isAmong(const std::string& word, const Strings& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool isOneOf(const std::string& word, const char* words) {
  return contains(format(" %s ", words), ' ' + lowered(word) + ' ');
}

void addOnce(const std::string& word, Strings& words) {
  if (!isAmong(word, words)) words.push_back(word);
}

Strings distinct(const Strings& words) {
  std::set<std::string> seen;
  Strings each;
  for (const std::string& word : words) {
    if (seen.insert(word).second) each.push_back(word);
  }
  return each;
}

std::string wordsOf(const std::vector<std::uint64_t>& numbers) {
  return join(mapped(numbers, [](std::uint64_t number) { return std::to_string(number); }), " ");
}

// Fowler, Noll and Vo's FNV-1a.
std::string digestOf(const std::string& text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return format("%016" PRIx64, hash);
}

std::string plainText(std::string text, char separator) {
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == separator) letter = ' ';
  }
  return text;
}

std::string replaced(const std::string& text, const std::string& old, const std::string& with) {
  std::string result;
  size_t from = 0;
  for (size_t at = 0; (at = text.find(old, from)) != std::string::npos; from = at + old.size()) {
    result.append(text, from, at - from).append(with);
  }
  return result.append(text, from, std::string::npos);
}

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) != 0 ||
      std::ferror(stdout) != 0)
    fail("cannot write the output");
}

void printLine(const std::string& line) { print(line + '\n'); }

void warn(const std::string& sentence) {
  clearProgress();
  std::fprintf(stderr, "warning: %s\n", sentence.c_str());
}

bool printsToTerminal() { return isatty(STDOUT_FILENO) != 0; }

void clearProgress() {
  if (printsToTerminal()) print("\r\033[K");
}

void printProgress(const std::string& line) {
  clearProgress();
  print(line + (printsToTerminal() ? '\r' : '\n'));
}

}  // namespace mc
