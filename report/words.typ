// Numbers and names as they are written in a sentence.

#let grouped(whole) = str(whole).clusters().rev().chunks(3).map(group => group.join()).join(",").rev()
#let magnitude(x) = calc.floor(calc.log(calc.abs(x)))

// With that many decimals, zeros included.
#let fixed(x, decimals) = {
  let units = int(calc.round(calc.abs(x) * calc.pow(10.0, decimals)))
  let digits = "0" * calc.max(0, decimals + 1 - str(units).len()) + str(units)
  let point = digits.len() - decimals
  if x < 0 and units > 0 { "−" } + grouped(digits.slice(0, point)) + if decimals > 0 { "." + digits.slice(point) }
}

// Three significant figures, or the whole number from 1000 up.
#let figure-of(x, figures: 3) = if x == 0 { "0" } else if calc.abs(x) >= 999.5 { fixed(x, 0) } else {
  str(calc.round(x, digits: figures - 1 - magnitude(x)))
}

// As many digits as an uncertainty of `width` leaves worth reading: two of its own.
#let precise(x, width, lowest: -4) = {
  if x == 0 { return "0" }
  let place = if width > 0 { calc.clamp(magnitude(width) - 1, magnitude(x) - 11, magnitude(x)) } else { magnitude(x) - 6 }
  if lowest <= magnitude(x) and magnitude(x) < 10 { fixed(calc.round(x * 1.0, digits: -place), calc.max(0, -place)) } else {
    box[#fixed(x / calc.pow(10.0, magnitude(x)), magnitude(x) - place) × 10#super(typographic: false, str(magnitude(x)))]
  }
}
#let roughly(x) = precise(x, calc.abs(x))

// A probability: a percentage, unless it is too small to read as one.
// A margin is written in the form of the probability `beside` it.
#let chance(p, width, beside: none) = {
  let scale = if beside == none { p } else { beside }
  if 0 < scale and scale < 1e-4 { precise(p, width) } else [#precise(100 * p, 100 * width, lowest: -12)%]
}

#let count(n) = {
  let unit = 0
  while n > 0 and unit < 4 and calc.rem(n, 1024) == 0 {
    n = calc.quo(n, 1024)
    unit += 1
  }
  if unit > 0 and n < 1024 { str(n) + "KMGT".at(unit - 1) } else { grouped(n * calc.pow(1024, unit)) }
}
#let large-count(n) = if count(n).len() > "1,000,000,000".len() { precise(n, n / 10) } else { count(n) }
// A value of an axis, in the notation that columns.csv gives it.
#let on-axis(axis, text) = if axis.notation == "short" { count(int(text)) } else { text }

#let rate-unit = box[MegaTrials/s]
#let rate(x) = [#figure-of(x)~#rate-unit]
#let times(x) = [#figure-of(x)×]
#let percent(share, figures: 3) = [#figure-of(100 * share, figures: figures)%]
#let bandwidth(bytes) = [#figure-of(bytes / 1e9)~GB/s]
#let memory(bytes) = if bytes < 1e6 [#figure-of(bytes / 1e3)~kB] else [#figure-of(bytes / 1e6)~MB]
#let duration(seconds) = {
  let (unit, length) = if seconds < 1e-3 { ("µs", 1e-6) } else if seconds < 1 { ("ms", 1e-3) } else { ("s", 1) }
  [#figure-of(seconds / length)~#unit]
}
#let plural(n, word) = [#grouped(n)~#word#if n != 1 [s]]
#let at-most(n, items) = items.slice(0, calc.min(n, items.len()))
#let listed(items) = items.join([, ], last: [ and ])

// "3 to 5", or "3" where the ends read the same.
#let extent(values, write) = {
  let (low, high) = (write(calc.min(..values)), write(calc.max(..values)))
  if low == high { low } else [#low to #high]
}

// Some of `all`, with each unbroken stretch of three or more as a range: "8, 16 and 128 to 1024".
#let selection(some, all, write) = {
  let stretches = ()
  for (at, value) in all.enumerate().filter(((_, value)) => value in some) {
    if at > 0 and all.at(at - 1) in some { stretches.last().push(value) } else { stretches.push((value,)) }
  }
  listed(stretches.map(values => if values.len() > 2 { extent(values, write) } else { values.map(write) }).flatten())
}

// A note from the run's files, with one full stop.
#let sentence(note) = note.trim(".", at: end) + "."

#let dagger(..cells) = if cells.pos().any(cell => cell.marked) [†]
#let figure-in(cell) = [#figure-of(cell.rate)#dagger(cell)]
#let rate-in(cell) = [#figure-in(cell)~#rate-unit]
#let ratio-of(cell, other) = [#times(cell.rate / other.rate)#dagger(cell, other)]
#let size-of(cell) = if cell.backend == "cuda" [BLOCKSIZE~#cell.size] else { plural(cell.size, "thread") }
#let size-word-of(series) = if series.backend == "cuda" [block size] else [thread count]
#let place-of(cell) = [#size-of(cell) and #count(cell.trials)~trials]
#let processor(series) = (cuda: [GPU], openmp: [CPU]).at(series.backend)

// `start` is for the start of a sentence.
#let name-of(series, start: false) = {
  let the = if start [The] else [the]
  let language = (cuda: [CUDA], openmp: [OpenMP]).at(series.backend)
  // An import calls a program `classic` if its file names no kernel.
  let imported = if series.kernel == "classic" [#language program] else [#language kernel #raw(series.kernel)]
  let unnamed = (imported: [#the imported #imported], plain-loop: [#the plain loop])
  unnamed.at(series.source, default: raw(series.kernel))
}

// For the findings, which come before the kernels are described.
#let introduced(series) = (
  built-in: if series.kernel == "classic" [the assignment's kernel (#name-of(series))] else [the built-in kernel
    #name-of(series)],
  kernels: [the added kernel #name-of(series)],
  program: [the program #name-of(series)],
  imported: name-of(series),
  plain-loop: [the usual plain loop],
).at(series.source)
#let with-setting(series) = if series.setting != "" [ with #raw(series.setting)]
