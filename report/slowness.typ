// Why the author's program is slow. The sweep looked at the program itself, and left its findings in slowness.csv.
#import "common.typ": *

// The first row has the shortfall, and the rest its causes. A borrowed run's program is not the one that was looked at.
#let findings-on(series) = if series.source == "program" and not (series.backend == "openmp" and cpu-is-borrowed) {
  records-of(series, "slowness.csv")
} else { () }
#let slow = kernels.filter(series => findings-on(series).len() > 0)

#let signs = (
  double: [double precision],
  spills: [spilled registers],
  local: [arrays in local memory],
  debug: [a build for debugging],
  warps: [a block that is not a multiple of 32],
  few-blocks: [too few blocks to fill the card],
  dispatch: [more blocks than the card can start in time],
  timer: [its own timer],
  serial: [the lack of a parallel region],
  critical: [a critical section],
  unoptimised: [a build without optimisation],
)

#let finding = for series in slow {
  let named = findings-on(series).filter(row => row.cause in signs).map(row => signs.at(row.cause))
  if named.len() > 0 [As to why #name-of(series) is slow on the #processor(series), the evidence points to #listed(named). ] else [
    No evidence shows why #name-of(series) is slow on the #processor(series). ]
}

#if slow.len() > 0 [
  = Why the program is slow <slowness>

  #for series in slow [
    #let (shortfall, ..causes) = findings-on(series)
    *#name-of(series) on the #processor(series).* #shortfall.finding
    #list(..causes.map(row => row.finding))
  ]

  This comes from the program's compiled code, its launches and its timings, and not from a profiler. It shows what is there,
  and not how much each thing costs: change one, and sweep again.
]
