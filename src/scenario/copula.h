// A Gaussian copula, which correlates inputs and leaves each its own distribution.
//
//   independent normal scores --(Cholesky factor)--> correlated scores --(inverse CDFs)--> inputs
//
// The compiler works out the factor, so a trial pays one multiply-add for each entry that is not 0.
#pragma once

#include "correlations.h"

namespace mc {
namespace copula {

// ---- The members: the correlated inputs, numbered in the order of their positions ---------------

struct Membership {
  bool at[kInputCount];
};

template <int... Position>
constexpr Membership listMembership(Indices<Position...> /*every*/) {
  return {{isCorrelated(Position)...}};
}

constexpr Membership kIsMember = listMembership(CountUp<kInputCount>::Type());

constexpr int oneIfMember(int position) { return kIsMember.at[position] ? 1 : 0; }
constexpr int membersBefore(int position) { return sumOver(0, position, oneIfMember); }

constexpr int kMaxMembers = 64;  // a bit each in a MemberSet
static_assert(membersBefore(kInputCount) <= kMaxMembers, "at most 64 inputs may be correlated");
constexpr int kMemberCount =
    membersBefore(kInputCount) <= kMaxMembers ? membersBefore(kInputCount) : 0;
using EveryMember = CountUp<kMemberCount>::Type;

constexpr int findMember(int member, int from = 0) {
  return kIsMember.at[from] && member == 0 ? from
                                           : findMember(member - oneIfMember(from), from + 1);
}

struct Positions {
  int at[kMemberCount + 1];
};

template <int... Member>
constexpr Positions listPositions(Indices<Member...> /*every*/) {
  return {{findMember(Member)..., kInputCount}};
}

constexpr Positions kPositions = listPositions(EveryMember());

// ---- The Cholesky factor ------------------------------------------------------------------------

// Normal scores with this correlation have that rank correlation: 2 sin(pi rank / 6), by Pearson.
constexpr double pearsonOf(double rank) { return 2 * constant::sin(rank * constant::kPi / 6); }

constexpr double sumOf() { return 0; }
template <typename... Rest>
constexpr double sumOf(double first, Rest... rest) {
  return first + sumOf(rest...);
}

// A variance this small is rounding: the member follows wholly from those before it.
constexpr double kNoVariance = 1e-10;

template <int Row, int Column, typename Earlier = typename CountUp<Column>::Type>
struct Cholesky;

// kRest is what the columns before it leave of an entry of the correlation matrix.
template <int Row, int... Earlier>
struct Cholesky<Row, Row, Indices<Earlier...>> {
  static constexpr double kRest = 1 - sumOf(constant::square(Cholesky<Row, Earlier>::kValue)...);
  static constexpr double kValue = kRest > kNoVariance ? constant::sqrt(kRest) : 0;
  static constexpr bool kIsPossible =
      kRest >= -kNoVariance && sumOf((Cholesky<Row, Earlier>::kIsPossible ? 0 : 1)...) == 0;
};

template <int Row, int Column, int... Earlier>
struct Cholesky<Row, Column, Indices<Earlier...>> {
  static constexpr double kRest =
      pearsonOf(rankBetween(kPositions.at[Row], kPositions.at[Column])) -
      sumOf((Cholesky<Row, Earlier>::kValue * Cholesky<Column, Earlier>::kValue)...);
  static constexpr double kPivot = Cholesky<Column, Column>::kValue;
  static constexpr double kQuotient = kPivot > 0 ? kRest / (kPivot > 0 ? kPivot : 1) : 0;
  static constexpr bool kIsPossible = kPivot > 0 || constant::square(kRest) <= kNoVariance;
  static constexpr double kValue =
      constant::least(constant::most(kQuotient, -2), 2);  // no overflow
};

// ---- An impossible set is refused, by its inputs' names -----------------------------------------

using MemberSet = uint64_t;

constexpr MemberSet neighboursOf(int member, int last) {
  return last < 0 ? 0
                  : neighboursOf(member, last - 1) |
                        (rankBetween(kPositions.at[member], kPositions.at[last]) != 0
                             ? MemberSet{1} << last
                             : 0);
}

// `found`, and all the members up to `last` that correlations join to it.
constexpr MemberSet joinedTo(MemberSet found, MemberSet visited, int last);

constexpr MemberSet visit(int member, MemberSet found, MemberSet visited, int last) {
  return joinedTo(found | neighboursOf(member, last), visited | MemberSet{1} << member, last);
}

constexpr int firstOf(MemberSet set) { return (set & 1) != 0 ? 0 : 1 + firstOf(set >> 1); }

constexpr MemberSet joinedTo(MemberSet found, MemberSet visited, int last) {
  return found == visited ? found : visit(firstOf(found & ~visited), found, visited, last);
}

// The first member that cannot have its correlations with those before it, and those that they
// join.
constexpr MemberSet blamedAmong(int /*member*/) { return 0; }
template <typename... Rest>
constexpr MemberSet blamedAmong(int member, bool isPossible, Rest... rest) {
  return isPossible ? blamedAmong(member + 1, rest...)
                    : joinedTo(MemberSet{1} << member, 0, member);
}

template <int... Member>
constexpr MemberSet findBlamed(Indices<Member...> /*every*/) {
  return blamedAmong(0, Cholesky<Member, Member>::kIsPossible...);
}

constexpr MemberSet kBlamed = findBlamed(EveryMember());

constexpr bool isAnyBlamed(int member, int end) {
  return member < end && ((kBlamed >> member & 1) != 0 || isAnyBlamed(member + 1, end));
}

constexpr int firstMemberOf(int index) {
  return kMemberCount == 0 ? 0 : membersBefore(firstPositionOf(index));
}

template <int... Index>
constexpr Checks checkPossible(Indices<Index...> /*every*/) {
  return {{scenario::Inputs::mcCheckCorrelations<!isAnyBlamed(
      firstMemberOf(Index), firstMemberOf(Index + 1))>(At<Index>())...}};
}

static_assert(checkPossible(EveryDeclaration()).passed[0], "correlations were refused");

// ---- In a trial ---------------------------------------------------------------------------------

// A declaration with any member in it is drawn by way of normal scores.
constexpr bool hasMembers(int index) { return firstMemberOf(index + 1) > firstMemberOf(index); }

template <int Member>
struct MemberAt {
  static constexpr int kPosition = kPositions.at[Member];
};

template <int Row, int Column>
PORTABLE float addTerm(float sum, float score) {
  constexpr float kWeight = static_cast<float>(Cholesky<Row, Column>::kValue);
  return kWeight == 0 ? sum : fma(kWeight, score, sum);
}

template <int Stride, int Row, int... Column>
PORTABLE void correlateRow(float* scores, Indices<Column...> /*upToRow*/) {
  float sum = 0;
  MC_FOR_EACH(sum = addTerm<Row, Column>(sum, scores[MemberAt<Column>::kPosition * Stride]));
  scores[MemberAt<Row>::kPosition * Stride] = sum;
}

template <int Stride, int... Member>
PORTABLE void correlateAll(float* scores, Indices<Member...> /*every*/) {
  static_cast<void>(scores);  // there may be no members
  MC_FOR_EACH(correlateRow<Stride, kMemberCount - 1 - Member>(
      scores, typename CountUp<kMemberCount - Member>::Type()));
}

// In place, and so from the last row up. There is a table of `Width` scores for each position.
template <int Width>
PORTABLE void correlate(float* scores) {
  for (int at = 0; at < Width; ++at) correlateAll<Width>(scores + at, EveryMember());
}

}  // namespace copula
}  // namespace mc
