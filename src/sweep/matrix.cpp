#include "matrix.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "../util/pattern.h"

namespace mc {
namespace {

constexpr size_t kMostMeasured = 10000;
constexpr CellNumber kMostListed = 10000000;
constexpr CellNumber kMostCells = 1000000000;

bool allFit(const Strings& values, const Pattern& pattern) {
  return allOf(values, [&](const std::string& value) { return pattern.isIn(value); });
}

size_t placeOf(const std::string& word, const Strings& words) {
  return static_cast<size_t>(std::find(words.begin(), words.end(), word) - words.begin());
}

bool areNumbers(const Strings& values) {
  static const Pattern number("^[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)(e[-+]?[0-9]+)?$");
  return allFit(values, number);
}

// ---- WHERE -------------------------------------------------------------------------------------

using Whole = std::int64_t;
using Bits = std::uint64_t;  // overflow wraps, as it does in the preprocessor

Whole divisor(Whole dividend, Whole value) {
  if (value == 0) fail("it divides by zero");
  return value == -1 && dividend == INT64_MIN ? 1 : value;
}

Whole shifted(Whole value, Whole left) {
  if (left < 0) return value >> std::min<Bits>(0 - Bits(left), 63);
  return left > 63 ? 0 : Whole(Bits(value) << left);
}

struct Operator {
  int precedence;
  Whole (*apply)(Whole, Whole);
};

const std::map<std::string, Operator>& binaryOperators() {
  static const std::map<std::string, Operator> operators = {
      {"||", {1, nullptr}},
      {"&&", {2, nullptr}},
      {"|", {3, [](Whole a, Whole b) { return a | b; }}},
      {"^", {4, [](Whole a, Whole b) { return a ^ b; }}},
      {"&", {5, [](Whole a, Whole b) { return a & b; }}},
      {"==", {6, [](Whole a, Whole b) { return Whole(a == b); }}},
      {"!=", {6, [](Whole a, Whole b) { return Whole(a != b); }}},
      {"<", {7, [](Whole a, Whole b) { return Whole(a < b); }}},
      {"<=", {7, [](Whole a, Whole b) { return Whole(a <= b); }}},
      {">", {7, [](Whole a, Whole b) { return Whole(a > b); }}},
      {">=", {7, [](Whole a, Whole b) { return Whole(a >= b); }}},
      {"<<", {8, shifted}},
      {">>", {8, [](Whole a, Whole b) { return shifted(a, Whole(0 - Bits(b))); }}},
      {"+", {9, [](Whole a, Whole b) { return Whole(Bits(a) + Bits(b)); }}},
      {"-", {9, [](Whole a, Whole b) { return Whole(Bits(a) - Bits(b)); }}},
      {"*", {10, [](Whole a, Whole b) { return Whole(Bits(a) * Bits(b)); }}},
      {"/", {10, [](Whole a, Whole b) { return a / divisor(a, b); }}},
      {"%", {10, [](Whole a, Whole b) { return a % divisor(a, b); }}},
  };
  return operators;
}

// As in C, or with the K, M or G of a count.
Whole valueOf(const std::string& literal) {
  static const Pattern ending("^(u?l{0,2}|[kmg])$");
  char* rest = nullptr;
  errno = 0;
  const Whole value = std::strtoll(literal.c_str(), &rest, 0);
  if (errno != 0 || !ending.isIn(rest)) fail("WHERE: '%s' is not a whole number", literal.c_str());
  const size_t unit = std::string("KMG").find(static_cast<char>(std::toupper(*rest)));
  return unit == std::string::npos ? value : shifted(value, 10 * Whole(unit + 1));
}

// By precedence climbing.
class Parser {
 public:
  Parser(std::string text, std::function<Expression(const std::string&)> lookUp)
      : rest_(std::move(text)), lookUp_(std::move(lookUp)) {
    advance();
  }

  Expression upTo(const std::string& end) {
    Expression whole = conditional();
    expect(end);
    return whole;
  }

 private:
  std::string advance() {
    static const Pattern token("[a-z0-9_.]+|&&|[|][|]|<<|>>|[<>=!]=|[^[:space:]]");
    const Pattern::Match next = token.find(rest_);
    std::string passed = token_;
    token_ = next.text;
    rest_ = next.after;
    return passed;
  }

  void expect(const std::string& wanted) {
    if (token_ != wanted) refuse();
    advance();
  }

  [[noreturn]] void refuse() const {
    if (token_.empty()) fail("WHERE ends too soon");
    fail("WHERE: '%s' is out of place%s", token_.c_str(), token_ == "=" ? "; == compares" : "");
  }

  Expression conditional() {
    Expression test = binary(1);
    if (token_ != "?") return test;
    advance();
    const Expression yes = upTo(":");
    const Expression no = conditional();
    return [=](Bits cell) { return test(cell) != 0 ? yes(cell) : no(cell); };
  }

  Expression binary(int lowest) {
    Expression left = unary();
    while (binaryOperators().count(token_) > 0 &&
           binaryOperators().at(token_).precedence >= lowest) {
      const bool isOr = token_ == "||";
      const Operator sign = binaryOperators().at(advance());
      const Expression right = binary(sign.precedence + 1);
      left = [=](Bits cell) -> Whole {
        if (sign.apply != nullptr) return sign.apply(left(cell), right(cell));
        return isOr ? left(cell) != 0 || right(cell) != 0 : left(cell) != 0 && right(cell) != 0;
      };
    }
    return left;
  }

  Expression unary() {
    const char first = token_[0];
    if (std::isalpha(first) != 0 || first == '_') return lookUp_(advance());
    if (std::isdigit(first) != 0) {
      const Whole value = valueOf(advance());
      return [=](Bits /*cell*/) { return value; };
    }
    if (token_.size() != 1 || !contains("(!~-+", token_)) refuse();
    advance();
    Expression operand = first == '(' ? upTo(")") : unary();
    if (first == '!') return [=](Bits cell) { return Whole(operand(cell) == 0); };
    if (first == '~') return [=](Bits cell) { return ~operand(cell); };
    if (first == '-') return [=](Bits cell) { return Whole(0 - Bits(operand(cell))); };
    return operand;
  }

  std::string token_;
  std::string rest_;
  std::function<Expression(const std::string&)> lookUp_;
};

}  // namespace

Expression parseCondition(const std::string& text,
                          const std::function<Expression(const std::string& name)>& lookUp) {
  return Parser(text, lookUp).upTo("");
}

bool Axis::hasOnlyCounts() const {
  static const Pattern count("^[1-9][0-9]*$");
  return allFit(values, count);
}

Strings inOrder(const Strings& values) {
  Strings each = distinct(values);
  if (areNumbers(each))
    sortBy(each, [](const std::string& value) { return std::strtold(value.c_str(), nullptr); });
  return each;
}

Matrix::Matrix(const Row& lists) {
  for (const Field& list : lists.fields()) {
    const Strings values = inOrder(split(list.text, ", "));
    for (Axis& earlier : axes_) earlier.stride *= values.size();
    axes_.push_back({list.column, values, areNumbers(values), 1});
    size_ *= values.size();
    if (size_ > kMostCells)
      fail("the axes make over 1e9 cells, which is the most that SEARCH takes");
  }
}

bool Matrix::knows(const std::string& condition) const {
  bool knowsAll = true;
  parseCondition(condition, [&](const std::string& name) {
    knowsAll = knowsAll && (isAmong(name, names()) || isAmong(name, words()));
    return Expression();
  });
  return knowsAll;
}

// Each word among the values stands for a number of its own, so that LAYOUT == rows does as it
// says.
Expression Matrix::meaningOf(const std::string& name) const {
  static const Pattern word("^[a-z_]");
  constexpr std::int64_t kFirstWord = std::int64_t{1} << 62;
  const Strings all = words();
  const auto numberFor = [&](const std::string& value) -> std::int64_t {
    if (word.isIn(value)) return kFirstWord + static_cast<std::int64_t>(placeOf(value, all));
    return parseCondition(value, nullptr)(0);
  };

  if (!isAmong(name, names()) && isAmong(name, all)) {
    const std::int64_t number = numberFor(name);
    return [=](CellNumber /*cell*/) { return number; };
  }
  const Axis named = axis(name, "WHERE");
  const std::vector<std::int64_t> numbers = mapped(named.values, numberFor);
  return [=](CellNumber cell) { return numbers[named.placeIn(cell)]; };
}

const Axis& Matrix::axis(const std::string& name, const char* variable) const {
  const size_t place = placeOf(name, names());
  if (place < axes_.size()) return axes_[place];
  fail("%s: there is no axis named %s. The axes are %s.", variable, name.c_str(),
       join(names(), ", ").c_str());
}

bool Matrix::allows(CellNumber cell) const {
  try {
    return !where_ || where_(cell) != 0;
  } catch (const std::exception& failure) {
    fail("WHERE: %s at %s", failure.what(), settingOf(valuesOf(cell)).c_str());
  }
}

CellNumbers Matrix::everyCell() const {
  CellNumbers cells;
  const bool canList = size_ <= kMostListed;
  for (CellNumber cell = 0; canList && cell < size_ && cells.size() <= kMostMeasured; ++cell) {
    if (allows(cell)) cells.push_back(cell);
  }
  if (canList && cells.size() <= kMostMeasured) return cells;
  fail("the axes make %" PRIu64
       " cells, and a sweep measures %zu at most. Shorten some, or look for the best with "
       "SEARCH=200.",
       size_, kMostMeasured);
}

CellNumber Matrix::cellOf(const Row& values) const {
  CellNumber cell = 0;
  for (const Axis& each : axes_) {
    const size_t place = placeOf(values[each.name], each.values);
    if (place == each.values.size()) return size_;
    cell = each.moved(cell, place);
  }
  return cell;
}

}  // namespace mc
