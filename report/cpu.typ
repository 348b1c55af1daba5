// What shapes the CPU's rates: the cost of threads, the caches, vector instructions and Amdahl's law.
#import "common.typ": *
#import "slowness.typ": findings-on

#let cores = number(cpu-facts, "cores")
#let cache = number(cpu-facts, "cpu_cache_bytes")
#let tableless = built-in("openmp").find(series => series.bytes == 0)

#let threads-at-both-ends(series) = {
  let columns = trials-of(series.cells).map(trials => at-trials(series.cells, trials)).filter(column => column.len() > 1)
  if columns.len() == 0 { return }
  if findings-on(series).any(row => row.cause == "serial") {
    return [It has no parallel region, so any difference between thread counts is noise.]
  }
  let (few, many) = (columns.first(), columns.last())
  if is-loss(few.last().rate / few.first().rate) [
    At #count(few.first().trials) trials, #size-of(few.last()) are slower than #few.first().size
    (#figure-in(few.last()) against #rate-in(few.first())): a thread's share of the work saves less time than the thread costs.
  ]
  if is-gain(fastest(many).rate / many.first().rate) [
    At #count(many.first().trials) trials there is enough work to share, and #size-of(fastest(many)) reach
    #times(fastest(many).rate / many.first().rate) the rate of #size-of(many.first()).
  ]
  if cores != none and many.last().size > cores [
    The run had #plural(int(cores), "core"), so threads beyond that number can only take turns.
  ]
}

// The peak of the curve that ends highest, if the curve then loses over a quarter of its rate.
#let fall-of(series) = {
  let curve = at-size(series.cells, fastest-at-most-trials(series.cells).size)
  let peak = fastest(curve)
  let is-low(cell) = cell.trials > peak.trials and cell.rate < 0.75 * peak.rate
  if is-low(curve.last()) { (peak: peak, first-low: curve.find(is-low), last: curve.last()) }
}

#let fall(series) = if series.bytes != 0 and fall-of(series) != none [
  #let (peak, first-low, last) = fall-of(series)
  #let tables(cell) = cell.trials * series.bytes
  On the CPU, #name-of(series) slows down as the problem grows. With #size-of(peak) it peaks at #rate-in(peak) at
  #count(peak.trials) trials, and falls to #figure-in(last) at #count(last.trials).
  #if series.bytes == none [
    If it reads its inputs from tables, as the course's skeleton does, they may outgrow the CPU's caches. And when a few trials
    are timed again and again, the CPU learns which way each one's `if` goes, which it cannot do for many. This run cannot
    tell the two apart.
  ] else [
    Its tables take #memory(tables(peak)) at the peak and #memory(tables(last)) at the end.
    #if cache == none [
      The likely cause is that they outgrow the CPU's caches, whose size this run does not record, and must then come from
      main memory on every pass.
    ] else if tables(last) > cache [
      That is more than the #memory(cache) of the CPU's last-level cache, so every pass has to fetch from main memory,
      and the cores wait for it.
      #if tables(first-low) < cache [
        The fall has begun when they take #memory(tables(first-low)), most likely as they leave the smaller and faster caches of
        each core.
      ]
    ] else [
      That would still fit in the #memory(cache) of the last-level cache, so the likely cause is that they leave the smaller
      and faster caches of each core.
    ]
    #let control = if tableless != none { (peak, last).map(cell => cell-at(tableless.cells, cell.size, cell.trials)) }
    #if control != none and none not in control and not is-loss(control.last().rate / control.first().rate) [
      #name-of(tableless) bears this out: it reads no tables, and does not fall between the same two sizes
      (#figure-in(control.first()) and #rate-in(control.last())).
    ]
  ]
]

// The plain loop against the built-in kernel that reads the same tables, on as few threads as both ran.
#let vector-gap() = {
  let classic = classic-on("openmp")
  if none in (plain-loop, classic) { return }
  let plain = plain-loop.cells.find(cell => cell-at(classic.cells, cell.size, cell.trials) != none)
  if plain == none { return }
  let ours = cell-at(classic.cells, plain.size, plain.trials)
  let instructions = word(cpu-facts, "instructions")
  let lanes = ("AVX-512": 16, "AVX2": 8).at(instructions + "", default: none)
  [
    On #size-of(plain) and #count(plain.trials) trials, the plain loop runs at #rate-in(plain) and #name-of(classic) at
    #figure-in(ours).
  ]
  if word(cpu-facts, "cpu_vectorised") == "no" [
    This compiler did not turn #name-of(classic) into vector code, so both do one trial at a time. A newer one would
    speed up #name-of(classic), and narrow any lead of the GPU's.
  ] else if is-gain(ours.rate / plain.rate) [
    Both read the same tables, so the gap of #times(ours.rate / plain.rate) is in the arithmetic. The plain loop does one
    trial at a time#if plain.check == "probability" [, and calls the maths library for its sine and cosine].
    #name-of(classic) is written so that the compiler can use vector
    instructions#if lanes != none [, and one #instructions instruction works on #lanes trials at once]. A GPU's warp does
    much the same for 32 trials, from code that is written for one.
  ] else [So vector instructions gain nothing here.]
}

// One thread against the most that had a core each, at the most trials that both ran.
#let scaling(series) = {
  let several = series.cells.filter(cell => cell.size > 1)
  let fitting = several.filter(cell => cores == none or cell.size <= cores)
  if fitting.len() > 0 { several = fitting }
  let shared = shared-trials(at-size(series.cells, 1), several)
  if shared.len() == 0 { return }
  let (one, many) = (cell-at(series.cells, 1, shared.last()), at-trials(several, shared.last()).last())
  let (n, speedup) = (many.size, many.rate / one.rate)
  let fraction = n / (n - 1) * (1 - 1 / speedup)
  (series: series, one: one, many: many, speedup: speedup, fraction: fraction, obeys: 1 <= speedup and speedup <= n)
}

#let amdahl(all) = {
  let scalings = all.map(scaling).filter(scaling => scaling != none)
  if scalings.len() == 0 {
    return [A speedup and a parallel fraction need one thread and several at the same number of trials, which the run lacks.]
  }
  let four(x) = figure-of(x, figures: 4)
  let (series, one, many, speedup, fraction, obeys) = scalings.first()
  let working = [
    The speedup $S$ on $n$ threads is the rate over the rate on one, and Amdahl's law turns it into the fraction of the work
    that runs in parallel, $F_p = n / (n - 1) (1 - 1 / S)$. For #name-of(series) on #size-of(many),
    #box[$S$ = #four(many.rate)#dagger(many) / #four(one.rate)#dagger(one) = *#four(speedup)*], so
    #box[$F_p$ = (#many.size / #(many.size - 1)) × (1 − 1 / #four(speedup)) = *#calc.round(fraction, digits: 4)*].
    #if not obeys [That is no true fraction: the law covers only speedups from 1 to $n$.] else if fraction < 0.999 [
      By that law no number of cores would give more than $1 \/ (1 - F_p)$ = #times(1 / (1 - fraction)).]
  ]
  if scalings.len() == 1 { working } else {
    lead[#working #see("amdahl") does the same for the rest.]
    data-table(
      "amdahl",
      [
        Speedup and parallel fraction on the CPU. Rates are in MegaTrials/s.
        #if scalings.any(scaling => not scaling.obeys) [A speedup below 1 or above $n$ has no fraction.]
      ],
      ("Code", "Trials", [Threads, $n$], "Rate on 1", [Rate on $n$], $S$, $F_p$),
      scalings.map(((series, one, many, speedup, fraction, obeys)) => (
        name-of(series, start: true), count(one.trials), str(many.size), figure-in(one), figure-in(many), fixed(speedup, 2),
        if obeys { fixed(fraction, 4) } else [–],
      )),
    )
  }
  parbreak()

  let of(series) = scalings.find(scaling => scaling.series == series and scaling.obeys)
  let (fed, unfed) = (of(classic-on("openmp")), of(tableless))
  [
    Amdahl's law blames every shortfall on serial code. Threads also fall short when they wait for the memory that they
    share, and the law cannot tell the two apart, so $F_p$ understates the parallel part when memory binds.
  ]
  if none not in (fed, unfed) and fed.many.size == unfed.many.size and is-gain(unfed.speedup / fed.speedup) [
    That shows here. #name-of(fed.series) has no more serial code than #name-of(unfed.series), yet with
    #memory(fed.one.trials * fed.series.bytes) of tables to move it gets #fixed(fed.fraction, 4), against
    #fixed(unfed.fraction, 4) with no tables.
  ]
}
