#import "common.typ": *

#let eights = if has-gpu { at-size(gpu-code.cells, 8) } else { () }
#let contest = if has-gpu { head-to-head(eights, gpu-code.cells.filter(cell => cell.size != 8)) }
#let gap = if contest != none { contest.last().rate / contest.first().rate }
#let is-worse = gap != none and gap > 1 + tolerance

= Why a BLOCKSIZE of 8 #if is-worse and gap >= 2 [is so much worse] else if is-worse [is worse] else [can be worse]

#let cap = dispatch-cap(8)
#let idle-lanes = [
  A GPU runs threads in warps of 32, and a warp never spans two blocks. So a block of 8 takes a whole warp and leaves 24 of
  its lanes idle, which can cost up to 4×.
]
#let more-blocks = [
  Small blocks cost in two more ways: there are more blocks to start, and since a multiprocessor holds only so many blocks,
  fewer threads are in flight to cover the wait for memory.
]

#let finding = if is-worse {
  let causes = (
    dispatch: [, because the GPU cannot start that many small blocks any faster],
    occupancy: [, because too few threads are in flight to cover the wait for memory],
  )
  let (eight, other) = contest
  let cause = causes.at(limit-on(gpu-code, eight) + "", default: none)
  [Blocks of #other.size are *#ratio-of(other, eight)* as fast as blocks of 8#cause.]
}

#let the-cause(eight) = {
  let (bound, prediction) = (limit-on(gpu-code, eight), prediction-for(eight))
  if bound == "dispatch" and cap != none [
    What binds on this card is *block dispatch*. With a thread for each, #count(eight.trials) trials take
    #count(calc.ceil(eight.trials / 8)) blocks. An empty kernel starts #figure-of(cap / 8) million blocks of 8 a second,
    which caps the rate at #rate(cap) even if the threads did nothing. The cell reaches #percent(eight.rate / cap) of that cap.
  ] else if bound == "occupancy" [
    What binds on this card is *occupancy*. With blocks of 8, only #percent(prediction.cell.occupancy * prediction.cell.lane-use)
    of the threads that it could hold are at work, too few to cover the wait for memory. That predicts
    #duration(prediction.predicted), and the cell took #duration(eight.seconds).
  ] else if bound != none [
    At this number of trials, though, most of the cell's time is put down to the #bound.
  ] else if eight.marked or eight.printed [
    This cell's rate is #if eight.marked [marked] else [by the program's own timer], so it cannot be set against the
    card's limits to say which of these binds.
  ] else if prediction != none [
    The model predicts #duration(prediction.predicted) for this cell, and it took #duration(eight.seconds). So none of
    the limits it knows explains the gap, and the idle lanes are not ruled out.
  ] else [Without a model of this card, the run cannot say which of these binds.]
}

// Signs that the idle lanes are not the whole story.
#let beyond-lanes(eight, other) = {
  let full-warp = cell-at(gpu-code.cells, 32, eight.trials)
  let rivals = kernels-on("cuda").map(series => (series: series, cell: cell-at(series.cells, 8, eight.trials)))
  let rival = rivals.find(((cell,)) => cell != none and not cell.marked and cell.rate > 1.5 * eight.rate)
  let signs = (
    if is-gain(gap / 4) [the gap is more than 4×],
    if full-warp != none and other.rate > 1.5 * full-warp.rate [
      blocks of 32 leave no lane idle, yet reach only #percent(full-warp.rate / other.rate, figures: 2) of the
      rate of blocks of #other.size],
    if rival != none [
      #name-of(rival.series) leaves as many lanes idle with blocks of 8, yet runs #times(rival.cell.rate / eight.rate) as fast],
  ).filter(sign => sign != none)
  if signs.len() > 0 and not (eight.marked or eight.printed) [That is not the whole answer here:
    #signs.join([; ], last: [; and ]).]
}

#if not has-gpu [
  The run has no GPU timings, so it cannot show the effect of the block size. #idle-lanes #more-blocks
] else if eights.len() == 0 [
  #if at-size(gpu-code.rows, 8).len() > 0 [Every cell with a BLOCKSIZE of 8 is marked, so the run cannot say how it does.] else [
    The run did not measure a BLOCKSIZE of 8; its smallest is #sizes-of(gpu-code.rows).first().]
  #idle-lanes #more-blocks
  #if cap != none [
    An empty kernel starts #figure-of(cap / 8) million blocks of 8 a second on this card, so a kernel with a thread for each
    trial could not pass #rate(cap) with them.
  ]
] else if contest == none [
  A BLOCKSIZE of 8 reaches #rate-in(fastest(eights)), but the run has no other block size at the same number of trials to
  set it against. #idle-lanes #more-blocks
] else [
  #let (eight, other) = contest
  At #count(eight.trials) trials, #name-of(gpu-code) gives #rate-in(eight) with blocks of 8, and #figure-in(other) with blocks of
  #other.size#if is-worse [, which is *#ratio-of(..contest.rev())* as much].
  #if is-worse [
    #idle-lanes #beyond-lanes(eight, other)

    #more-blocks #the-cause(eight)
  ] else [
    So in this run a BLOCKSIZE of 8 is #if gap <= 1 [not worse at all] else [not much worse].
    #if limit-on(gpu-code, eight) == "launch" [With so few trials the launch takes most of the time, and hides the difference.]
    #idle-lanes #more-blocks
  ]
]

#let recorded = if has-gpu {
  sizes-of(gpu-code.rows).map(size => at-size(gpu-code.rows, size).first())
    .filter(cell => none not in (cell.occupancy, cell.lane-use))
} else { () }
#if recorded.len() > 1 {
  lead[#see("occupancy") shows how much of the card each block size can put to work.]
  let parts = recorded.chunks(10)
  captioned-table(
    "occupancy",
    [The share of a warp's lanes that a block fills, of the card's warps that can be resident, and their product.],
    4 * parts.len(),
    for part in parts {
      ruled(("BLOCKSIZE", ..part.map(cell => str(cell.size))), (
        ("Lanes in use", ..part.map(cell => percent(cell.lane-use))),
        ("Occupancy (warps)", ..part.map(cell => percent(cell.occupancy))),
        ("Threads at work", ..part.map(cell => percent(cell.lane-use * cell.occupancy))),
      ))
    },
  )
}
