// The estimates that AXES makes: one for each value that an input is fixed at.
#import "common.typ": *

#let axes = facts.at("estimate_axes", default: "").split()
#let cells = if axes.len() == 0 { () } else { records("estimate.csv").filter(row => word(row, axes.first()) != none) }
#let warnings = at-most(8, every("note", "estimate-axes.txt"))
#let setting-of(cell) = listed(axes.map(axis => [#raw(axis)~=~#cell.at(axis)]))

#let finding = if cells.len() > 0 [
  #let sorted = cells.sorted(key: cell => float(cell.probability))
  #let (least, most) = (sorted.first(), sorted.last())
  #if cells.len() == 1 [
    With #setting-of(most), the probability of a hit is *#probability-in(most)* (95% interval #interval-in(most)).
  ] else if float(least.high) >= float(most.low) [
    Fixing #listed(axes.map(raw)) at the values tried changes the probability of a hit by no more than its intervals allow.
  ] else [
    The probability of a hit goes from *#probability-in(least)* with #setting-of(least) to *#probability-in(most)* with
    #setting-of(most).
  ]
]

#let has-reference = cells.any(cell => number(cell, "reference") != none)
#let reference-in(cell) = if number(cell, "reference") == none [] else { chance(float(cell.reference), half-width(cell)) }

#let section = if cells.len() > 0 [
  = How the probability depends on #listed(axes.map(raw))

  #lead[
    Each row of #see("estimate-cells") is an estimate with #listed(axes.map(raw)) fixed, and the other inputs left to vary.
    #if has-graph("estimate-axes") [#see("estimate-axes") draws them.]
    All have one seed, so their errors may lean the same way.
  ]
  #data-table(
    "estimate-cells",
    [The probability of a hit at each value.],
    (..axes.map(raw), [Method], [Trials], [Probability], [95% interval], ..if has-reference { ([Reference],) }),
    cells.map(cell => (
      ..axes.map(axis => cell.at(axis)),
      cell.method,
      large-count(int(cell.trials)),
      probability-in(cell),
      interval-in(cell),
      ..if has-reference { (reference-in(cell),) },
    )),
  )
  #graph("estimate-axes")[The probability against #raw(axes.first()). An interval may be too narrow to show beside its mark.]
]
