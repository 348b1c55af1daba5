#import "common.typ": *

= The machine

#let written(value, write) = if value != none { write(value) }
#let cpu = cpu-facts.at("cpu", default: if not cpu-is-borrowed { fact("host_cpu") })
#let clocks = cells.filter(cell => cell.backend == "cuda" and cell.clock != none).map(cell => cell.clock)
#let is-scalar = word(cpu-facts, "cpu_vectorised") == "no"
#let program-flags = if fact("axes") != none or kernels.any(series => series.source == "program") { fact("program_flags") }
#let known = (
  ("GPU", fact("gpu")),
  ("Visible GPUs", fact("visible_gpus")),
  ("Compute capability", fact("compute_capability")),
  ("Multiprocessors", written(limit("multiprocessors"), figure-of)),
  ("GPU memory", written(number(facts, "gpu_memory_mib"), size => [#figure-of(size)~MiB])),
  ("GPU clock while timing", if clocks.len() > 0 [#extent(clocks, figure-of)~MHz]),
  ("Driver", fact("driver")),
  ("Toolkit", fact("toolkit")),
  ("CPU", cpu),
  ("Usable cores", word(cpu-facts, "cores")),
  ("Last-level cache", written(number(cpu-facts, "cpu_cache_bytes"), memory)),
  ("Vector instructions", if is-scalar [not used by this compiler] else { word(cpu-facts, "instructions") }),
  ("Compiler", cpu-facts.at("compiler", default: if not cpu-is-borrowed { fact("host_compiler") })),
  ("Options for the program", written(program-flags, raw)),
  ("Started", fact("created")),
  ("Source version", fact("version")),
).filter(pair => pair.last() != none)

#let account = [
  #if fact("origin") == "imported" [
    These results were imported from #raw(facts.at("imported_from", default: "a file")), which does not say on what
    machine #if not cells.any(cell => cell.by-our-timer) [or by what method] they were timed.
  ] else if known.len() == 0 [The run has no record of its machine.]
  #if has-gpu and fact("gpu") != none [The GPU's timings were taken on the #fact("gpu").]
  #if kernels-on("openmp").len() > 0 and cpu != none [The CPU's #if not has-gpu [timings] were taken on the #cpu.]
  #if subject != none and not has-gpu [This run has no GPU timings: every rate here is the CPU's.]
  #if cpu-is-borrowed [The CPU's timings come from the run #raw(names.cpu_run).]
  #if is-scalar and built-in("openmp").len() > 0 [
    An old compiler slows the CPU's side: it did not turn the built-in kernels into vector code, so their rates
    understate what this CPU can do.
  ]
]

#if known.len() == 0 { account } else {
  lead[#account #see("machine") has what the run recorded of its machine.]
  data-table("machine", [The hardware and software.], ("Part", "As recorded"), known, align: left)
}
