#import "common.typ": *
#import "estimate.typ"

#let findings-of(..sections) = sections.pos().map(section => {
  import section + ".typ": finding
  finding
}).join[ ]

// A caveat stands beside the figure that it limits.
#let of-risk = [#findings-of("estimate") #for note in estimate.warnings { warning(sentence(note)) } #findings-of("outcomes")]

#heading(numbering: none)[Findings]

#if subject != none [
  #import "results.typ": warnings
  #findings-of("results", "patterns", "small-blocks", "own-code", "slowness")

  #findings-of("project1", "lessons", "energy")

  #if estimate.finding == none { findings-of("problem") } #of-risk

  #for item in warnings { warning(item) }
] else { of-risk }

#for note in every("note", "machine.txt").filter(note => note not in estimate.warnings) { warning(sentence(note)) }
#if cpu-is-borrowed {
  for note in every("note", "cpu-machine.txt") { warning[in the run #raw(names.cpu_run): #sentence(note)] }
}
