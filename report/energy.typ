// With ENERGY=1: what a trial costs in energy, and how the block size changes that.
#import "common.typ": *

// Each kernel's sound cells that have an energy, at the most trials of any.
#let metered = {
  let with-energy(cells) = {
    cells.map(cell => cell + (watts: number(cell.row, "watts"), nanojoules: number(cell.row, "nanojoules_per_trial")))
      .filter(cell => none not in (cell.watts, cell.nanojoules) and not cell.marked)
  }
  let most = calc.max(0, ..with-energy(cells).map(cell => cell.trials))
  kernels-on("cuda").map(series => (series, at-trials(with-energy(series.cells), most)))
    .filter(((_, cells)) => cells.len() > 0)
    .map(((series, cells)) => (series: series, smallest: cells.first(), least: cells.sorted(key: cell => cell.nanojoules).first()))
}

#let energy(cell) = [#figure-of(cell.nanojoules)~nJ]
#let power(cell) = [#figure-of(cell.watts)~W]
#let waste((smallest, least)) = smallest.nanojoules / least.nanojoules

#let finding = if metered.len() > 0 and is-gain(waste(metered.first())) [
  Blocks of #metered.first().smallest.size cost #times(waste(metered.first())) the energy of blocks of #metered.first().least.size.
]

#if metered.len() > 0 [
  #let (series, smallest, least) = metered.first()
  #let thriftiest = metered.sorted(key: each => each.least.nanojoules).first()
  = Energy

  The card counts the energy that it uses. Each kernel was launched back to back for about half a second, and its power is
  the whole card's in that time, with what it draws when idle and without the host's.
  At #count(least.trials) trials, #name-of(series) with #size-of(least) takes #energy(least) for each trial, at
  #power(least)#if sizes-of(series.cells).len() > 1 [, and no block size takes less].
  #if is-gain(waste(metered.first())) [
    *Blocks of #smallest.size cost #times(waste(metered.first())) the energy*, or #energy(smallest).
    #if is-gain(least.watts / smallest.watts) [
      They draw less power, #power(smallest), but for much longer: a card that is mostly idle still has to be powered.
    ] else [They draw #power(smallest), and take longer.]
  ] else if smallest != least [Blocks of #smallest.size cost about the same.]
  #if is-gain(least.nanojoules / thriftiest.least.nanojoules) [
    #name-of(thriftiest.series) needs the least of all, #energy(thriftiest.least).
  ]

  #lead[#see("energy") has each kernel at its most frugal#if has-graph("cuda-energy") [, and #see("cuda-energy") and
    #see("cuda-power") every block size].]
  #data-table(
    "energy",
    [Power and energy at #count(least.trials) trials.],
    ("Kernel", "BLOCKSIZE", "Watts", "nJ a trial"),
    metered.map(((series, least)) => (name-of(series), str(least.size), figure-of(least.watts), figure-of(least.nanojoules))),
  )
  #graph("cuda-energy")[Energy for each trial against the block size. Both axes are logarithmic.]
  #graph("cuda-power")[The card's power against the block size.]
]
