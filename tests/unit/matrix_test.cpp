// A sweep's cells: WHERE, the search and the speedups.
#include <algorithm>
#include <cmath>
#include <set>

#include "../../src/sweep/measure.h"
#include "framework.h"

namespace mc {
namespace {

Matrix matrixOf(const std::string& axes, const std::string& where) {
  Matrix matrix(listsIn(axes));
  if (!where.empty()) matrix.restrictTo(where);
  return matrix;
}

std::string allowed(const std::string& axes, const std::string& where) {
  const Matrix matrix = matrixOf(axes, where);
  Strings cells;
  for (CellNumber cell = 0; cell < matrix.size(); ++cell) {
    if (matrix.allows(cell)) cells.push_back(csvLine(matrix.valuesOf(cell)));
  }
  return join(cells, " ");
}

TEST_CASE("numbers are in order of value, however they are written, and words as they came") {
  CHECK(allowed("T=0.1,1e-3,0.01,-2,.5,1e+1", "") == "-2 1e-3 0.01 0.1 .5 1e+1");
  CHECK(allowed("L=rows,2,columns,1", "") == "rows 2 columns 1");
}

TEST_CASE("WHERE has the precedence and arithmetic of C") {
#define SAME_AS_C(expression) CHECK(parseCondition(#expression, nullptr)(0) == (expression))
  SAME_AS_C(1 + 2 * 3 - 7 / 2 % 2);
  SAME_AS_C(10 - 4 - 3);
  SAME_AS_C(-7 / 2 + -7 % 3 + ~5 + !0);
  SAME_AS_C((0x10 >> 2 << 1) + 010 + 5L);
  SAME_AS_C(0 ? 1 : 0 ? 2 : 3);
#undef SAME_AS_C
  CHECK(parseCondition("1 | 6 ^ 3 & 2 == 2 < 5", nullptr)(0) == 7);
  CHECK(parseCondition("1 || 0 && 0", nullptr)(0) == 1);
  CHECK(parseCondition("1 << 2 + 1", nullptr)(0) == 8);
  CHECK(parseCondition("4K", nullptr)(0) == 4096);
}

TEST_CASE("WHERE knows the axes and their words, and nothing else") {
  CHECK(allowed("T=8,4 R=0,4,8", "R && T % R == 0") == "4,4 8,4 8,8");
  CHECK(allowed("L=rows,columns U=-1,2", "L == rows || U < 0") == "rows,-1 rows,2 columns,-1");
  CHECK_THROWS_WITH(allowed("T=8", "TT > 1"), doctest::Contains("no axis named TT"));
  CHECK_THROWS_WITH(allowed("T=8 R=0", "T % R"), doctest::Contains("zero at T=8 R=0"));
  CHECK_THROWS_WITH(allowed("T=0.5", "T > 0"), doctest::Contains("not a whole number"));
  for (const char* broken : {"T = 8", "(T", "T +", "T T", "T; ls", "T ? 1"})
    CHECK_THROWS_WITH(allowed("T=8", broken), doctest::Contains("WHERE"));
}

template <typename Merit>
Merits searchWith(const Matrix& matrix, std::uint64_t seed, size_t budget, const Merit& merit) {
  Merits known;
  for (CellNumbers next; !(next = nextCellsOfSearch(matrix, seed, known)).empty();) {
    for (const CellNumber cell : next) {
      if (known.size() == budget) return known;
      REQUIRE(matrix.allows(cell));
      REQUIRE(known.emplace(cell, merit(cell)).second);
    }
  }
  return known;
}

TEST_CASE("a search with enough room measures every allowed cell once") {
  const Matrix matrix = matrixOf("A=1,2,3,4,5 B=x,y,z C=1,2,4", "A != C");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto rough = [](CellNumber cell) { return cell % 4 == 0 ? -HUGE_VAL : std::sin(cell); };
    CHECK(searchWith(matrix, seed, 1000, rough).size() == 36);
  }
}

TEST_CASE("a search finds the peak of 1e9 cells, which scattered cells miss") {
  std::string axes;
  for (const char name : std::string("ABCDEFGHI")) axes += format(" %c=0,1,2,3,4,5,6,7,8,9", name);
  const Matrix matrix = matrixOf(axes, "");
  const auto merit = [&](CellNumber cell) {
    double distance = 0;
    double peak = 0;
    for (const Axis& axis : matrix.axes())
      distance += std::fabs(static_cast<double>(axis.placeIn(cell)) - peak++);
    return -distance;
  };
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    CHECK(searchWith(matrix, seed, 120, merit).count(12345678) == 1);
    for (const CellNumber cell : ScatteredCells(matrix, seed).take(120)) CHECK(merit(cell) < 0);
  }
}

TEST_CASE("times that follow Amdahl's law give its fraction back, from any fewest workers") {
  for (const char* counts : {"1,2,4,8", "2,4,8"}) {
    const Matrix matrix = matrixOf(format("N=%s SIZE=small,large", counts), "");
    Table results;
    for (CellNumber cell = 0; cell < matrix.size(); ++cell) {
      Row row = matrix.valuesOf(cell);
      const double fraction = row["SIZE"] == "large" ? 0.9 : 0.5;
      row.set("value", format("%.12g", 1 - fraction + fraction / row.number("N")));
      results.push_back(row);
    }
    const Speedups speedups = speedupsOf(results, matrix, matrix.axes()[0], true);
    CHECK(speedups.fit["setting"] == "SIZE=large");
    CHECK(speedups.fit["parallel_fraction"] == "0.9000");
    CHECK(rowsWhere(speedups.rows, {{"N", "4"}})[0]["parallel_fraction"] == "0.5");
    CHECK(speedups.rows.back()["efficiency"] == (counts[0] == '1' ? "0.588235" : "0.647059"));
  }
}

}  // namespace
}  // namespace mc
