#import "common.typ": *
#import "estimate-axes.typ" as axes
#import "regions.typ"

// A row for each method, the most precise first. Format 1 had one method, and did not name it.
#let uncertainty(estimate) = if half-width(estimate) > 0 { half-width(estimate) } else { calc.inf }
#let estimates = records("estimate.csv").filter(row => row not in axes.cells).map(row => (method: "plain") + row).sorted(key: uncertainty)
#let record-of(estimate) = "estimate-" + estimate.method + ".txt"
#let warnings = estimates.map(estimate => every("note", record-of(estimate))).flatten().dedup() + axes.warnings

#let finding = if estimates.len() > 0 [
  #let estimate = estimates.first()
  #let trials = [#large-count(int(estimate.trials)) trial#if estimate.trials != "1" [s]]
  #if estimate.hits == "0" [There was *no hit* in #trials, so the probability is small, but not known to be zero.] else [
    From #trials, the probability of a hit is *#probability-in(estimate)* (95% interval
    #interval-in(estimate))#agreement(estimate).
  ]
  #regions.finding #axes.finding
] else { axes.finding }

#let described = (
  plain: (
    name: [plain sampling],
    account: [
      With _plain sampling_ each trial is independent of the rest, and the interval is Wilson's for a
      proportion. Its width falls with the square root of the trials, so each further digit costs 100 times as many.
    ],
  ),
  sobol: (
    name: [Sobol points],
    account: [
      _Scrambled Sobol points_, a quasi-Monte Carlo method, are spread over the inputs more evenly than independent draws, so that
      the error can fall faster than with the square root of the trials. They are not independent, so the interval is
      Student's, from the scatter among replicates that were each scrambled independently.
    ],
  ),
  importance: (
    name: [importance sampling],
    account: [
      _Importance sampling_ first searches for hits, then draws fresh trials mostly from where it found them. Each hit counts for
      its weight: how much likelier the true inputs are to give that trial than the sampler was. The interval comes from the
      scatter of those weights, and cannot allow for a region that the search never found.
    ],
  ),
)

#let methods = estimates.map(estimate => (estimate.method, described.at(estimate.method, default: (
  name: [the method #raw(estimate.method)],
  account: [These trials were chosen by the method #raw(estimate.method).],
)))).to-dict()

// Each method's interval as the trials grow.
#let errors = records("estimate-error.csv").filter(row => (
  row.method in methods and number(row, "half_width") not in (none, 0) // a predicted curve is only drawn
))
#let curves = errors.map(row => row.method).dedup().map(method => (
  method: methods.at(method).name,
  points: errors
    .filter(row => row.method == method)
    .map(row => (trials: int(row.trials), width: float(row.half_width)))
    .sorted(key: point => point.trials),
))

#let narrowing((method, points)) = if points.last().trials > points.first().trials [
  #let (first, last) = (points.first(), points.last())
  With #method, the interval's half-width goes from #roughly(first.width) at #large-count(first.trials) trials to
  #roughly(last.width) at #large-count(last.trials), so it falls as the trials to the power
  #fixed(calc.ln(last.width / first.width) / calc.ln(last.trials / first.trials), 2).
]

#let result(estimate) = [
  #let (seconds, record) = (number(estimate, "seconds"), pairs(record-of(estimate)).to-dict())
  #if seconds != none { seconds = calc.max(0, seconds - float(record.at("search_seconds", default: 0))) }
  #methods.at(estimate.method).account
  #if "tolerance" in record [The run was to stop once the interval's half-width was within #record.tolerance.]
  #let trials = int(estimate.trials)
  Of #plural(trials, "trial")#if count(trials) != grouped(trials) [ (#count(trials))]#if "replicates" in record [ in #record.replicates replicates],
  #if seconds not in (none, 0) [counted in #duration(seconds),] #grouped(int(estimate.hits))
  #if estimate.hits == "1" [was a hit] else [were hits].
  #if half-width(estimate) == 0 [They show no scatter, so there is no interval to go by.] else [
    That puts the probability at *#probability-in(estimate)*, with a 95% interval of #interval-in(estimate).
    #against-reference(estimate)
  ]
  #if estimate.hits == "0" [With no hit at all, the run shows only that the probability is small, not that it is zero.]
  #for note in every("note", record-of(estimate)) { warning(sentence(note)) }
]

// Plain sampling's cost to match the other method follows from its square-root law.
#let has-width(estimate) = estimate.hits != "0" and half-width(estimate) > 0
#let saving() = if estimates.len() > 1 and estimates.last().method == "plain" and estimates.all(has-width) [
  #let (best, plain) = (estimates.first(), estimates.last())
  #let needed = float(plain.trials) * calc.pow(half-width(plain) / half-width(best), 2)
  For an interval as narrow as that from #methods.at(best.method).name, plain sampling would need about #roughly(needed) trials,
  which is #times(needed / float(best.trials)) as many.
]

#if estimates.len() > 0 [
  = The estimate of the probability

  #estimates.sorted(key: estimate => estimate.method).map(result).join(parbreak())
  #saving()

  #if has-graph("estimate-error") and errors.len() > 1 {
    lead[#see("estimate-error") shows how the uncertainty changes as trials are added. #curves.map(narrowing).join()]
    graph("estimate-error")[The uncertainty of the estimate against the number of trials. Both axes are logarithmic.]
  }
  #if "importance" in methods { regions.section }
]

#axes.section
