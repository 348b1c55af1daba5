#import "data.typ": *
#import "style.typ": *

= The machine

#let borrowed = names.cpu_run != names.run
#let known = (
  ("GPU", fact("gpu")),
  ("Compute capability", fact("compute_capability")),
  ("GPU memory (MiB)", fact("gpu_memory_mib")),
  ("Driver", fact("driver")),
  ("Toolkit", fact("toolkit")),
  ("CPU", cpu-facts.at("cpu", default: if not borrowed { fact("host_cpu") })),
  ("Usable cores", cpu-facts.at("cores", default: none)),
  ("Vector instructions", cpu-facts.at("instructions", default: none)),
  ("Compiler", cpu-facts.at("compiler", default: if not borrowed { fact("host_compiler") })),
  ("Started", fact("created")),
  ("Source version", fact("version")),
).filter(pair => pair.last() != none)

#if known.len() > 0 { data-table(("Part", "As recorded"), known, align: left) }
#if fact("origin") == "imported" [
  These results were imported from #raw(facts.at("imported_from", default: "a file")), which does not say on what
  machine or by what method they were timed.
] else if facts.len() == 0 [The run has no record of its machine.]
#if not on-gpu [This run has no GPU timings: every rate here is the CPU's.]
#if borrowed [The CPU's timings come from the run #raw(names.cpu_run).]
#for warning in warnings [

  *Warning:* #warning.trim(".", at: end).
]

= Results

#if fact("ranges") != none [The inputs (range table: #fact("table")) were #raw(fact("ranges")), with seed #fact("seed").]
#let estimate = records("probability.csv").at(0, default: none)
#let reference = number(facts.at("reference", default: ""))
#let reference-name = if fact("reference_kind") == "exact" { "exact value" } else { "stated reference" }
#if estimate == none [The results hold no probability.] else [
  #let (low, high) = (float(estimate.low), float(estimate.high))
  From #grouped(int(estimate.trials)) trials, the probability of a hit is
  *#percent(float(estimate.probability), figures: 6)*, with a 95% interval of #percent(low, figures: 6) to
  #percent(high, figures: 6).
  #if reference != none [
    The #reference-name is *#percent(reference, figures: 9)*, which lies
    #if low <= reference and reference <= high [inside] else [outside] that interval.
  ]
]
#if reference == none [The run has no exact value or stated reference to check against.] else if estimate == none [
  The #reference-name is #percent(reference, figures: 9).
]

The table gives #raw(main-kernel) on the #if on-gpu [GPU] else [CPU] in MegaTrials/s, with a row for each #size-word and a
column for each number of trials (1K is 1024).
#if fact("origin") != "imported" and main.all(cell => cell.measured) [
  Each is the median of repeated #if on-gpu [launches after a warm-up, with the L2 cache emptied and no transfers] else [
    passes after a warm-up], and its hit count was checked against a separate count on the host.
]

#for some in trials-of(main).chunks(9) {
  data-table(
    (if on-gpu { "BLOCKSIZE" } else { "Threads" }, ..some.map(count)),
    sizes-of(main).map(size => (str(size), ..some.map(trials => {
      let cell = at-trials(at-size(main, size), trials)
      if cell.len() == 0 [–] else { figure-of(cell.first().rate) }
    }))),
  )
}

#let stem = main.first().backend + "-" + main-kernel
#graph(stem + "-vs-numtrials")
#graph(stem + if on-gpu { "-vs-blocksize" } else { "-vs-threads" })
