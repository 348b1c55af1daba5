#import "data.typ": *
#import "style.typ": *

= What that means for using a GPU well

#let backend = main.first().backend

// How `kernel` does against `rival`, each at its best, at the most trials that both ran.
#let contest(kernel, rival) = {
  let (ours, theirs) = (series(backend, kernel), series(backend, rival))
  let shared = shared-trials(ours, theirs)
  if shared.len() > 0 { (ours: best-at(ours, shared.last()), theirs: best-at(theirs, shared.last())) }
}

// A lesson is drawn only where the figures show a gain of over 10%.
#let lesson(advice, gain, evidence) = if gain > 1.1 [*#advice* #evidence] else [
  #evidence That is #if gain < 0.9 [a loss] else [no clear gain].]

#let kernel-lesson(advice, change, result) = if result != none {
  let (ours, theirs) = result
  lesson(advice, ours.rate / theirs.rate)[
    #change At #count(ours.trials) trials it reaches #rate(ours.rate), #times(ours.rate / theirs.rate) the rate of
    #raw(theirs.kernel).]
}

#let top = best(main)
#let fewest = at-size(main, top.size).first()
#let smallest = at-trials(main, top.trials).first()
#let copied = contest("fused", "classic")
#let bytes(kernel) = fact(kernel + "_bytes_per_trial")

#let lessons = (
  if fewest != top {
    lesson([Give it enough work.], top.rate / fewest.rate)[
      With #size-of(top), #count(top.trials) trials run at #times(top.rate / fewest.rate) the rate of #count(fewest.trials).]
  },
  if on-gpu and smallest != top {
    lesson([Use large enough blocks.], top.rate / smallest.rate)[
      At #count(top.trials) trials, blocks of #top.size run at #times(top.rate / smallest.rate) the rate of blocks of
      #smallest.size.]
  },
  kernel-lesson(
    [Move fewer bytes.],
    [`tuned` reads the random words instead of floats and sums as it goes#if none not in (bytes("tuned"), bytes("classic")) [:
      #bytes("tuned") bytes a trial instead of #bytes("classic")].],
    contest("tuned", "classic"),
  ),
  kernel-lesson([Compute rather than fetch.], [`fused` makes its random numbers in registers and reads nothing.], contest("fused", "tuned")),
  if copied != none and none not in (copied.ours.with-transfers, copied.theirs.with-transfers) {
    let gain = copied.ours.with-transfers / copied.theirs.with-transfers
    lesson([Keep the data on the card.], gain)[
      `fused` copies only its count back. With transfers it reaches #rate(copied.ours.with-transfers), #times(gain) the
      rate of `classic` with its tables.]
  },
).filter(item => item != none)

#if not on-gpu [Without GPU timings the run shows nothing of a GPU.#if lessons.len() > 0 [ On the CPU it shows this:]]
#list(..lessons)
#let absent = kernels.filter(kernel => series(backend, kernel).len() == 0)
#if absent.len() > 0 [
  The run has no #if on-gpu [GPU] else [CPU] timings of #absent.map(raw).join([ or ]); `make sweep` measures all three kernels.
] else if contest("tuned", "classic") == none and contest("fused", "tuned") == none [
  `tuned` shares no number of trials with the other kernels, so it cannot be set beside them.
]
