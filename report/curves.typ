#import "data.typ": *
#import "style.typ": *

= The patterns in the curves

// Describes rates in the order of x. A curve is flat from where it stays within 10% of its best.
#let shape(curve, place) = {
  if curve.len() == 1 { return [has one point only] }
  let peak = best(curve)
  let is-high(cell) = cell.rate >= 0.9 * peak.rate
  if curve.all(is-high) { return [is flat throughout] }
  let rise = times(peak.rate / curve.first().rate)
  if not is-high(curve.last()) {
    let fall = [#percent(curve.last().rate / peak.rate, figures: 2) of that at #place(curve.last())]
    return if peak == curve.first() [is highest at #place(peak), and ends on #fall] else [
      rises #rise to a peak at #place(peak), and ends on #fall]
  }
  let flat-from = curve.len() - curve.rev().position(cell => not is-high(cell))
  if is-high(curve.first()) [dips between #place(curve.first()) and #place(curve.at(flat-from))] else if flat-from == curve.len() - 1 and peak != curve.last() [
    rises #rise to a peak at #place(peak), dips, and is back near it at #place(curve.last())
  ] else if flat-from == curve.len() - 1 [
    rises #rise, and is still rising at #place(curve.last())] else [
    rises #rise, and is flat from #place(curve.at(flat-from))]
}

// The shape, and the first point short of the end where the rate falls by over half.
#let describe(curve, place) = {
  shape(curve, place)
  let drop = curve.windows(3).find(three => three.at(1).rate < 0.5 * three.at(0).rate)
  if drop != none [; it drops #times(drop.at(0).rate / drop.at(1).rate) at #place(drop.at(1))]
}

#let top = best(main)
#if main.len() == 1 [
  The run has one cell of #raw(main-kernel), #rate(top.rate) with #size-of(top) and #count(top.trials) trials, so it has
  no curve to describe.
] else [
  The best cell is *#rate(top.rate)*, with #size-of(top) and #count(top.trials) trials. Here a curve is called flat from
  the point where it stays within 10% of its own best.

  #if trials-of(main).len() > 1 {
    data-table(
      ("Curve", "Best (MegaTrials/s)", "As the trials grow, it"),
      sizes-of(main).map(size => {
        let curve = at-size(main, size)
        (size-of(curve.first()), figure-of(best(curve).rate), describe(curve, cell => count(cell.trials)))
      }),
      align: (left, right, left),
    )
  }
  #if sizes-of(main).len() > 1 {
    data-table(
      ("Curve", "Best (MegaTrials/s)", [As the #size-word grows, it]),
      trials-of(main).map(trials => {
        let curve = at-trials(main, trials)
        ([#count(trials) trials], figure-of(best(curve).rate), describe(curve, cell => str(cell.size)))
      }),
      align: (left, right, left),
    )
  }
]

= Why they look so

#let from-the-model() = [
  The sweep also timed the card with kernels that run no trials. Each cell's time is predicted from those figures alone,
  with nothing fitted: the time of a launch, plus the longest of what dispatch, occupancy and memory require. The
  largest term is named as the cell's limit.

  #let bound-by(name) = model.filter(cell => cell.limit == name)
  #let bytes = float(fact("classic_bytes_per_trial"))
  #let dispatch = limit-rows.filter(row => row.name == "dispatch_blocks_per_second").map(row => float(row.value) / 1e6)
  #data-table(
    ("Limit", "Measured on this card", "Cells bound"),
    (
      ("launch", [#duration(limit("empty_launch_seconds")) empty; #duration(limit("one_load_launch_seconds")) with one load]),
      ("dispatch", [#figure-of(calc.min(..dispatch)) to #figure-of(calc.max(..dispatch)) million blocks/s, by block size]),
      ("occupancy", [#grouped(int(limit("resident_threads"))) threads at once; #duration(limit("memory_latency_seconds")) for each load]),
      ("memory", [#bandwidth(limit("read_bytes_per_second")) reading; #bandwidth(limit("copy_bytes_per_second")) copying]),
    ).map(row => (..row, str(bound-by(row.first()).len()))),
    align: (left, left, right),
  )

  #let reasons = (
    launch: [the launch takes longer than the work. Most of the time is then a fixed cost, so the rate grows with the trials],
    dispatch: [the GPU cannot start blocks any faster. The rate is then the block size times the dispatch rate, so it levels off at a height set by the block size],
    occupancy: [too few threads are in flight to cover the wait for memory, so the rate follows the number of threads that the GPU can hold],
    memory: [each trial's #bytes bytes cannot be moved any faster. Reading alone allows #rate(limit("read_bytes_per_second") / bytes / 1e6), whatever the block size],
  )
  #for (name, reason) in reasons {
    let explained = bound-by(name).filter(is-explained)
    if explained.len() > 0 [- In #plural(explained.len(), "cell") that the model fits, #reason.]
  }

  #let misses = model.filter(cell => not is-explained(cell)).sorted(key: cell => -calc.abs(cell.error))
  The prediction is within #percent(tolerance) of the measured time in *#(model.len() - misses.len()) of
  #plural(model.len(), "cell")*.
  #if misses.len() == 0 [
    Its largest error is #percent(calc.max(..model.map(cell => calc.abs(cell.error))), figures: 2).
  ] else [
    *The model misses the other #misses.len()*, so the limit it names there is not established.
    #if misses.len() > 10 [These are the ten worst:]
    #data-table(
      ("BLOCKSIZE", "Trials", "Limit named", "Predicted", "Measured"),
      misses.slice(0, calc.min(10, misses.len())).map(cell => (
        str(cell.size), count(cell.trials), cell.limit, duration(cell.predicted), duration(cell.measured),
      )),
    )
  ]

  #graph("limit-map")
  #graph("predicted-vs-measured")
]

#let from-the-times() = [
  #if on-gpu [The run has no measurements of the card's limits for this kernel, so no limit can be named for a cell.] else [
    The model of limits describes a GPU, so it does not apply to this run.]
  #let curve = sizes-of(main).map(size => at-size(main, size)).sorted(key: curve => (curve.len(), best(curve).rate)).last()
  #if curve.len() == 1 [With one number of trials for each #size-word, fixed cost cannot be told from the cost of a trial.] else [
    #let (small, large) = (curve.first(), curve.last())
    #let gain = large.rate / small.rate
    The times themselves show this much. With #size-of(small), #count(small.trials) trials take #duration(small.seconds) and
    #count(large.trials) take #duration(large.seconds): #times(large.trials / small.trials) the work in
    #times(large.seconds / small.seconds) the time.
    #if gain > 1.1 [That is the mark of a fixed cost for each #if on-gpu [launch] else [pass], which more trials spread more thinly.] else if gain < 0.9 [
      A trial so costs more in the larger run, which a fixed cost cannot explain.] else [
      A trial so costs about the same at both ends.]
  ]
]

#if model.len() > 0 { from-the-model() } else { from-the-times() }
