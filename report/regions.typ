// What importance sampling finds besides a probability: the reliability index, and the regions of hits.
#import "common.typ": *

#let record = pairs("estimate-importance.txt").to-dict()
#let index = number(record, "reliability_index")
#let index-width = if index != none { (float(record.reliability_index_high) - float(record.reliability_index_low)) / 2 }
#let index-text(key) = precise(float(record.at(key)), index-width)

// A region is its rows, one for each random input.
#let rows = if "search_trials" in record { records("estimate-regions.csv") } else { () }
#let inputs-each = rows.filter(row => row.region == "1").len()
#let regions = if rows.len() > 0 { rows.chunks(inputs-each) } else { () }
#let is-partial = regions.map(region => float(region.first().share)).sum(default: 1) < 0.99
#let shown = at-most(4, regions)

// With many inputs, those that are farthest out in any region shown.
#let reach(at) = calc.max(..shown.map(region => calc.abs(float(region.at(at).score))))
#let places = at-most(12, range(inputs-each).sorted(key: at => -reach(at))).sorted()

#let finding = if index != none [
  The reliability index is #index-text("reliability_index")#if regions.len() > 1 [, and the hits lie in #if is-partial [very many] else { regions.len() } regions].
]

#let written(x) = if calc.fract(x) == 0 and calc.abs(x) < 1e7 { fixed(x, 0) } else { precise(x, calc.abs(x) / 100) }
#let value-in(row) = [#written(float(row.value)) (#fixed(float(row.score), 2))]

#let section = if regions.len() > 0 {
  lead[
    #if index != none [
      The _reliability index_ is *#index-text("reliability_index")* (95% interval #index-text("reliability_index_low") to
      #index-text("reliability_index_high")): a normal variable is as likely to exceed its mean by that many deviations as a trial
      is to hit.
    ]
    The search for hits took #plural(int(record.search_trials), "further trial") and #duration(float(record.search_seconds)), and found #if is-partial [too many regions to list] else { plural(regions.len(), "region") }.
    #see("regions") gives #if regions.len() > shown.len() [#if is-partial [#shown.len() of them] else [the #shown.len() largest], each with] else if regions.len() > 1 [
      each one's share of the probability, and
    ] its most likely point.
    #if places.len() < inputs-each [Of the #inputs-each random inputs it has the #places.len() that are farthest from their medians.]
  ]
  data-table(
    "regions",
    [The most likely point of each region, in the inputs' own units. In brackets is the input's normal score: how many
      deviations from its median a normal input would be to be as unusual. The distance is that of all the inputs together.],
    ([], ..shown.map(region => [Region #region.first().region])),
    (
      ([Share of the probability], ..shown.map(region => percent(float(region.first().share)))),
      ([Distance, in deviations], ..shown.map(region => fixed(float(region.first().distance), 2))),
      ..places.map(at => {
        let (input, unit, ..) = rows.at(at)
        ([#raw(input)#if unit != "" [ (#unit.trim("'", at: start, repeat: false))]], ..shown.map(region => value-in(region.at(at))))
      }),
    ),
  )
}
