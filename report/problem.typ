#import "common.typ": *
#import "formula.typ"

= The problem#if subject != none [ and the code]

// Runs of format 1 have the distributions alone, without units.
#let inputs = every("input", "machine.txt").map(line => line.split("|")).filter(parts => parts.len() == 3)
#if inputs.len() == 0 and fact("ranges") != none {
  inputs = fact("ranges").split().map(item => (item.split("=").first(), "", item.split("=").last()))
}

#let correlations = facts.at("correlations", default: "").split().map(pair => pair.split(regex("[:=]"))).filter(parts => parts.len() == 3)

// Each takes the parameters of scenarios/distributions.txt.
#let wordings = (
  fixed: value => [fixed at #value],
  uniform: (low, high) => [uniform from #low to #high],
  normal: (mean, deviation) => [normal, with mean #mean and deviation #deviation],
  lognormal: (mean, deviation) => [lognormal, with mean #mean and deviation #deviation],
  gumbel: (mean, deviation) => [Gumbel (of maxima), with mean #mean and deviation #deviation],
  triangular: (low, mode, high) => [triangular from #low to #high, most likely #mode],
  pert: (low, mode, high) => [PERT from #low to #high, most likely #mode],
  exponential: mean => [exponential, with mean #mean],
  weibull: (shape, scale) => [Weibull, with shape #shape and scale #scale],
  pareto: (shape, scale) => [Pareto from #scale up, with shape #shape],
  gamma: (shape, scale) => [gamma, with shape #shape and scale #scale],
  beta: (a, b, low, high) => [beta from #low to #high, with shapes #a and #b],
  student: (degrees, centre, scale) => [Student's t with #degrees degrees of freedom, centre #centre and scale #scale],
  poisson: mean => [a Poisson count, with mean #mean],
  bernoulli: chance => [1 with the chance #chance, and otherwise 0],
  integers: (low, high) => [a whole number from #low to #high, each as likely],
)
#let signed(number) = number.replace(regex("^-"), "−")

#let in-words(distribution) = {
  let cut = distribution.match(regex("^truncated\\((.*),([^,]*),([^,]*)\\)$"))
  if cut != none {
    let (whole, low, high) = cut.captures
    let limits = (if low != "-1e+30" [below #signed(low)], if high != "1e+30" [above #signed(high)]).filter(limit => limit != none)
    return [#in-words(whole)#if limits.len() > 0 [, and never #limits.join[ or ]]]
  }
  let call = distribution.match(regex("^([a-z]+)\\((.*)\\)$"))
  let (name, given) = if call != none { call.captures } else {
    (if ":" in distribution { "uniform" } else if "~" in distribution { "normal" } else { "fixed" }, distribution)
  }
  if name == "empirical" [one of the measured values in #raw(given), each as likely] else if name in wordings {
    wordings.at(name)(..given.split(regex("[,:~]")).map(signed))
  } else { raw(distribution) }
}

// The inputs' names are set as code, except one that is also the English article.
#let story(text) = text.split(" ").map(word => {
  let name = word.trim(regex("[.,;:]"), at: end)
  let is-input = inputs.any(input => input.first().split("[").first() == name)
  if is-input and lower(name) != "a" { raw(name) + word.slice(name.len()) } else { word }
}).join[ ]

#if fact("story") != none { story(sentence(fact("story"))) + parbreak() }
#let account = [
  #if fact("story") == none and fact("title") != none [The scenario is "#fact("title")".]
  A Monte Carlo simulation studies this by trying it many times. Each trial draws the inputs at random and
  works out the outcome#if fact("outcome") != none [, here "#fact("outcome")"].
  #if has-hit [
    The share of the trials that end in a hit estimates the probability of one#if records("estimate.csv").any(row => word(row, "method") == "importance") [,
      except in importance sampling, which draws hits more often on purpose and weighs each to make up for that].
  ] else if subject != none [
    This scenario has a value but no hit, so the timed kernels count a value above 0 as one.]
  No trial depends on another, so any number of them can run at once.
]

#if inputs.len() == 0 [#account The run does not record the inputs' distributions.] else {
  let has-units = inputs.any(input => input.at(1) != "")
  let columns(name, unit, distribution) = (name, ..if has-units { (unit,) }, distribution)
  lead[
    #account #see("inputs") lists the inputs.
    #if correlations.len() > 0 [
      Some of them move together, through a Gaussian copula that leaves each its own distribution.
      #if correlations.len() > 8 [#correlations.len() pairs have a rank correlation.] else [
        The rank correlation is #listed(correlations.map(((first, second, rank)) => [#rank.replace(regex("^-"), "−")
          #if first == second [among the elements of #raw(first)] else [between #raw(first) and #raw(second)]])).
      ]
    ]
    #if subject != none and subject.source == "program" [#name-of(subject) sets its own, which should be the same.]
  ]
  data-table(
    "inputs",
    [The inputs#if fact("table") not in (none, "default") [ (range table: #fact("table"))].#if fact("seed") != none [ The seed is #fact("seed").]],
    columns("Input", "Unit", "Distribution"),
    inputs.map(((name, unit, distribution)) => columns(raw(name), unit,
      if name in facts.at("estimate_axes", default: "").split() [fixed at each of several values in turn] else { in-words(distribution) })),
    align: left,
  )
}

#formula.section

#let found = records("probability.csv").at(0, default: none)
#let is-programs = subject != none and subject.source == "program" and subject.rows.any(cell => cell.probability != none)
// What a program prints is rounded, which can put it outside a narrow interval.
#let was-printed = is-programs or (subject != none and subject.source == "imported")
#let may-be-rounding = was-printed and subject.rows.all(cell => cell.check != "failed")
#let claim = if is-programs [#name-of(subject) puts the probability of a hit at] else [probability of a hit is]
#let finding = if found != none [
  #if not is-programs [The] #claim *#probability-in(found)*#agreement(found, may-be-rounding: may-be-rounding).
]

#if subject != none [
  #if found == none [
    The results hold no probability.
    #if reference != none [The #reference-name is #reference-text.]
  ] else [
    From #grouped(int(found.trials)) trials, #if not is-programs [the] #claim *#probability-in(found)*, with a 95%
    interval of #interval-in(found).
    #against-reference(found, may-be-rounding: may-be-rounding)
  ]

  // A kernel that is described alike on both processors has one line.
  #let described = kernels.filter(series => series.source != "imported")
  #let description(series) = records-of(series, "kernels.csv").first().description
  #let same(series) = (series.kernel, description(series))
  #if described.len() > 0 {
    lead[
      #if described.len() == 1 [#see("kernels") says what code was timed.] else [
        The same problem was timed in several forms, which this report calls kernels (#see("kernels")).]
      #if subject.source != "imported" [The report is mainly about #name-of(subject) on the #processor(subject).]
    ]
    data-table(
      "kernels",
      [The code that was timed.],
      ("Kernel", "Runs on", "Origin", "What it does"),
      described.dedup(key: same).map(series => (
        raw(series.kernel),
        box(described.filter(other => same(other) == same(series)).map(processor).join[, ]),
        if series.source == "built-in" [built~in] else [added],
        description(series),
      )),
      align: left,
    )
  }
]
