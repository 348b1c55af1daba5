// The author's own programs and kernels: how near they come to the built-in ones, what binds them, and their knobs.
#import "common.typ": *
#import "slowness.typ"

#let has-yardstick(series) = built-in(series.backend).len() > 0 or (series.backend == "openmp" and plain-loop != none)
#let has-more-to-say(series) = has-yardstick(series) or settings-of(series).len() > 1
#let own = kernels.filter(series => series.source in ("program", "kernels") and has-more-to-say(series))
#let key(series, what) = series.stem + "-" + what

#let share-of(cell, theirs, rival) = {
  let ratio = cell.rate / theirs.rate
  if is-gain(ratio) [*#ratio-of(cell, theirs)*] else [*#percent(ratio)#dagger(cell, theirs)* of]
  [ the rate of the built-in #name-of(rival)]
}

#let binds = (
  launch: [the launch, which takes over half of its time],
  dispatch: [block dispatch: the GPU cannot start its blocks any faster],
  occupancy: [occupancy: too few threads are in flight to cover the wait for memory],
  memory: [the bandwidth of the card's memory],
)

#let finding = {
  let (series, classic) = (own.find(series => series.backend == subject.backend), classic-on(subject.backend))
  if series != none and duel(series, classic) != none and not series.all-marked {
    let (cell, theirs) = duel(series, classic)
    let bound = if series.backend == "cuda" { limit-on(series, cell) }
    [At #count(cell.trials) trials, #if series == subject [it] else { introduced(series) } ]
    [#if cell.printed [prints] else [runs at] #share-of(cell, theirs, classic)]
    if classic != subject [, a careful version of the assignment's kernel]
    if bound != none [, and its limit is #if bound == "launch" [the] #bound. ] else [. ]
  }
}

#let what-binds(series, cell, classic) = {
  let (bound, theirs) = (limit-on(series, cell), cell-at(classic.cells, cell.size, cell.trials))
  if cell.printed [
    That is the rate that it printed, by its own timer, so it is not like for like and no limit can be named.
  ] else if cell.marked or model.len() == 0 [
    No limit can be named for #if cell.marked [a marked cell] else [it without a model of the card].
  ] else if bound == "memory" and cell.gigabytes == none [
    It keeps pace with #name-of(classic), which memory bandwidth binds there. If it reads the same tables, *memory* binds it
    too, and only moving fewer bytes would make it much faster.
  ] else if bound != none [
    What binds it there is #binds.at(bound).
  ] else if theirs != none and is-loss(cell.rate / theirs.rate) [
    *None of the card's measured limits is shown to bind it*: #name-of(classic) gets the same trials done in the same blocks in
    #duration(theirs.seconds), and it takes #duration(cell.seconds).
    #if series in slowness.slow [#see("slowness") looks for the cause.] else [
      The rest goes on something that the sweep does not measure, such as double-precision arithmetic, more bytes for each trial,
      or atomic operations.
    ]
  ] else [It is not close enough to any of the card's measured limits for one to be named.]
}

#let first-launch(series, cell) = if series.source == "program" and not cell.printed and cell.first-launch != none [
  #let retimed = series.cells.filter(cell => cell.first-launch != none and not cell.printed)
  #let ratios = retimed.map(cell => cell.rate / cell.first-launch)
  For that cell the program itself printed #rate(cell.first-launch).
  #if is-gain(cell.rate / cell.first-launch) [
    *Its kernel is #times(cell.rate / cell.first-launch) as fast as it says*#if ratios.len() > 1 [, and over all
      cells the ratio is #extent(ratios, times)]. A program that times its one launch, as the course's skeleton does, also
    times whatever the driver must do before a kernel's first run, such as loading it. The rates in this report come from
    repeating that launch once this is done.
  ] else if is-loss(cell.rate / cell.first-launch) [
    That is more than its kernel reaches when the launch is repeated, so its timer may stop before the kernel does, or gain
    from data that is still in the cache.
  ] else [That agrees with the rate measured here.]
]

#let resources(cell) = if ("registers", "local_bytes", "shared_bytes").all(column => number(cell.row, column) != none) [
  #if cell.printed [The kernel that takes it longest] else [Its kernel] has #plural(int(number(cell.row, "registers")), "register") and
  #plural(int(number(cell.row, "local_bytes")), "byte") of local memory for each thread, and #plural(int(number(cell.row, "shared_bytes")), "byte") of
  shared memory for each block.
]

#let beside-plain-loop(series) = if series.backend == "openmp" and duel(series, plain-loop) != none [
  #let (cell, plain) = duel(series, plain-loop)
  A fair yardstick for ordinary C is the plain loop of #see("project1-section"): at #count(cell.trials) trials it runs at
  #rate-in(plain), and #name-of(series) at #figure-in(cell).
]

#let beside-ours(series) = {
  let classic = classic-on(series.backend)
  if duel(series, classic) == none {
    return [
      #if classic != none [#name-of(series) and #name-of(classic) have no number of trials in common to compare them at.]
      #beside-plain-loop(series)
    ]
  }
  let (cell, theirs) = duel(series, classic)
  let others = built-in(series.backend).filter(other => not other.all-marked and at-trials(other.cells, cell.trials).len() > 0)
  let leader = others.sorted(key: other => fastest-at(other.cells, cell.trials).rate).at(-1, default: classic)
  [
    With #place-of(cell), #name-of(series)#with-setting(series) runs at #rate-in(cell). That is
    #share-of(cell, theirs, classic) (#figure-in(theirs))#if leader != classic [, and
      #share-of(cell, fastest-at(leader.cells, cell.trials), leader), the fastest of them].
    #if series.backend == "cuda" { what-binds(series, cell, classic) } else { beside-plain-loop(series) }
    #resources(cell)

    #first-launch(series, cell)
  ]
  let column = at-trials(series.rows, cell.trials).map(cell => (cell, cell-at(classic.rows, cell.size, cell.trials)))
  column = column.filter(((_, theirs)) => theirs != none)
  if series.backend == "cuda" and column.len() > 1 {
    lead[#see(key(series, "sizes")) makes the same comparison at each block size.]
    data-table(
      key(series, "sizes"),
      [#name-of(series) beside #name-of(classic) at #count(cell.trials) trials, in MegaTrials/s.],
      ("BLOCKSIZE", name-of(series), name-of(classic), "Ratio", [Limit on #name-of(series)]),
      column.map(((cell, theirs)) => {
        let bound = if limit-on(series, cell) == none [not established] else { limit-on(series, cell) }
        (str(cell.size), figure-in(cell), figure-in(theirs), ratio-of(cell, theirs), bound)
      }),
    )
  }
}

#let most-settings-listed = 16

#let its-knobs(series) = if settings-of(series).len() > 1 {
  let tops = settings-of(series).map(setting => fastest(setting.cells)).sorted(key: cell => -cell.rate)
  let sound = tops.filter(cell => not cell.marked)
  lead[
    #if word(names, "all_rows") == none [#name-of(series) was built with] else [Of #name-of(series), this report has] #tops.len() settings of its knobs (#see(key(series, "knobs"))).
    #if sound.len() < 2 [Too few of them have an unmarked cell for one to be named as the best.] else [
      #let (first, second, last) = (sound.first(), sound.at(1), sound.last())
      The best setting is #strong(raw(first.setting)), at #rate-in(first).
      #if is-gain(first.rate / last.rate) [
        That is #times(first.rate / last.rate) the rate of the slowest, #raw(last.setting).
      ] else [The knobs make little difference: the slowest setting reaches #percent(last.rate / first.rate) of that.]
      #if none not in (first.spread, second.spread) and first.rate / second.rate - 1 <= calc.max(first.spread + second.spread, 0.01) [
        Its lead over #raw(second.setting) is within the spread of the timings, so a rerun could reverse it.
      ]
    ]
  ]
  data-table(
    key(series, "knobs"),
    [The fastest cell of
      #if tops.len() > most-settings-listed [the #most-settings-listed fastest settings] else [each setting] of #name-of(series).],
    ("Setting", if series.backend == "cuda" { "BLOCKSIZE" } else { "Threads" }, "Trials", "MegaTrials/s"),
    at-most(most-settings-listed, tops).map(cell => (raw(cell.setting), str(cell.size), count(cell.trials), figure-in(cell))),
  )
  for knob in knobs {
    graph(key(series, "vs-" + knob), lead-in: [
      #see(key(series, "vs-" + knob)) changes #raw(knob) alone#if knobs.len() > 1 [, and holds the rest of the setting as it is].
    ])[The effect of #raw(knob) on #name-of(series).]
  }
}

#if own.len() > 0 [
  = The author's code#if own.any(has-yardstick) [ beside the built-in kernels] <own-code>

  #for series in own [
    #if own.len() > 1 [== #name-of(series) on the #processor(series)]
    #beside-ours(series)

    #its-knobs(series)
  ]

  #let overview = own.first().backend + "-kernels"
  #graph(overview, lead-in: [
    #see(overview) sets the #processor(own.first())'s kernels side by side at every number of trials.
  ])[Each kernel at its fastest #size-word-of(own.first()). Both axes are logarithmic.]
]
