// A probability with its interval, from probability.csv or estimate.csv, and how it stands to the reference.
#import "files.typ": *
#import "words.typ": *

#let half-width(row) = (float(row.high) - float(row.low)) / 2
#let probability-in(row) = chance(float(row.probability), half-width(row))
#let interval-in(row) = (row.low, row.high).map(end => chance(float(end), half-width(row), beside: float(row.high))).join[ to ]

#let reference = number(facts, "reference")
#let is-exact = fact("reference_kind") == "exact"
#let reference-name = if is-exact { "exact value" } else { "stated reference" }

// A stated reference is itself an estimate. Format 1 recorded only the check's whole allowance.
#let slack = if is-exact { 0 } else {
  float(facts.at("reference_accuracy", default: facts.at("reference_tolerance", default: 0)))
}
#let reference-text = if reference != none {
  let figures = fact("reference").split("e").first().replace(".", "").trim("0", at: start).len()
  chance(reference, if slack > 0 { slack } else { reference * calc.pow(10.0, 2 - figures) })
  if slack > 0 [, give or take #chance(slack, 10 * slack, beside: reference)]
}

// How the reference stands to the interval. A near miss is within four standard errors or so of the estimate.
#let standing(row, may-be-rounding) = {
  let (low, high) = (float(row.low), float(row.high))
  let miss = calc.max(low - (reference + slack), (reference - slack) - high)
  let is-near = miss <= half-width(row) and 2 * (reference + slack) >= low
  if miss <= 0 { "inside" } else if is-near { "near" } else if may-be-rounding { "unclear" } else { "far" }
}

#let agreement(row, may-be-rounding: false) = if reference != none {
  (
    inside: [, in agreement with the #reference-name],
    near: [, close to the #reference-name],
    unclear: [, where the #reference-name is #reference-text],
    far: [, which disagrees with the #reference-name],
  ).at(standing(row, may-be-rounding))
}

#let against-reference(row, may-be-rounding: false) = if reference == none [
  The run has no exact value or stated reference to check against.
] else {
  [The #reference-name is #reference-text, which ]
  (
    inside: if slack > 0 [agrees with that interval.] else [lies inside that interval.],
    near: [lies just outside that interval, as happens by chance about one time in twenty.],
    unclear: [lies well outside that interval: either the program rounded what it printed, or its answer is wrong.],
    far: [lies *too far outside that interval for chance to explain*.],
  ).at(standing(row, may-be-rounding))
}
