#import "common.typ": *
#import "results.typ": size-word
#import "cpu.typ"

= Why they look so

#let classic = classic-on("cuda")

// Why each limit gives the curves their shape, for the cells that it is shown to bind.
#let reasons = (
  launch: cells => [
    *With few trials, the launch is the limit.* Starting a kernel and waiting for one load takes
    #duration(limit("one_load_launch_seconds")) however little it does. In #plural(cells.len(), "cell"), with
    #extent(trials-of(cells), count) trials, that is longer than the work itself. More trials then add little time, so the
    rate climbs with them.
    #let share = trials-of(cells).first() / limit("resident_threads")
    #if share < 0.5 [
      Most of the card is idle: #count(trials-of(cells).first()) trials occupy #percent(share, figures: 2) of the threads
      that it can hold.
    ]
  ],
  dispatch: cells => [
    *With small blocks, block dispatch is the limit.* A thread does one trial, so the smaller the blocks, the more of them
    the GPU must start, and it can start only so many a second. In #plural(cells.len(), "cell"), with
    BLOCKSIZE~#extent(sizes-of(cells), str), that is the slowest step. The rate cannot pass the block size times the
    dispatch rate, so such a curve levels off at a height of its own, and twice the block size allows twice the rate.
  ],
  occupancy: cells => [
    *With too few threads in flight, the wait for memory is the limit.* A GPU hides that wait by running other warps
    meanwhile, but each multiprocessor holds only so many blocks and warps. In #plural(cells.len(), "cell"), with
    BLOCKSIZE~#selection(sizes-of(cells), sizes-of(classic.cells), str), it holds too few threads to cover the wait, so the
    rate follows the number that it can hold.
  ],
  memory: cells => [
    #let ceiling = limit("read_bytes_per_second") / classic.bytes / 1e6
    *With enough work, memory bandwidth is the limit.* Each trial moves #classic.bytes bytes, so the card's
    #bandwidth(limit("read_bytes_per_second")) allows #rate(ceiling). That binds #plural(cells.len(), "cell"), with
    BLOCKSIZE~#selection(sizes-of(cells), sizes-of(classic.cells), str), and
    #if cells.len() > 1 [they reach up to] else [it reaches] #percent(fastest(cells).rate / ceiling, figures: 2) of it.
    #if sizes-of(cells).len() > 1 [The block size does not change the bytes, so these curves share one ceiling.]
  ],
)

// Whether what explains the built-in kernel explains the author's code too.
#let carries-over() = {
  let classic-at = finder(classic.cells)
  let pairs = subject.cells.map(cell => (cell, classic-at(cell.size, cell.trials))).filter(pair => none not in pair)
  let close = pairs.filter(pair => keeps-pace(..pair))
  if pairs.len() == 0 { return }
  if subject.all-marked or subject.cells.any(cell => cell.printed) [
    The rates of #name-of(subject) are #if subject.all-marked [marked] else [by its own timer], so they cannot show whether
    the same limits bind it.
  ] else [
    #name-of(subject) is within #percent(tolerance) of #name-of(classic) in #close.len() of #plural(pairs.len(), "cell"), so
    #if close.len() >= 0.9 * pairs.len() [the same limits account for its curves.] else [
      these limits are not the whole account of its curves.]
    #see("own-code") sets the two side by side.
  ]
}

#let from-the-model() = [
  #lead[
    A kernel takes the time of a launch, plus the time of whichever of the card's resources runs out first. The sweep
    measured each of those limits with kernels that run no trials (#see("limits")). From them alone, with nothing fitted,
    a model predicts the time of each cell of #name-of(classic), and names the largest term as the cell's limit.
  ]
  #let bound-by(name) = model.filter(prediction => prediction.limit == name)
  #let dispatch = limit-rows.filter(row => row.name == "dispatch_blocks_per_second").map(row => float(row.value) / 1e6)
  #data-table(
    "limits",
    [The card's limits, and the number of cells of #name-of(classic) for which each is the largest term.],
    ("Limit", "Measured on this card", "Cells"),
    (
      ("launch", [#duration(limit("empty_launch_seconds")) empty; #duration(limit("one_load_launch_seconds")) with one load]),
      ("dispatch", [#extent(dispatch, figure-of) million blocks a second]),
      ("occupancy", [#figure-of(limit("resident_threads")) threads at once;
        #duration(limit("memory_latency_seconds")) for each load]),
      ("memory", [#bandwidth(limit("read_bytes_per_second")) reading; #bandwidth(limit("copy_bytes_per_second")) copying]),
    ).map(row => (..row, str(bound-by(row.first()).len()))),
    align: (left, left, right),
  )

  #for (name, reason) in reasons {
    let explained = bound-by(name).filter(prediction => prediction.fits).map(prediction => prediction.cell)
    if explained.len() > 0 { reason(explained) + parbreak() }
  }
  #if subject.source in ("program", "kernels") { carries-over() + parbreak() }
  #graph("limit-map", lead-in: [#see("limit-map") shows where each limit applies.])[The limit that the model names for each
    cell of #name-of(classic), and the error of its predicted time.]

  #let misses = model.filter(prediction => not prediction.fits).sorted(key: prediction => -calc.abs(prediction.error))
  #lead[
    The test of this explanation is whether it predicts the
    times#if has-graph("predicted-vs-measured") [ (#see("predicted-vs-measured"))]. It is within
    #percent(tolerance) of the measured time in *#(model.len() - misses.len()) of #plural(model.len(), "cell")*.
    #if misses.len() == 0 [
      Its largest error is #percent(calc.max(..model.map(prediction => calc.abs(prediction.error))), figures: 2).
    ] else [*The model misses the other #misses.len()* (#see("misses")), so the limit that it names there is not established.]
  ]
  #graph("predicted-vs-measured")[Predicted against measured time, on logarithmic axes. A perfect prediction is on the diagonal.]
  #if misses.len() > 0 {
    data-table(
      "misses",
      if misses.len() > 10 [The model's ten worst misses.] else [The cells that the model misses.],
      ("BLOCKSIZE", "Trials", "Limit named", "Predicted", "Measured"),
      at-most(10, misses).map(((cell, limit, predicted)) => (
        str(cell.size), count(cell.trials), limit, duration(predicted), duration(cell.seconds),
      )),
    )
  }
]

#let from-the-times() = [
  #let curves = sizes-of(subject.cells).map(size => at-size(subject.cells, size))
  #let curve = curves.sorted(key: curve => (curve.len(), fastest(curve).rate)).last()
  #let (small, peak) = (curve.first(), fastest(curve))
  A timing is a fixed cost, for #if on-gpu [launching the kernel] else [starting and joining the threads], plus a cost for
  each trial.
  #if curve.len() == 1 [With one number of trials for each #size-word, this run cannot tell the two apart.] else if (
    is-gain(peak.rate / small.rate)
  ) [
    With #size-of(small), #count(small.trials) trials take #duration(small.seconds) and #count(peak.trials) take
    #duration(peak.seconds): #times(peak.trials / small.trials) the work in #times(peak.seconds / small.seconds) the time.
    #if peak.seconds < small.seconds / 2 [
      No fixed cost makes more work so much quicker, so something probably delayed the smaller cell: time it again.
    ] else [
      That is the mark of the fixed cost. More trials spread it more thinly, so the rate climbs until the trials themselves
      take most of the time.
    ]
  ] else [
    With #size-of(small) the rate is already about at its highest at #count(small.trials) trials, so the fixed cost is not
    what shapes that curve.
  ]

  #if on-gpu [
    The height at which a curve levels off is set by whichever resource runs out first. With small blocks that is usually
    the rate at which the GPU can start blocks, or the number of threads that it can hold; with large ones it is usually the
    bandwidth of its memory. The run has no
    #if limit-rows.len() == 0 [measurements of the card's limits] else [sound cell of `classic`]
    to test that against, so no limit is named for a cell.
  ] else [
    #cpu.threads-at-both-ends(subject)

    #cpu.fall(subject)
  ]
]

#if on-gpu and model.len() > 0 { from-the-model() } else { from-the-times() }
