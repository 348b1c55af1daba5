#import "data.typ": *
#import "style.typ": *

#if has-graph("outcomes-histogram") [
  = The range of outcomes

  The graphs show how the outcome is spread, how the chance of a hit changes across each random input's range, and how
  the estimate moves as trials are added.

  #let bands = records("outcomes-inputs.csv").filter(band => band.trials != "0")
  #let swings = bands.map(band => band.input).dedup().map(input => {
    let shares = bands.filter(band => band.input == input).map(band => float(band.hits) / float(band.trials))
    (input: input, low: calc.min(..shares), high: calc.max(..shares))
  }).sorted(key: swing => swing.low - swing.high)
  #if swings.len() > 1 and swings.first().high > swings.first().low [
    #let (input, low, high) = swings.first()
    The chance changes most across the range of #raw(input): between #percent(low) and #percent(high).
  ]

  #graph("outcomes-histogram")
  #graph("outcomes-inputs")
  #graph("outcomes-convergence")
]
