#import "data.typ": *
#import "style.typ": *

= Why a BLOCKSIZE of 8 matters

#let classic = series("cuda", "classic")
#let eights = at-size(classic, 8)
#let others = classic.filter(cell => cell.size != 8)
#let dispatch = limit("dispatch_blocks_per_second", size: "8")

#let the-cause(eight) = {
  let predicted = model.find(cell => cell.size == 8 and cell.trials == eight.trials)
  if predicted == none [
    Blocks of 8 also mean more blocks to start and fewer threads in flight. Without measurements of the card's limits,
    this run cannot say which of these binds.
  ] else if not is-explained(predicted) [
    The model predicts #duration(predicted.predicted) for this cell, and it took #duration(predicted.measured). So none of
    the limits it knows explains the gap, and the idle lanes are not ruled out.
  ] else if predicted.limit == "dispatch" [
    What binds on this card is *block dispatch*. An empty kernel starts #figure-of(dispatch / 1e6) million blocks of 8 a
    second, which caps the rate at #rate(8 * dispatch / 1e6) even if the threads did nothing. The cell reaches
    #percent(eight.rate / (8 * dispatch / 1e6)) of that cap.
  ] else if predicted.limit == "occupancy" [
    What binds on this card is *occupancy*. With blocks of 8, only #percent(eight.occupancy * eight.lane-use) of the
    threads it could hold are at work, too few to cover the wait for memory. That predicts
    #duration(predicted.predicted), and the cell took #duration(predicted.measured).
  ] else [
    The model puts the largest share of this cell's time down to #predicted.limit: it predicts
    #duration(predicted.predicted), and the cell took #duration(predicted.measured).
  ]

  let tuned = at-trials(at-size(series("cuda", "tuned"), 8), eight.trials)
  if tuned.len() > 0 and tuned.first().rate > 1.5 * eight.rate [
    The idle lanes alone do not explain the rate: `tuned` leaves as many idle, yet reaches #rate(tuned.first().rate) with
    blocks of 8, #times(tuned.first().rate / eight.rate) as much.
  ]
}

#if classic.len() == 0 [
  The run has no GPU timings of `classic`, so it cannot show the effect of the block size.
] else if eights.len() == 0 [
  The run did not measure a BLOCKSIZE of 8; its smallest is #sizes-of(classic).first().
  #if dispatch != none [
    An empty kernel starts #figure-of(dispatch / 1e6) million blocks of 8 a second on this card, so `classic` could not
    pass #rate(8 * dispatch / 1e6) with them. Its best here is #rate(best(classic).rate).
  ]
] else if shared-trials(eights, others).len() == 0 [
  A BLOCKSIZE of 8 reaches #rate(best(eights).rate), but the run has no other block size at the same number of trials
  to set it against.
] else [
  #let trials = shared-trials(eights, others).last()
  #let (eight, other) = (best-at(eights, trials), best-at(others, trials))
  At #count(trials) trials, blocks of 8 give #rate(eight.rate), and the best other size, #other.size, gives
  #rate(other.rate).
  #if other.rate < 1.15 * eight.rate [
    So in this run a BLOCKSIZE of 8 is #if other.rate <= eight.rate [not worse at all] else [not much worse].
  ] else [
    That is *#times(other.rate / eight.rate)* as much. The usual answer is that a warp has 32 lanes, and a block of 8
    leaves 24 of them idle.
    #the-cause(eight)
  ]
]

#let recorded = sizes-of(classic).map(size => at-size(classic, size).first()).filter(cell => none not in (cell.occupancy, cell.lane-use))
#if recorded.len() > 0 {
  block(sticky: true)[For each block size, the share of a warp's lanes that it fills, and of the GPU's warps that can be resident:]
}
#for some in recorded.chunks(10) {
  data-table(
    ("BLOCKSIZE", ..some.map(cell => str(cell.size))),
    (
      ("Lanes in use", ..some.map(cell => percent(cell.lane-use))),
      ("Occupancy (warps)", ..some.map(cell => percent(cell.occupancy))),
    ),
  )
}
