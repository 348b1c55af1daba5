#import "common.typ": *
#import "estimate.typ"

#let findings-of(..sections) = sections.pos().map(section => {
  import section + ".typ": finding
  finding
}).join[ ]

#heading(numbering: none)[Findings]

#if subject != none [
  #import "results.typ": warnings
  #findings-of("results", "patterns", "small-blocks", "own-code", "slowness")

  #findings-of("project1", "lessons", "energy")

  #if estimate.finding == none { findings-of("problem") } #findings-of("estimate", "outcomes")

  #for item in warnings { warning(item) }
] else { findings-of("estimate", "outcomes") }

#for note in (every("note", "machine.txt") + estimate.warnings).dedup() { warning(sentence(note)) }
#if cpu-is-borrowed {
  for note in every("note", "cpu-machine.txt") { warning[in the run #raw(names.cpu_run): #sentence(note)] }
}
