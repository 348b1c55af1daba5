#import "common.typ": *

= Results

#let top = fastest(subject.cells)
#let size-word = size-word-of(subject)
#let device = if on-gpu { fact("gpu") } else { word(cpu-facts, "cpu") }

#let finding = [
  On the #if device == none { processor(subject) } else { device }, #introduced(subject)#with-setting(subject)
  #if subject.all-marked [ran at #extent(subject.cells.map(cell => cell.rate), figure-of)~#rate-unit.] else [
    reaches *#rate(top.rate)*, with #place-of(top).]
]

#let every-cell = cells + if plain-loop != none { plain-loop.rows }
#let disturbed = every-cell.filter(cell => cell.disturbed != none)
#let disturbances = (
  neighbour: [another process was using the GPU],
  throttled: [the GPU had lowered its clock],
)
#let warnings = (
  if word(names, "all_rows") != none [
    The run has #plural(int(names.all_rows), "row"). The tables and the commentary draw on #grouped(cells.len()) of them, which are
    spread over it and include each kernel's best. The run's CSV files have them all.
  ],
  ..kernels.map(series => {
    let rows = settings-of(series).map(setting => setting.rows).flatten()
    let failed = rows.filter(cell => cell.check == "failed")
    if failed.len() > 0 [
      *The probability from #name-of(series) on the #processor(series) is wrong* in #failed.len() of its
      #plural(rows.len(), "cell"). All the timings of that setting are kept and marked †, but they may not be timings of this problem.
    ] else if series.source == "program" and rows.all(cell => cell.check == "none") [
      Nothing was checked of the answer from #name-of(series) on the #processor(series):
      #if rows.all(cell => cell.probability == none) [it prints no probability.] else [there is no reference to check it against.]
    ]
  }),
  if disturbed.len() > 0 [
    #disturbed.len() of the #plural(every-cell.len(), "timing") #if disturbed.len() == 1 [was] else [were] disturbed:
    #disturbed.map(cell => cell.disturbed).dedup().map(cause => disturbances.at(cause, default: raw(cause))).join[, or ].
    Such a rate may be too low. It is marked † in tables and hollow in graphs, and the commentary leaves it out wherever
    its kernel has sound ones.
  ],
  if not subject.all-marked and top.spread != none and top.spread > wide-spread [
    The best cell is noisy: a rerun may differ from it by #percent(top.spread, figures: 2).
  ],
  if subject.all-marked [
    Every cell of #name-of(subject) is marked, so none is named as the best, and what is said of its curves may not hold.
  ],
).filter(item => item != none)

#let printed = subject.rows.filter(cell => cell.printed)
#let method = if is-foreign(subject) or printed.len() == subject.rows.len() [
  Each rate is the one that the program printed, by its own timer.
  #if on-gpu [If it times its first launch, as the course's skeleton does, the kernel is faster than shown.]
  #if is-foreign(subject) and subject.kernel == "classic" [The graphs file it under the name #raw(subject.kernel).]
] else if subject.source == "imported" or subject.rows.all(cell => cell.measured) [
  Each rate is the median of repeated
  #if on-gpu [launches after a warm-up, with the L2 cache emptied and no transfers.] else [passes after a warm-up.]
  #if subject.source not in ("program", "imported") [Each hit count was checked against a separate count on the host.]
  #if printed.len() > 0 [The exceptions are marked ‡: they are rates that the program printed, by its own timer.]
]

#lead[
  Performance is the number of trials done in a second, in millions (MegaTrials/s). #see("rates") gives it for
  #name-of(subject)#with-setting(subject) on the #processor(subject), with a _cell_ for each #size-word at each number
  of trials (1K is 1024, and 1M is 1024K). #method
]

#let (down, across) = (subject.rows.first().row.down, subject.rows.first().row.across).map(name => columns.at(name))

// A row for each value of the first axis, and a column for each of the second.
#let measure-table(name, caption, entry) = {
  let row-at = finder(subject.rows)
  let counts = trials-of(subject.rows)
  let entry-at(size, trials) = if row-at(size, trials) == none [–] else { entry(row-at(size, trials)) }
  let header = (down.label, ..counts.map(trials => on-axis(across, str(trials))))
  let rows = sizes-of(subject.rows).map(size => (str(size), ..counts.map(trials => entry-at(size, trials))))
  data-table(name, caption, header, rows, most-columns: 9)
}

#measure-table(
  "rates",
  [
    #measures.first().unit of #name-of(subject), with a row for each #size-word and a column for each number of trials.
    #if subject.rows.len() > 1 and not subject.all-marked [The best cell is in bold.]
    #if subject.rows.any(cell => cell.marked) [† marks a cell that was disturbed or whose program gave a wrong probability.]
  ],
  cell => {
    if cell == top and not cell.marked and subject.rows.len() > 1 { strong(figure-in(cell)) } else { figure-in(cell) }
    if cell.printed and printed.len() < subject.rows.len() [‡]
  },
)

#let by-trials = subject.stem + "-vs-" + across.name
#let by-size = subject.stem + "-vs-" + down.name
#let both-graphs(suffix, axes) = {
  graph(by-trials + suffix)[Performance against the number of trials, with a curve for each #size-word. #axes]
  graph(by-size + suffix)[Performance against the #size-word, with a curve for each number of trials. #axes]
}

#lead[
  #see(by-trials) and #see(by-size) draw the table by its rows and by its columns. On their logarithmic axes an equal
  step is an equal ratio, so a small rate is as easy to read as a large one.
]
#both-graphs("")[Both axes are logarithmic.]

#if subject.rows.len() > 1 and has-graph(by-trials + "-linear") {
  lead[
    #see(by-trials + "-linear") and #see(by-size + "-linear") are the same two graphs on linear axes, which show
    differences at their true size but crowd the small values into a corner.
  ]
  both-graphs("-linear")[Both axes are linear.]
}

#for measure in measures.slice(1) {
  let value-in(cell) = number(cell.row, measure.name)
  if subject.rows.all(cell => value-in(cell) == none) { continue }
  let (name, stem) = ("table-" + measure.name, subject.stem + "-" + measure.name + "-vs-")
  lead[#see(name) gives #lower(measure.label) for the same cells. #if measure.better == "min" [Less] else [More] is better.]
  measure-table(name, [#measure.label of #name-of(subject), in #measure.unit.], cell => {
    if value-in(cell) == none [–] else [#figure-of(value-in(cell))#if cell.marked [†]]
  })
  for axis in (across, down) { graph(stem + axis.name)[#measure.label against #axis.label. Both axes are logarithmic.] }
}
