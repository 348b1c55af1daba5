#import "common.typ": *
#import "copies.typ"
#import "cpu.typ"

= The comparison with Project \#1 <project1-section>

// The CPU's code, with whatever is nearest to the author's own Project #1 first.
#let own-cpu-code = kernels-on("openmp").filter(series => series.source != "built-in")
#let cpu-series = (..own-cpu-code, plain-loop, ..built-in("openmp")).filter(series => series != none)
#let rivals = cpu-series.filter(series => series.source != "built-in" or series == built-in("openmp").first())

#let is-unoptimised(rival) = (
  rival.source == "program" and not cpu-facts.at("program_flags", default: "").contains(regex("(^| )-O([1-9s]|fast)?( |$)"))
)

// At the most trials that both ran, or failing that at the CPU's most and the GPU's nearest.
#let contest(rival) = {
  let pair = duel(gpu-code, rival)
  if pair != none { return pair }
  let theirs = fastest-at-most-trials(rival.cells)
  let nearest = trials-of(gpu-code.cells).sorted(key: trials => calc.abs(calc.ln(trials / theirs.trials))).first()
  (fastest-at(gpu-code.cells, nearest), theirs)
}

// `continued` is for a verdict that follows one in the GPU's favour.
#let verdict(rival, continued) = {
  let (gpu, theirs) = contest(rival)
  let ratio = gpu.rate / theirs.rate
  let code = [#if rival.source == "built-in" [the optimised built-in code] else { introduced(rival) }#if is-unoptimised(rival) [, unoptimised,] on #size-of(theirs)]
  let ahead = [#if not continued [the GPU is] *#ratio-of(gpu, theirs)* as fast as the CPU running #code]
  let behind = [the CPU running #code is *#ratio-of(theirs, gpu)* as fast as the GPU]
  if is-gain(ratio) { ahead } else if is-loss(ratio) { behind } else [the GPU is about level with the CPU running #code]
  if gpu.trials == theirs.trials [ (at #count(gpu.trials) trials)] else [ (at a different number of trials)]
}

#let verdicts(some) = {
  let gpu-leads(rival) = is-gain(contest(rival).first().rate / contest(rival).last().rate)
  some.enumerate().map(((at, rival)) => verdict(rival, at > 0 and gpu-leads(some.at(at - 1)))).join([, ], last: [, and ])
}

#let finding = if has-gpu and rivals.len() > 0 [
  Set beside Project~\#1, #verdicts(at-most(2, rivals)).
  #copies.finding
] else if rivals.len() > 0 and cpu.scaling(subject) != none [
  #let (one, many) = cpu.scaling(subject)
  At #count(many.trials) trials, #size-of(many) give #ratio-of(many, one) the rate of one.
  #if plain-loop != none [
    #let plain = fastest(plain-loop.cells)
    The plain loop that a student writes for Project~\#1 runs at #rate-in(plain) on #size-of(plain).
  ]
]

#let how-much() = [
  #lead[
    #see("project1") sets #name-of(gpu-code) on the GPU against the CPU.
    It shows that #verdicts(rivals).
    #if rivals.map(contest).any(((gpu, theirs)) => gpu.trials != theirs.trials) [
      Where the two ran no number of trials in common, the nearest is used, so that ratio is only a guide.
    ]
    #let differs(key) = key in facts and key in cpu-facts and fact(key) != cpu-facts.at(key)
    #if differs("table") or differs("ranges") [The two sides used different input ranges.]
    #if (gpu-code, ..rivals).any(is-foreign) [The imported timings were taken by a method that is not recorded.]
  ]
  #data-table(
    "project1",
    [The GPU against the CPU in MegaTrials/s, each at its fastest block size or thread count. Transfers are not counted.],
    ("CPU code", "Trials", "Threads", "CPU", "BLOCKSIZE", "GPU", "GPU / CPU"),
    rivals.map(rival => {
      let (gpu, theirs) = contest(rival)
      let trials = if gpu.trials == theirs.trials { count(gpu.trials) } else [#count(theirs.trials) (GPU: #count(gpu.trials))]
      let side(cell) = (str(cell.size), figure-in(cell))
      (name-of(rival, start: true), trials, ..side(theirs), ..side(gpu), ratio-of(gpu, theirs))
    }),
  )
]

#let why() = [
  #let (gpu, theirs) = contest(rivals.last())
  #if is-gain(gpu.rate / theirs.rate) [
    *Why the GPU is ahead.* The trials are independent and all run the same few instructions, which is the work that a GPU
    is built for. A CPU spends its silicon on making a few threads fast. A GPU spends it on arithmetic lanes, and covers the
    wait for memory by switching among many threads#if limit("resident_threads") != none [: this one holds
      #figure-of(limit("resident_threads")) at once, against the #size-of(theirs) used on the CPU].
    #let fed = duel(classic-on("cuda"), classic-on("openmp"))
    #if fed != none and fed.all(cell => cell.gigabytes != none) and is-gain(fed.first().gigabytes / fed.last().gigabytes) [
      It also feeds them faster: at #count(fed.first().trials) trials it moves the tables of #name-of(classic-on("cuda")) at
      #bandwidth(fed.first().gigabytes * 1e9), and the CPU at #bandwidth(fed.last().gigabytes * 1e9).
    ]
  ] else [
    *Why the GPU is not ahead of #name-of(rivals.last()).* A GPU pays a fixed cost for each launch, and gains only by
    running very many trials at once.
    #if limit-on(gpu-code, gpu) == "launch" [At #count(gpu.trials) trials the launch is still most of its time.] else [
      Its advantage does not show at #place-of(gpu).]
  ]

  #let launch = limit("empty_launch_seconds")
  #let cpu-cells = kernels-on("openmp").map(series => series.cells).flatten()
  #let quickest = cpu-cells.sorted(key: cell => cell.seconds).at(0, default: none)
  #if none not in (launch, quickest) and quickest.seconds < launch [
    *What the GPU pays for it.* A small job does not repay a launch: the CPU does #count(quickest.trials) trials in
    #duration(quickest.seconds), before the GPU could finish an empty kernel (#duration(launch)).
  ]
]

#let like-for-like() = {
  let rows = for gpu in kernels-on("cuda") {
    let theirs = kernels-on("openmp").find(series => series.source == gpu.source and (
      series.kernel == gpu.kernel or gpu.source == "program"
    ))
    if theirs == none or shared-trials(gpu.cells, theirs.cells).len() < 2 { continue }
    let (ours, other) = duel(gpu, theirs)
    let from = copies.ahead-from(gpu.cells, theirs.cells)
    let wins = if from == none [still behind at #count(ours.trials)] else [
      #count(from)#if copies.is-always-ahead(gpu.cells, theirs.cells) [, the fewest]]
    ((name-of(gpu, start: true), count(ours.trials), figure-in(other), figure-in(ours), ratio-of(ours, other), wins),)
  }
  if rows != none {
    lead[
      #see("like-for-like") compares like with like, and says from how many trials the GPU stays ahead.
      #if built-in("cuda").len() > 0 [The GPU starts each timing with an empty cache, while the CPU's stay warm.]
    ]
    data-table(
      "like-for-like",
      [Each kernel on both processors, in MegaTrials/s, at the most trials that both ran. Transfers are not counted.],
      ("Kernel", "Trials", "CPU", "GPU", "GPU / CPU", "GPU wins from"),
      rows,
    )
  }
  graph("gpu-vs-cpu", lead-in: [
    #see("gpu-vs-cpu") follows both processors across the numbers of trials.
  ])[The GPU and the CPU, each at its fastest block size or thread count. Both axes are logarithmic.]
}

Project~\#1 runs this kind of simulation on the CPU, with OpenMP sharing the trials among a few threads.
#for rival in rivals {
  (
    program: [#name-of(rival) is such a program. #if is-unoptimised(rival) [It was built without optimisation, as the course
      builds it, and may be several times as fast with `FLAGS=-O3`. ]],
    imported: if rival == rivals.find(other => other.source == "imported") [#name-of(rival, start: true) stands for it
      here. ],
    plain-loop: [The _plain loop_ is that project as it is usually written, with one trial after another in each thread,
      and was timed with the rest. ],
    built-in: [The built-in #name-of(rival) does the same work, but is optimised for the CPU. ],
  ).at(rival.source, default: none)
}
#if rivals.len() > 0 and rivals.all(rival => rival.source == "built-in") [
  The run has no timing of the plain loop that a student writes, which is usually several times slower than that.
]
#if rivals.len() == 0 [
  The run has no OpenMP timings to compare with. `make report OPENMP=name` takes them from another run.
] else if not has-gpu [The run has no GPU timings to set against the CPU's.]

#if rivals.len() > 0 [
  #if has-gpu { how-much() + why() + parbreak() + like-for-like() }

  #copies.section(rivals.first())

  #let (gap, fall) = (cpu.vector-gap(), if rivals.last() != subject { cpu.fall(rivals.last()) })
  #if gap != none or fall != none [
    == What limits the CPU
    #gap

    #fall
  ]

  == Speedup and the parallel fraction
  #cpu.amdahl(cpu-series)
]
