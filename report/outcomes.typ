#import "common.typ": *

#let study = pairs("outcomes.txt").to-dict()

// A note follows the line that names its figures. Those of older runs have none, and go with the value.
#let notes-on(topic) = {
  let (notes, topics) = ("note", "note_on").map(key => every(key, "outcomes.txt"))
  notes.enumerate().filter(((at, _)) => topics.at(at, default: "value") == topic).map(((_, note)) => note)
}
#let caveats(..topics) = for note in topics.pos().map(notes-on).flatten() { aside([Note], sentence(note)) }

#let statistics = records("outcomes-summary.csv").filter(row => number(row, "value") != none)
#let statistic(name) = statistics.find(row => row.statistic == name)
#let has-interval(row) = none not in (number(row, "low"), number(row, "high"))
#let is-whole(row) = has-interval(row) and (row.value, row.low, row.high).all(field => field.match(regex("^-?\d{1,7}$")) != none)
#let written(row, column: "value") = if is-whole(row) { fixed(float(row.at(column)), 0) } else {
  precise(float(row.at(column)), if has-interval(row) { half-width(row) } else { calc.abs(float(row.value)) / 100 })
}
#let value-of(name) = written(statistic(name))
#let has(..names) = names.pos().all(name => statistic(name) != none)

#let indices = records("outcomes-sensitivity.csv").filter(row => none not in (number(row, "first"), number(row, "total")))
// With one input there is nothing to share out.
#let indices = if indices.len() > 1 { indices.sorted(key: row => -float(row.total)) } else { () }
#let leader-is-clear = indices.len() > 1 and indices.slice(1).all(row => float(row.total_high) < float(indices.first().total_low))

// How far the chance of a hit moves across each input's range, the widest first. A few hits would only rank noise.
#let bands = records("outcomes-inputs.csv").filter(band => band.trials != "0")
#let values-in(band) = if word(band, "low") == none { "" } else if band.low == band.high { " at " + band.low } else {
  " at a mix of " + band.low + " to " + band.high
}
// The bands that hold the same values of a discrete input count as one.
#let stretches(own) = {
  let groups = if values-in(own.first()) == "" { own.chunks(1) } else {
    own.map(values-in).dedup().map(values => own.filter(band => values-in(band) == values))
  }
  let total(group, column) = group.map(band => float(band.at(column))).sum()
  groups.map(group => (hits: total(group, "hits"), share: total(group, "hits") / total(group, "trials"), values: values-in(group.first())))
}
#let swings = bands.map(band => band.input).dedup().map(input => {
  let sorted = stretches(bands.filter(band => band.input == input)).sorted(key: stretch => stretch.share)
  (input: input, low: sorted.first(), high: sorted.last())
}).filter(swing => swing.high.share > swing.low.share and swing.high.hits >= 25).sorted(key: swing => swing.low.share - swing.high.share)

#let tally = records("outcomes-convergence.csv").at(-1, default: none)
#let outcome = if fact("outcome") == none [The outcome] else [The outcome, "#fact("outcome")",]

#let stands-alone = records("probability.csv").len() + records("estimate.csv").len() == 0
#let finding = if has("mean", "p10", "p90") [
  #outcome has a mean of *#value-of("mean")*, and the middle 80% of its values run from #value-of("p10") to #value-of("p90").
  #if leader-is-clear [The input that matters most#if word(study, "sensitivity_of") == "hit" [ for a hit] is #raw(indices.first().input).]
  #if stands-alone and has("probability") [The probability of a hit is #percent(float(statistic("probability").value)).]
  #caveats("value", ..if stands-alone { ("probability",) })
] else if swings.len() > 1 [
  Of the inputs, #raw(swings.first().input) moves the chance of a hit the most.
] else if tally != none [The run tallied the outcomes of #large-count(int(tally.trials)) trials.]

#let statistic-name(name) = if name.match(regex("^p[\d.]+$")) != none { upper(name) } else if name.starts-with("mean_above_") [
  Mean above #upper(name.slice("mean_above_".len()))
] else {
  (
    mean: [Mean],
    deviation: [Standard deviation],
    no_value: [Share with no value],
    probability: [Probability of a hit],
  ).at(name, default: raw(name))
}

#let spread() = {
  if statistics.len() > 0 {
    lead[
      #if has("mean", "deviation") [#outcome has a mean of #value-of("mean") and a standard deviation of #value-of("deviation").]
      #if has("p1", "p50", "p99") [
        #let (low, median, high) = ("p1", "p50", "p99").map(name => float(statistic(name).value))
        Its median is #value-of("p50"), and the middle 98% of its values run from #value-of("p1") to #value-of("p99").
        #if calc.max(high - median, median - low) > 1.5 * calc.min(high - median, median - low) [
          The spread is lopsided, with the longer tail on the #if high - median > median - low [high] else [low] side, so the
          percentiles describe it better than a mean and a deviation do.
        ]
      ]
      #if has("no_value") and float(statistic("no_value").value) > 0 [
        #percent(float(statistic("no_value").value)) of the trials have no value, and are left out of these figures.
      ]
      In #see("statistics"), P10 is the 10th percentile, and so on.
      #if statistics.any(row => row.statistic.starts-with("mean_above_")) [The mean above a percentile is its _expected shortfall_.]
      An interval says how well the trials
      pin that figure down, not how widely the outcome varies.
    ]
    data-table(
      "statistics",
      [The outcome's statistics, with 95% intervals.],
      ("Statistic", "Value", "From", "To"),
      statistics.map(row => (
        statistic-name(row.statistic), written(row),
        ..("low", "high").map(end => if has-interval(row) { written(row, column: end) } else [–]),
      )),
    )
  }
  caveats("value", "probability")
  graph("outcomes-histogram", lead-in: [
    #see("outcomes-histogram") shows how often each value comes up.
    #if has-graph("outcomes-cumulative") [
      #see("outcomes-cumulative") adds those shares up, so that the chance of staying below any value can be read off.
    ]
  ])[The distribution of the outcome.]
  graph("outcomes-cumulative")[The share of the values below each value, with P10, P50 and P90 marked.]
}

#let most-inputs-listed = 12

#let sensitivity() = if indices.len() > 0 {
  let (top, index) = (indices.first(), (row, column) => fixed(float(row.at(column)), 3))
  let with-interval(row, column) = [#index(row, column) (#index(row, column + "_low") to #index(row, column + "_high"))]
  let alone = indices.map(row => float(row.first)).sum()
  let idle = indices.filter(row => float(row.total_high) < 0.01)
  lead[
    Sobol's indices share out the variance of #if word(study, "sensitivity_of") == "hit" [hitting or missing] else [the outcome]
    among the inputs (#see("indices")). An input's
    _first-order_ index is the share that it explains alone, and its _total_ index adds all that it does together with others.
    #if indices.any(row => "+" in row.input) [Names joined by + are correlated, and count as one input.]
    #if leader-is-clear [
      *#raw(top.input) matters most*, with a total index of #index(top, "total"), so it is the one to pin down first.
    ] else [
      #raw(top.input) has the largest total index, #index(top, "total"), but its interval overlaps another input's, so
      the order is not settled.
    ]
    The first-order indices add up to #fixed(alone, 2), so
    #if alone < 0.9 [
      about #percent(1 - calc.max(0, alone), figures: 2) of the variance comes from inputs acting together.
    ] else if alone <= 1.1 [the inputs act mostly on their own.] else [they are still noisy: the true sum is at most 1.]
    #if idle.len() > 0 [
      #if idle.len() > 4 [#idle.len() inputs] else { listed(idle.map(row => raw(row.input))) }
      #if idle.len() == 1 [has] else [each have] a total index below 0.01, and could be fixed with little effect on
      that variance#if has-hit and word(study, "sensitivity_of") != "hit" [, though not always on the chance of a hit].
    ]
  ]
  data-table(
    "indices",
    [
      Sobol's indices with 95% intervals#if word(study, "sensitivity_trials") != none [, from
        #large-count(int(study.sensitivity_trials)) pairs of trials].
      #if indices.len() > most-inputs-listed [These are the #most-inputs-listed largest of #indices.len().]
    ],
    ("Input", "First-order", "Total"),
    at-most(most-inputs-listed, indices).map(row => (raw(row.input), with-interval(row, "first"), with-interval(row, "total"))),
  )
  caveats("indices")
  graph("outcomes-sensitivity", lead-in: [
    In #see("outcomes-sensitivity"), the gap between an input's two bars is what it does only together with others.
  ])[The inputs, ranked by their indices.]
} else { caveats("indices") }

#if tally != none or statistics.len() > 0 [
  = The range of outcomes

  #if has-hit [A probability says how often a trial hits, but not by how much it hits or misses.]
  #let trials = if "trials" in study { study.trials } else if tally != none { tally.trials }
  #if trials != none [This section follows the outcome itself over #large-count(int(trials))
    trials#if word(study, "method") == "sobol" [ of scrambled Sobol points].]

  #spread()

  #if indices.len() > 0 or has-graph("outcomes-inputs") [== Which input matters]
  #sensitivity()

  #graph("outcomes-inputs", lead-in: [
    #see("outcomes-inputs") shows the direction of each input's effect: a flat curve means that, on its own, the input
    does not move the chance of a hit.
    #if swings.len() > 1 [
      #let (input, low, high) = swings.first()
      The chance changes most across the range of #raw(input): between #percent(low.share)#low.values and
      #percent(high.share)#high.values.
    ]
    #if bands.any(band => band.value == "") [
      A ringed point mixes several values of a discrete input, and one of those alone may have a far higher or lower chance.
    ]
  ])[How the chance of a hit changes across each random input's range.]

  #graph("outcomes-samples", lead-in: [
    #see("outcomes-samples") has a point for each of the first trials, placed by the inputs that matter most.
    #if has-hit [Where hits and misses mix, the other inputs decide between them.]
  ])[Single trials, #if has-hit [with the hits marked] else [coloured by their outcome].]

  #if has-graph("outcomes-convergence") {
    [== How the answer settles]
    lead[#see("outcomes-convergence") follows #if has-hit [the probability] else [the mean] as trials are added.
      #if word(tally, "low") != none [Its 95% band narrows as they grow.]]
    graph("outcomes-convergence")[The estimate so far. The axis of trials is logarithmic.]
  }
]
