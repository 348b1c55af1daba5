// A probability with its interval, from probability.csv or estimate.csv, and how it stands to the reference.
#import "files.typ": *
#import "words.typ": *

#let half-width(row) = (float(row.high) - float(row.low)) / 2
#let probability-in(row) = chance(float(row.probability), half-width(row))
#let interval-in(row) = (row.low, row.high).map(end => chance(float(end), half-width(row), beside: float(row.high))).join[ to ]

#let reference = number(facts, "reference")
#let is-exact = fact("reference_kind") == "exact"
#let reference-name = if is-exact { "exact value" } else { "stated reference" }

// A stated reference is itself an estimate.
#let slack = if is-exact { 0 } else { float(facts.at("reference_tolerance", default: 0)) }
#let reference-text = if reference != none {
  chance(reference, if slack > 0 { slack } else { reference * 1e-7 })
  if slack > 0 [, give or take #chance(slack, 10 * slack, beside: reference)]
}

// How far the reference lies outside the interval.
#let miss(row) = calc.max(0, float(row.low) - (reference + slack), (reference - slack) - float(row.high))

#let agreement(row) = if reference != none {
  if miss(row) <= half-width(row) [, in agreement with the #reference-name] else [, which disagrees with the #reference-name]
}

#let against-reference(row) = if reference == none [The run has no exact value or stated reference to check against.] else [
  The #reference-name is #reference-text, which
  #if miss(row) == 0 { if slack > 0 [agrees with that interval.] else [lies inside that interval.] } else if (
    miss(row) <= half-width(row)
  ) [lies just outside that interval, as happens by chance about one time in twenty.] else [
    lies *too far outside that interval for chance to explain*.]
]
