#import "common.typ": *
#import "results.typ": by-size, by-trials, size-word

= The patterns in the curves

// An axis knows a cell's place along it, and how to name some of those places.
#let axis(of, write, phrase) = {
  let all = subject.rows.map(of).dedup().sorted()
  (of: of, write: write, phrase: phrase, all: all, some: values => phrase(selection(values, all, write)))
}
#let trials-axis = axis(cell => cell.trials, count, text => [#text~trials])
#let size-axis = axis(cell => cell.size, str, text => if on-gpu [BLOCKSIZE~#text] else [#text~thread#if text != "1" [s]])
#let places(axis, cells) = (axis.phrase)(extent(cells.map(axis.of), axis.write))

// A curve for each place on `across` that has more than one cell.
#let curves(across) = {
  across.all.map(place => subject.cells.filter(cell => (across.of)(cell) == place)).filter(curve => curve.len() > 1)
}

// What a curve does, and the cell at which it does it.
#let shape(curve) = {
  let peak = fastest(curve)
  let is-high(cell) = not is-gain(peak.rate / cell.rate)
  let high-at-end = curve.rev().position(cell => not is-high(cell))
  let (kind, turn) = if curve.all(is-high) { ("flat", peak) } else if high-at-end == 0 {
    (if is-high(curve.first()) { "falls" } else { "peaks" }, peak)
  } else if curve.slice(0, -high-at-end).any(is-high) { (if is-high(curve.first()) { "dips" } else { "wavers" }, peak) } else {
    (if high-at-end == 1 { "rises" } else { "levels" }, curve.at(-high-at-end))
  }
  (kind: kind, turn: turn, first: curve.first(), last: curve.last(), left: curve.last().rate / peak.rate)
}

// One sentence for all the curves that have one shape.
#let describe-shapes(along, across) = {
  let shapes = curves(across).map(shape)
  for kind in shapes.map(shape => shape.kind).dedup() {
    let alike = shapes.filter(shape => shape.kind == kind)
    let is-all = alike.len() == across.all.len() and alike.len() > 1
    let (s, is-, its) = if alike.len() == 1 or is-all { ([s], [is], [its]) } else { ([], [are], [their]) }
    let turns = places(along, alike.map(shape => shape.turn))
    let left = extent(alike.map(shape => shape.left), share => percent(share, figures: 2))
    let growth = extent(alike.map(shape => shape.last.rate / shape.first.rate), times)
    let which = (across.some)(alike.map(shape => (across.of)(shape.first)))
    if is-all [Every curve ] else [The curve#if alike.len() > 1 [s] for #which ]
    (
      flat: [#is- flat. ],
      levels: [rise#s and then level#s off, at #turns. ],
      rises: [#is- still rising at #its last point, having grown #growth. ],
      peaks: [rise#s to a peak at #turns and then fall#s, to #left of that peak. ],
      falls: [start#s at #its highest and fall#s, to #left of that. ],
      dips: [dip#s and recover#s. ],
      wavers: [rise#s and then waver#s below #its highest. ],
    ).at(kind)
  }
}

// The widest gap between the curves at any one place, or none if they have too few places in common to tell.
#let gap-between(some, along) = {
  let by-place = along.all.map(place => (str(place), ())).to-dict()
  for cell in some.join() { by-place.at(str((along.of)(cell))).push(cell.rate) }
  let columns = by-place.values()
  let full = columns.filter(rates => rates.len() == some.len())
  if full.len() >= calc.max(2, along.all.len() / 2) {
    calc.max(..columns.filter(rates => rates.len() > 1).map(rates => calc.max(..rates) / calc.min(..rates)))
  }
}

// Neighbouring curves that are alike all the way along, the largest group first. They gather at the high end, so the
// search starts there.
#let bundles(along, across) = {
  let found = ()
  for curve in curves(across).rev() {
    let gap = if found.len() > 0 { gap-between((curve, ..found.first()), along) }
    if gap != none and not is-gain(gap) { found.first().insert(0, curve) } else { found.insert(0, (curve,)) }
  }
  found.filter(bundle => bundle.len() > 1).sorted(key: bundle => bundle.len()).rev()
}

#let describe-bundles(along, across) = for bundle in at-most(2, bundles(along, across)) [
  The curves for #(across.some)(bundle.map(curve => (across.of)(curve.first()))) *lie on top of each other*: they are
  never more than #percent(calc.max(0.001, gap-between(bundle, along) - 1), figures: 2) apart.
]

// The start of a curve, for as long as its rate keeps within a quarter of being proportional to the axis.
#let proportional-start(curve, along) = {
  let slope(cell) = cell.rate / (along.of)(cell)
  let end = curve.position(cell => calc.abs(calc.ln(slope(cell) / slope(curve.first()))) > calc.ln(1.25))
  let start = curve.slice(0, end)
  if (along.of)(start.last()) >= 2 * (along.of)(start.first()) { start }
}

#let describe-dip() = {
  let is-dip((before, at, after)) = 2 * at.rate < calc.min(before.rate, after.rate)
  let dip = curves(size-axis).map(curve => curve.windows(3)).sum(default: ()).find(is-dip)
  if dip != none [The cell at #place-of(dip.at(1)) breaks the pattern, with less than half the rate on either side of it.]
}

#let top = fastest(subject.cells)
#let top-row = at-size(subject.cells, top.size)
#let last-column = at-trials(subject.cells, trials-of(subject.cells).last())

#let finding = if top-row.len() > 1 and not subject.all-marked {
  let (kind, turn, last, left) = shape(top-row)
  let ceiling = if on-gpu and limit-on(subject, last) == "memory" [, as it nears what the card's memory can deliver]
  (
    flat: [The number of trials makes little difference.],
    levels: [The rate climbs with the number of trials and levels off from #count(turn.trials)#ceiling.],
    rises: [The rate climbs with the number of trials, and is still climbing at #count(turn.trials).],
    peaks: [More trials than that lower the rate, to #percent(left, figures: 2) of its peak.],
    falls: [More trials lower the rate, to #percent(left, figures: 2) of its peak.],
    dips: none,
    wavers: [The rate climbs with the number of trials, and then wavers.],
  ).at(kind)
}

#if curves(size-axis).len() + curves(trials-axis).len() == 0 [
  No two #if subject.cells != subject.rows [sound] cells of #name-of(subject) share a #size-word or a number of trials, so
  the run has no curve to describe.
] else [
  Here two rates count as alike if they are within #percent(closeness), and a curve has levelled off from where it stays
  that close to its highest. #if subject.cells.len() < subject.rows.len() [The marked cells are left out.]
]

#if curves(size-axis).len() > 0 [
  *As the number of trials grows* (#see(by-trials)).
  #let start = proportional-start(top-row, trials-axis)
  #if start != none [
    At first the rate grows in proportion to the trials, which is a straight line on logarithmic axes: with #size-of(top),
    #count(start.last().trials) trials take hardly #if start.last().seconds < start.first().seconds [less] else [more] time
    than #count(start.first().trials) (#duration(start.last().seconds) against #duration(start.first().seconds)).
  ]
  #describe-shapes(trials-axis, size-axis)
  #describe-bundles(trials-axis, size-axis)
  #describe-dip()
]

#if curves(trials-axis).len() > 0 [
  *As the #size-word grows* (#see(by-size)).
  #describe-shapes(size-axis, trials-axis)
  #let start = proportional-start(last-column, size-axis)
  #if start != none [
    At #count(start.first().trials) trials the rate is nearly proportional to the #size-word from
    #start.first().size to #start.last().size:
    #times(start.last().size / start.first().size) the #size-word gives #times(start.last().rate / start.first().rate) the rate.
  ]
  #describe-bundles(size-axis, trials-axis)
]

#let gain(column) = fastest(column).rate / calc.min(..column.map(cell => cell.rate))
#let columns = curves(trials-axis).filter(column => column.len() == size-axis.all.len())
#if on-gpu and columns.len() > 1 and is-gain(gain(columns.last()) / gain(columns.first())) [
  #let (few, many) = (columns.first(), columns.last())
  Taken together, the block size matters more when there is more work. At #count(few.first().trials) trials the block sizes
  are #if is-gain(gain(few)) [at most #times(gain(few)) apart] else [all alike], and at #count(many.first().trials) they are up to
  #times(gain(many)) apart.
]
