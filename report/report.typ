// The report. Each sentence is chosen and filled in from the run's data, so each needs a condition
// under which it is true, and each section something to say when its data is missing.
#import "data.typ": *

#let title = facts.at("title", default: "Monte Carlo timings")
#let author = read("author.txt").trim()
#let notes = read("notes.txt").trim()

#set document(title: title, author: if author == "" { () } else { author }, date: none)
#set page(paper: "us-letter", margin: 2.2cm, numbering: "1")
#set text(size: 10.5pt)
#set par(justify: true)
#set heading(numbering: "1.")
#show heading: set block(above: 1.5em, below: 0.8em)

#align(center)[
  #text(size: 18pt, weight: "bold", title)

  A Monte Carlo performance study: run #raw(names.run)
  #if author != "" [\ #author]

  #text(size: 9pt, style: "italic")[
    The commentary is generated from the run's data by `make report`.
    #if notes != "" [Only the last section is the author's own.]
  ]
]

#include "results.typ"
#include "curves.typ"
#include "small-blocks.typ"
#include "openmp.typ"
#include "lessons.typ"
#include "outcomes.typ"

#if notes != "" [
  = The author's notes
  #for paragraph in notes.split(regex("\n\\s*\n")) { par(justify: false, paragraph) }
]
