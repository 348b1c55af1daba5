// How numbers, tables and graphs are set.
#import "data.typ": has-graph, on-gpu

#let grouped(whole) = str(whole).clusters().rev().chunks(3).map(group => group.join()).join(",").rev()

// Three significant figures, or the whole number from 1000 up.
#let figure-of(x, figures: 3) = if x == 0 { "0" } else if calc.abs(x) >= 999.5 {
  if x < 0 { "−" } + grouped(int(calc.round(calc.abs(x))))
} else {
  str(calc.round(x, digits: figures - 1 - calc.floor(calc.log(calc.abs(x)))))
}

#let count(n) = {
  let unit = 0
  while unit < 4 and calc.rem(n, 1024) == 0 {
    n = calc.quo(n, 1024)
    unit += 1
  }
  if unit > 0 and n < 1024 { str(n) + "KMGT".at(unit - 1) } else { grouped(n * calc.pow(1024, unit)) }
}

#let rate(x) = [#figure-of(x)~MegaTrials/s]
#let times(x) = [#figure-of(x)×]
#let percent(share, figures: 3) = [#figure-of(100 * share, figures: figures)%]
#let duration(seconds) = if seconds < 1e-3 [#figure-of(seconds * 1e6)~µs] else [#figure-of(seconds * 1e3)~ms]
#let bandwidth(bytes) = [#figure-of(bytes / 1e9)~GB/s]
#let plural(n, word) = [#n~#word#if n != 1 [s]]

#let size-word = if on-gpu { "block size" } else { "thread count" }
#let size-of(cell) = if cell.backend == "cuda" [BLOCKSIZE~#cell.size] else { plural(cell.size, "thread") }

#let data-table(header, rows, align: right) = block(breakable: rows.len() > 16, width: 100%, std.align(center, {
  set text(size: 9pt, number-width: "tabular")
  set par(justify: false)
  table(
    columns: header.len(),
    align: if type(align) == array { align } else { (x, _) => if x == 0 { left } else { align } },
    stroke: none,
    inset: (x: 5pt, y: 3.5pt),
    table.hline(),
    table.header(..header.map(strong)),
    table.hline(stroke: 0.5pt),
    ..rows.flatten(),
    table.hline(),
  )
}))

#let graph(name) = if has-graph(name) { align(center, image(name + ".svg", width: 88%)) }
