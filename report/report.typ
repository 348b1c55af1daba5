// The report. Each sentence is chosen and filled in from the run's data, so each needs a condition under which it is
// true, and each section something to say when its data is missing. A section's `finding` is its share of the opening.
#import "timings.typ": *

#let has-own-axes = measures.first().name != "megatrials_per_second"
#let title = if has-own-axes { facts.program } else { facts.at("title", default: "Monte Carlo timings") }
#let author = text-of("author.txt").trim()
#let notes = text-of("notes.txt").trim()

#set document(title: title, author: if author == "" { () } else { author }, date: none)
#set page(paper: "us-letter", margin: (x: 2.3cm, y: 2.1cm), numbering: "1")
#set text(size: 10.5pt, hyphenate: false)
#set par(justify: true)
#set list(spacing: 0.9em)
#set heading(numbering: "1.")
#show heading: set block(above: 1.5em, below: 0.8em)
#show figure: set block(spacing: 1.3em)
#show figure.caption: set text(size: 9pt)
#show figure.where(kind: table): set figure.caption(position: top)

#align(center)[
  #text(size: 18pt, weight: "bold", title)

  A #if not has-own-axes [Monte Carlo] #if has-own-axes or subject != none [performance] study: run #raw(names.run)
  #if author != "" [\ #author]
  #if fact("created") != none [\ #fact("created").split().first()]

  #text(size: 9pt, style: "italic")[
    The commentary is generated from the run's data by `make report`.
    #if notes != "" [Only the last section is the author's own.]
  ]
]

#if has-own-axes { include "any-program.typ" } else {
  include "findings.typ"
  if subject != none or fact("gpu") != none or fact("cpu") != none { include "machine.typ" }
  include "problem.typ"
  if subject != none {
    include "results.typ"
    include "patterns.typ"
    include "causes.typ"
    include "small-blocks.typ"
    include "own-code.typ"
    include "slowness.typ"
    include "project1.typ"
    include "energy.typ"
    include "lessons.typ"
  }
  include "estimate.typ"
  include "outcomes.typ"
}

#if notes != "" [
  = The author's notes
  #for paragraph in notes.split(regex("\n\\s*\n")) { par(justify: false, paragraph) }
]
