// A sweep with AXES. Its sentences come from src/sweep/findings_of_measures.cpp, and its tables from the graphs' own.
#import "common.typ": *

#let program = raw(facts.program)
#let stem = names.stem
#let axes = columns.values().filter(column => column.role == "axis")
#let knobs = columns.values().filter(column => column.role == "knob")
#let headline = measures.first()
#let best = records("best-cell.csv").first()

// A sweep that was stopped leaves findings that do not know of its last rows.
#let is-current = every("rows", "findings.txt") == (names.rows,)
#let findings(..topics) = if is-current { topics.pos().map(topic => every(topic, "findings.txt")).flatten() } else { () }

#let titled(measure) = [#measure.label#if measure.unit not in ("", measure.label) [ (#measure.unit)]]
#let in-figures(text) = {
  let value = float(text)
  if value != 0 and (calc.abs(value) < 1e-4 or calc.abs(value) >= 1e15) { text } else { figure-of(value, figures: 4) }
}
#let stem-of(measure) = if measure == headline { stem } else { stem + "-" + measure.name }

#heading(numbering: none)[Findings]

#if is-current [#findings("best", "search", "speedup").join(" ")] else [
  The sweep was stopped before its end, so this report has its tables and graphs so far, and no commentary.
  #raw("make sweep RUN=" + names.run) goes on with it.
]
#for text in findings("doubt", "failed") + every("note", "machine.txt") { warning(sentence(text)) }

#include "machine.typ"

= Results

#lead[
  #program was measured at each setting of #(axes + knobs).map(axis => raw(axis.name)).join(", ", last: " and "), and run as
  #raw(facts.command). Each figure is the median of three to seven runs. For #headline.label,
  #if headline.better == "min" [less] else [more] is better.
  #if knobs.len() > 0 [
    The tables and the graphs of the first two axes hold the others at #raw(best.setting), as in the best cell.
  ]
]

#let (most-rows, most-columns) = (40, 16)
#for measure in measures {
  let (header, ..rows) = csv(stem-of(measure) + "-vs-" + axes.first().name + ".csv")
  let is-cut = rows.len() > most-rows or header.len() - 1 > most-columns
  let shown = at-most(most-rows, rows)
  let entry(row, at) = if row.at(at) == "" [–] else {
    let is-best = best.marked == "" and row.first() == best.at(best.down) and (axes.len() == 1 or header.at(at) == best.at(best.across))
    let figure = in-figures(row.at(at).trim("*"))
    if is-best { strong(figure) } else [#figure#if row.at(at).ends-with("*") [†]]
  }
  let places = at-most(most-columns, range(1, header.len()))
  let caption = [
    #titled(measure), with a row for each #raw(axes.first().name)#if axes.len() > 1 [ and a column for each #raw(axes.last().name)].
    #if best.marked == "" and not is-cut [The cell with the best #headline.label is in bold.]
    #if shown.any(row => row.any(text => text.ends-with("*"))) [† marks a run that did not print what was expected.]
    #if shown.any(row => "" in row) [A dash is a cell that failed or was not measured.]
    #if is-cut [This is the start of a larger table: #raw("table-" + stem-of(measure) + ".csv") has all of it.]
  ]
  let headings = places.map(at => if axes.len() > 1 { on-axis(axes.last(), header.at(at)) } else { measure.label })
  let entries = shown.map(row => (on-axis(axes.first(), row.first()), ..places.map(at => entry(row, at))))
  data-table("table-" + measure.name, caption, (axes.first().name, ..headings), entries, most-columns: 8)
  for (axis, other) in axes.rev().zip(axes) {
    graph(stem-of(measure) + "-vs-" + axis.name)[
      #titled(measure) against #raw(axis.name)#if other != axis [, with a curve for each #raw(other.name)].
    ]
  }
}
#for knob in knobs { graph(stem + "-vs-" + knob.name)[#titled(headline) against #raw(knob.name), through the best cell.] }

#if findings("curve").len() > 0 [
  = What the curves show

  Each statement follows one axis through the best cell, with every other axis as it is there. Two cells are within the noise
  when they differ by less than their spreads together. The figures show what happens, and not why.
  #list(..findings("curve"))
]

#if has-graph("speedup") [
  = Speedup

  Speedup is how many times as fast a cell is as the one with the fewest workers. Amdahl's law says that if a fraction $F$ of
  the work is divided among $n$ workers, the speedup over one is $1 \/ (1 - F + F \/ n)$. Each cell's parallel fraction is
  the $F$ that gives its speedup. It is negative where more workers were slower.
  #let rows = records("best-speedups.csv")
  #let workers = every("axis", "speedup.txt").first()
  #data-table(
    "speedups",
    [The curve that gains most. #raw("speedup.csv") has every cell.],
    (workers, "Speedup", "Efficiency", "Parallel fraction"),
    at-most(most-rows, rows).map(row => (row.at(workers), ..(row.speedup, row.efficiency, row.parallel_fraction).map(text => {
      if text == "" [–] else { figure-of(float(text)) }
    }))),
  )
  #graph("speedup")[Speedup against #raw(workers), with Amdahl's law as fitted to the curve that gains most.]
]

#if findings("kernel").len() > 0 [
  = Its kernels

  These took the most time in the best cell, in a run of their own. #raw("launches.csv") has every kernel of every cell.
  #list(..findings("kernel"))
]
