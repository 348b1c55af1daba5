#import "data.typ": *
#import "style.typ": *

= The GPU against OpenMP

#let gpu-cells = cells.filter(cell => cell.backend == "cuda")
#let cpu-cells = cells.filter(cell => cell.backend == "openmp")

// Kernels that ran on both, with the numbers of trials that both have.
#let matches = kernels.map(kernel => {
  let (gpu, cpu) = (series("cuda", kernel), series("openmp", kernel))
  (kernel: kernel, pairs: shared-trials(gpu, cpu).map(trials => (gpu: best-at(gpu, trials), cpu: best-at(cpu, trials))))
}).filter(match => match.pairs.len() > 0)

// The fewest trials from which the GPU is ahead at every larger size.
#let wins-from(pairs, gpu-rate) = {
  let known = pairs.filter(pair => gpu-rate(pair.gpu) != none)
  let wins = known.rev().position(pair => gpu-rate(pair.gpu) <= pair.cpu.rate)
  if known.len() == 0 [not timed] else if wins == none [#count(known.first().gpu.trials), the smallest] else if wins == 0 [
    still behind at #count(known.last().gpu.trials)] else { count(known.at(-wins).gpu.trials) }
}

#let like-for-like() = [
  Each row sets one kernel against itself at the most trials that both processors ran, each at its best block size or
  thread count. Rates are in MegaTrials/s.
  #if cells.all(cell => cell.measured) [The GPU starts each timing with an empty cache, while the CPU's stay warm.]

  #data-table(
    ("Kernel", "Trials", "CPU", "GPU", "GPU / CPU", "GPU wins from"),
    matches.map(match => {
      let (gpu, cpu) = match.pairs.last()
      let row(label, gpu-rate) = if gpu-rate(gpu) == none { () } else {(
        label, count(gpu.trials), figure-of(cpu.rate), figure-of(gpu-rate(gpu)), times(gpu-rate(gpu) / cpu.rate),
        wins-from(match.pairs, gpu-rate),
      )}
      row(raw(match.kernel), cell => cell.rate) + row([#raw(match.kernel) with transfers], cell => cell.with-transfers)
    }),
  )

  #let (kernel, pairs) = matches.first()
  #let (gpu, cpu) = pairs.last()
  With #raw(kernel) at #count(gpu.trials) trials,
  #if gpu.rate > cpu.rate [the GPU is *#times(gpu.rate / cpu.rate)* as fast as the CPU.] else if gpu.rate < cpu.rate [
    the CPU is *#times(cpu.rate / gpu.rate)* as fast as the GPU.] else [the two are level.]
  #if none not in (gpu.gigabytes, cpu.gigabytes) [
    The GPU moves the trials' data at #bandwidth(gpu.gigabytes * 1e9), and the CPU at #bandwidth(cpu.gigabytes * 1e9).
  ]
  #if gpu.with-transfers == none [The GPU's results do not include a time for transfers.] else if gpu.with-transfers < gpu.rate [
    Counting the copies to and from the card, the kernel is #percent(gpu.with-transfers / gpu.rate, figures: 2) of the
    GPU's time, and the #if gpu.with-transfers > cpu.rate [GPU] else [CPU] is ahead.
    #if limit("upload_bytes_per_second") != none [
      Data reaches the card at #bandwidth(limit("upload_bytes_per_second")), while the card reads its own memory at
      #bandwidth(limit("read_bytes_per_second")).
    ]
  ]
  #let (small, launch) = (pairs.first().cpu, limit("empty_launch_seconds"))
  #if launch != none and small.seconds < launch [
    At #count(small.trials) trials the CPU is done in #duration(small.seconds), before the GPU could finish an empty
    launch (#duration(launch)).
  ]
]

#if cpu-cells.len() == 0 [
  The run has no OpenMP timings. `make report OPENMP=name` takes them from another run.
] else if gpu-cells.len() == 0 [
  The run has no GPU timings to set against the CPU's.
] else [
  #if matches.len() > 0 { like-for-like() } else [
    The two processors have no kernel and number of trials in common, so there is no like-for-like figure. The GPU's best
    is #rate(best(gpu-cells).rate) at #count(best(gpu-cells).trials) trials, and the CPU's is #rate(best(cpu-cells).rate)
    at #count(best(cpu-cells).trials).
  ]
  #let differs(key) = key in facts and key in cpu-facts and fact(key) != cpu-facts.at(key)
  #if differs("table") or differs("ranges") [The two sides used different input ranges.]
  #if cells.any(cell => cell.imported) [The imported timings were taken by a method that is not recorded.]
  #graph("gpu-vs-cpu")
]

// One thread against the most threads, at the most trials that both ran.
#let scalings = kernels.map(kernel => {
  let all = series("openmp", kernel)
  let (single, several) = (at-size(all, 1), all.filter(cell => cell.size > 1))
  let shared = shared-trials(single, several)
  if shared.len() > 0 { (one: best-at(single, shared.last()), many: at-trials(several, shared.last()).last()) }
}).filter(scaling => scaling != none)

#if scalings.len() > 0 [
  The CPU's speedup $S$ on $n$ threads is its rate over its rate on one, and Amdahl's law gives the parallel fraction
  $F_p = n / (n - 1) (1 - 1 / S)$.

  #for (one, many) in scalings {
    let (n, speedup) = (many.size, many.rate / one.rate)
    let fraction = n / (n - 1) * (1 - 1 / speedup)
    let shown = figure-of(speedup, figures: 4)
    [- #raw(one.kernel), #count(one.trials) trials, #n threads:
      #box[$S$ = #figure-of(many.rate, figures: 4) / #figure-of(one.rate, figures: 4) = *#shown*], so
      #box[$F_p$ = (#n / #(n - 1)) × (1 − 1 / #shown) = *#calc.round(fraction, digits: 4)*].
      #if speedup > n [A speedup above $n$ is outside Amdahl's law, so this is no true fraction.] else if speedup < 1 [
        More threads were slower here, so this is no true fraction.]]
  }
] else if cpu-cells.len() > 0 [
  A speedup and a parallel fraction need one thread and several at the same number of trials, which the run lacks.
]
