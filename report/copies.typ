// The course's question: with the copies counted, when is the GPU worth it?
#import "common.typ": *

// A kernel's cells with the rate that one way of copying leaves them.
#let with-rate(cells, column) = {
  cells.map(cell => cell + (rate: number(cell.row, column))).filter(cell => not cell.marked and cell.rate != none)
}

// The fewest trials from which the GPU is ahead at every larger size, or none if it is behind at the most.
#let ahead-from(gpu, theirs) = {
  let trials = shared-trials(gpu, theirs).rev()
  let wins = trials.position(trials => fastest-at(gpu, trials).rate <= fastest-at(theirs, trials).rate)
  if wins == none { trials.last() } else if wins > 0 { trials.at(wins - 1) }
}

#let is-always-ahead(gpu, theirs) = ahead-from(gpu, theirs) == shared-trials(gpu, theirs).first()

// Each built-in kernel that both processors ran, by one way of copying, at the most trials that both have.
#let contests(column) = built-in("cuda").map(series => {
  let rival = built-in("openmp").find(other => other.kernel == series.kernel and not other.all-marked)
  let cells = with-rate(series.cells, column)
  if rival == none or head-to-head(cells, rival.cells) == none { return }
  let (gpu, theirs) = head-to-head(cells, rival.cells)
  (
    series: series, cells: cells, gpu: gpu, theirs: theirs, ratio: gpu.rate / theirs.rate,
    from: ahead-from(cells, rival.cells), is-always-ahead: is-always-ahead(cells, rival.cells),
  )
}).filter(contest => contest != none)

#let ways = (ordinary: "with_transfers_megatrials_per_second", pinned: "with_pinned_transfers_megatrials_per_second")
#let (pageable, pinned) = ways.values().map(contests)
#let best-copies = if pinned.len() > 0 { pinned } else { pageable }
#let fed = best-copies.filter(contest => contest.series.bytes != 0)
#let unfed = best-copies.find(contest => contest.series.bytes == 0)

// How often tables must be used, once they are on the card, before the GPU is ahead: copies + n GPU < n CPU.
#let uses-to-repay((gpu, theirs)) = {
  let with-copies = gpu.trials / gpu.rate / 1e6
  if gpu.seconds < theirs.seconds { calc.floor((with-copies - gpu.seconds) / (theirs.seconds - gpu.seconds)) + 1 }
}

#let answer() = {
  let (winners, losers) = (fed.filter(contest => is-gain(contest.ratio)), fed.filter(contest => not is-gain(contest.ratio)))
  let since(contest) = if contest.is-always-ahead [at every size that both ran] else [from #count(contest.from) trials]
  if winners.len() > 0 [
    *With its tables sent from #if pinned.len() > 0 [pinned] else [ordinary] memory, the GPU is worth it* for
    #listed(winners.map(contest => [#name-of(contest.series) #since(contest)]))#if losers.len() > 0 [, but not for #listed(losers.map(contest => name-of(contest.series)))].
  ] else if fed.len() > 0 [
    *For tables that are used once, the GPU is not worth it here*#if pinned.len() > 0 [, even from pinned memory].
  ]
  let level = losers.filter(contest => not is-loss(contest.ratio))
  if level.len() > 0 [
    It comes within #percent(closeness) of the CPU with #listed(level.map(contest => name-of(contest.series))).
  ]
  if losers.len() > 0 and uses-to-repay(losers.first()) != none [
    The copies then use up the time that the faster kernel saves. The GPU would gain with
    more arithmetic for each byte, or if the tables stayed on the card: at #count(losers.first().gpu.trials) trials,
    #name-of(losers.first().series) repays one #if pinned.len() > 0 [pinned] copy after #plural(uses-to-repay(losers.first()), "use").
  ]
  if unfed != none and is-gain(unfed.ratio) [
    *It is worth it when it makes its own inputs*: #name-of(unfed.series) copies only its count, is ahead
    #since(unfed), and is #times(unfed.ratio) as fast as on the CPU at #count(unfed.gpu.trials).
  ] else if unfed != none [
    Even with no tables to copy it is not ahead at #count(unfed.gpu.trials) trials.
  ]
}

// For the opening, where the GPU's lead has just been stated without the copies.
#let finding = if fed.len() > 0 {
  let (first, ordinary) = (fed.first(), pageable.find(contest => contest.series.kernel == fed.first().series.kernel))
  let code = [the built-in #name-of(first.series)]
  if is-gain(first.ratio) and ordinary != none and ordinary.ratio < 1 [
    Counting the copies to and from the card, #code stays ahead of the CPU only from pinned memory.
  ] else if first.ratio < 1 and first.gpu.seconds < first.theirs.seconds [
    Counting the copies to and from the card, though, #code is faster on the CPU#if pinned.len() > 0 [, even with pinned memory].
  ]
}

#let against-the-same() = [
  #lead[
    A rate _with transfers_ takes in the copy of the tables to the card, the launch, and the copy of the answer back. From
    ordinary (_pageable_) memory the driver must first move each byte into a buffer of its own.
    #if pinned.len() > 0 [
      From _pinned_ memory, which `cudaMallocHost` or `cudaHostRegister` gives, the card fetches it directly#if none not in (
        limit("pinned_upload_bytes_per_second"), limit("upload_bytes_per_second"),
      ) [: at #bandwidth(limit("pinned_upload_bytes_per_second")) here, against #bandwidth(limit("upload_bytes_per_second"))].
    ] else [This run has no timings from _pinned_ memory, which avoids that and can be several times faster.]
    #see("copies") sets each kernel against the same one on the CPU, which needs no copies.
  ]
  #let place-in(contest) = (contest.series.kernel, contest.gpu.trials)
  #let entries(contest) = if contest == none { ([–], [–]) } else {
    (figure-in(contest.gpu), if contest.from == none [never] else if contest.is-always-ahead [always] else { count(contest.from) })
  }
  #data-table(
    "copies",
    [
      MegaTrials/s with transfers, at the most trials that both processors ran, and the trials from which the GPU stays ahead.
      "Always" and "never" are within this run's sizes.
    ],
    ("Kernel", "Trials", "CPU", "GPU, pageable", "Ahead from", ..if pinned.len() > 0 { ("GPU, pinned", "Ahead from") }),
    pageable.map(contest => (
      name-of(contest.series), count(contest.gpu.trials), figure-in(contest.theirs), ..entries(contest),
      ..if pinned.len() > 0 { entries(pinned.find(other => place-in(other) == place-in(contest))) },
    )),
  )

  #answer()
  #let plain = if fed.len() > 0 { duel(fed.first(), plain-loop) }
  #if plain != none [
    That is against the CPU's optimised code. Against the plain loop on #size-of(plain.last()), at #count(plain.first().trials)
    trials, #name-of(fed.first().series) with #if pinned.len() > 0 [pinned] else [its] copies has #ratio-of(..plain) the rate.
  ]
  None of these rates counts the start of CUDA itself#if pinned.len() > 0 [ or the pinning], which a program pays once and which
  can outlast a short job.
]

#let classic-with(column) = if classic-on("cuda") == none { () } else { with-rate(classic-on("cuda").cells, column) }

// The CPU's side may have none of the built-in kernels, as when it is borrowed from a sweep of the author's program.
#let against-other(rival) = {
  let pairs = ways.pairs().map(((way, column)) => (way, head-to-head(classic-with(column), rival.cells)))
  let clauses = pairs.filter(((_, pair)) => pair != none).map(((way, (gpu, theirs))) => [
    #ratio-of(gpu, theirs) its rate with copies from #way memory (at #count(gpu.trials) trials)])
  [No built-in kernel has sound timings on both processors at one number of trials, so like cannot be set against like. ]
  if clauses.len() > 0 [Against #introduced(rival) on the CPU, #name-of(classic-on("cuda")) on the GPU has #listed(clauses).]
}

#let section(rival) = if pageable.len() > 0 or classic-with(ways.ordinary).len() > 0 [
  == With the copies counted, when is the GPU worth it?

  #if pageable.len() > 0 { against-the-same() } else { against-other(rival) }
]
