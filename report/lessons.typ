#import "common.typ": *

= What that means for the proper use of GPU computing

// A lesson is drawn only where sound figures show a gain.
#let shows-gain(better, worse) = {
  (better, worse).all(cell => not cell.marked and cell.rate != none) and is-gain(better.rate / worse.rate)
}
#let lesson(advice, better, worse, evidence) = if shows-gain(better, worse) [*#advice* #evidence(ratio-of(better, worse))]

#let main = if has-gpu { gpu-code } else { subject }
#let top = fastest(main.cells)
#let fewest = at-size(main.cells, top.size).first()
#let smallest = at-trials(main.cells, top.trials).first()

// The built-in kernels differ in the bytes that a trial moves.
#let ladder = built-in(main.backend).filter(series => series.bytes != none).sorted(key: series => -series.bytes)
#let fewer-bytes((heavy, light)) = if light.bytes < heavy.bytes and duel(light, heavy) != none {
  let (ours, theirs) = duel(light, heavy)
  let result(gain) = [At #count(ours.trials) trials it reaches #rate-in(ours), #gain the rate of #name-of(heavy).]
  if light.kernel == "filtered" {
    lesson([Fetch only what decides the answer.], ours, theirs, gain => [
      Most trials hit or miss by a wide margin, which the leading bits of their inputs are enough to show. #name-of(light) reads
      just those, #light.bytes bytes a trial instead of #heavy.bytes, and works out how far the other bits could move the
      margin. It fetches them only for the few trials that are too close to call, so its count is still exact. #result(gain)
    ])
  } else if light.bytes > 0 {
    lesson([Move fewer bytes.], ours, theirs, gain => [
      #name-of(light) moves #light.bytes bytes for each trial instead of #heavy.bytes. #result(gain)
    ])
  } else {
    lesson([Compute rather than fetch.], ours, theirs, gain => [
      #name-of(light) makes its random numbers as it needs them, and reads no tables. #result(gain)
    ])
  }
}

#let copied = if has-gpu and ladder.len() > 1 and ladder.last().bytes == 0 { duel(ladder.last(), ladder.first()) }

#let finding = if copied != none and shows-gain(..copied) [
  A GPU is best used on a large job that moves little data: the built-in kernel that reads no tables reaches
  #rate-in(copied.first()), #ratio-of(..copied) the rate of #name-of(ladder.first()).
]

#let lessons = (
  lesson([Give it enough work.], top, fewest, gain => [
    The fixed cost of #if has-gpu [a launch] else [a pass] has to be spread over many trials: with #size-of(top),
    #count(top.trials) of them run at #gain the rate of #count(fewest.trials).
  ]),
  if has-gpu {
    lesson([Use large enough blocks.], top, smallest, gain => [
      They should be whole warps, so a multiple of 32, and few enough that starting them is not the limit. At
      #count(top.trials) trials, blocks of #top.size run at #gain the rate of blocks of #smallest.size.
      #let enough = at-trials(main.cells, top.trials).find(cell => not is-gain(top.rate / cell.rate))
      #if enough.size < top.size [Blocks of #enough.size already come within #percent(closeness) of that.]
    ])
  },
  ..ladder.windows(2).map(fewer-bytes),
  if copied != none {
    lesson([Keep the data on the card.], ..copied.map(cell => cell + (rate: cell.with-transfers)), gain => [
      #name-of(ladder.last()) has only its count to copy. With transfers it reaches #rate(copied.first().with-transfers), #gain
      the rate of #name-of(ladder.first()), which must first be sent its tables.
    ])
  },
  if has-gpu and not top.printed {
    lesson([Warm up before timing.], top, top + (rate: top.first-launch), gain => [
      A first launch carries costs that are paid only once.
      #if main.source == "program" [By the program's own timer] else [Timed by it], the best cell of #name-of(main)
      reads #rate(top.first-launch), though the kernel is #gain as fast as that.
    ])
  },
).filter(item => item != none)

#if has-gpu [
  A GPU is built for throughput, not for finishing one small task soon. It suits a problem that splits into very many
  independent pieces that all run the same code, as Monte Carlo trials do, and that does much arithmetic for each byte
  that it moves. A job that is small, or that spends its time copying data to the card and back, is better left on the CPU.
  #if lessons.len() > 0 [This run's figures turn that into rules:] else [This run's figures are too few to add to that.]
] else [
  Without GPU timings the run shows nothing of a GPU.
  #if lessons.len() > 0 [On the CPU it shows these rules, which a GPU's run would put to a harder test:]
]
#list(..lessons)
