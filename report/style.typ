// How tables and graphs are set. Each is numbered, has a caption, and stays where the text puts it.
#import "files.typ": lines

#let see(name) = ref(label(name))

// Text that must not be parted from the table or graph after it.
#let lead(body) = block(sticky: true, width: 100%, par(body))

#let ruled(header, rows, align: right) = {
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
}

#let captioned-table(name, caption, row-count, body) = {
  show figure: set block(breakable: row-count > 20)
  [#figure(body, kind: table, caption: caption)#label(name)]
}

// A table with more than `most-columns` after its first is set in parts, which each repeat the first.
#let data-table(name, caption, header, rows, align: right, most-columns: none) = {
  let parts = range(1, header.len()).chunks(if most-columns == none { header.len() } else { most-columns })
  captioned-table(name, caption, parts.len() * rows.len(), for part in parts {
    let cut(row) = (0, ..part).map(at => row.at(at))
    ruled(cut(header), rows.map(cut), align: align)
  })
}

#let has-graph(name) = name + ".svg" in lines("graphs.txt")

// A run that lacks the graph gets neither it nor the text that leads to it.
#let graph(name, caption, lead-in: none) = if has-graph(name) {
  if lead-in != none { lead(lead-in) }
  [#figure(image(name + ".svg", width: 98%), caption: caption)#label(name)]
}

#let aside(kind, body) = block(width: 100%, inset: 7pt, fill: luma(240), stroke: (left: 1.5pt + luma(90)))[*#kind:* #body]
#let warning(body) = aside([Warning], body)
