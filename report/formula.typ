// The scenario's formula as its author wrote it, and what it calls a hit.
#import "common.typ": *

#let code = text-of("formula.txt").trim()

// The parts of a list, at the commas that no bracket encloses.
#let arguments-of(list) = {
  let (parts, depth) = (("",), 0)
  for letter in list.replace(regex("\\s+"), " ").clusters() {
    depth += int(letter in "([{") - int(letter in ")]}")
    if depth < 0 { return () } // the outer brackets were not a pair
    if letter == "," and depth == 0 { parts.push("") } else { parts.last() += letter }
  }
  parts.map(part => part.trim())
}

// What one `return` calls a hit, or none if it is not in a usual form.
#let condition-in(returned) = {
  let pair = returned.match(regex("(?s)^(?:Outcome)?\\s*[({](.*)[)}]$"))
  let ratio = returned.match(regex("(?s)^Outcome::ratioWithin\\((.*)\\)$"))
  let parts = if pair != none or ratio != none { arguments-of(if ratio != none { ratio } else { pair }.captures.first()) } else { () }
  if ratio != none and parts.len() == 3 [
    #raw(parts.at(1)) is above 0, and #raw(parts.at(0)) divided by it is within #raw(parts.at(2)) of 0
  ] else if parts.len() == 2 { raw(parts.last()) }
}

#let section = if code != "" {
  let own = code.split("PORTABLE").find(part => part.match(regex("^\\s+\\w+\\s+outcome\\s*\\(")) != none)
  let returns = if own == none { () } else { own.replace(regex("//.*"), "").matches(regex("\\breturn\\s*([^;]*);")).map(found => found.captures.first()) }
  let deciding = returns.filter(returned => returned != "Outcome::none()")
  let condition = if deciding.len() == 1 { condition-in(deciding.first()) }
  lead[
    This is the formula as it was written, where `in.name` is the input of that name.
    #if not has-hit [It gives a value, and has no hit.] else if condition == none [
      It returns a value, and then whether the trial is a hit.
    ] else [*A trial is a hit when* #condition#if deciding != returns [, unless it has ended with no value before that].]
  ]
  block(width: 100%, inset: 7pt, stroke: 0.5pt + luma(160), {
    set par(justify: false)
    raw(code, lang: "cpp", block: true)
  })
}
