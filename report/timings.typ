// The timings: cells, the series that they form, and ways to pick among them.
#import "files.typ": *

#let knobs = facts.at("knobs", default: "").split()

// A cell's `size` is its block size or its thread count. Rates are in MegaTrials/s.
#let cells-in(path) = records(path).map(row => (
  backend: row.backend,
  kernel: row.kernel,
  source: if row.origin == "imported" { "imported" } else { row.source },
  setting: row.setting,
  row: row,
  size: int(row.at(row.down)),
  trials: int(row.at(row.across)),
  rate: float(row.megatrials_per_second),
  seconds: float(row.numtrials) / float(row.megatrials_per_second) / 1e6,
  probability: number(row, "probability"),
  spread: number(row, "spread"),
  first-launch: number(row, "first_launch_megatrials_per_second"),
  with-transfers: number(row, "with_transfers_megatrials_per_second"),
  gigabytes: number(row, "gigabytes_per_second"),
  occupancy: number(row, "occupancy"),
  lane-use: number(row, "lane_use"),
  clock: number(row, "clock_mhz"),
  measured: row.origin == "measured",
  printed: row.timer == "printed",
  by-our-timer: row.timer == "ours",
  check: row.check,
  disturbed: if row.disturbed not in ("", "no") { row.disturbed },
  marked: row.marked != "",
))

#let sizes-of(cells) = cells.map(cell => cell.size).dedup().sorted()
#let trials-of(cells) = cells.map(cell => cell.trials).dedup().sorted()
#let at-trials(cells, trials) = cells.filter(cell => cell.trials == trials)
#let at-size(cells, size) = cells.filter(cell => cell.size == size)
#let cell-at(cells, size, trials) = cells.find(cell => cell.size == size and cell.trials == trials)
// The same for many look-ups, since typst hashes every argument of every call.
#let finder(cells) = {
  let by-place = cells.map(cell => (str(cell.size) + " " + str(cell.trials), cell)).to-dict()
  (size, trials) => by-place.at(str(size) + " " + str(trials), default: none)
}
#let fastest(cells) = cells.sorted(key: cell => cell.rate).last()
#let fastest-at(cells, trials) = fastest(at-trials(cells, trials))
#let fastest-at-most-trials(cells) = fastest-at(cells, trials-of(cells).last())
#let shared-trials(a, b) = {
  let theirs = trials-of(b)
  trials-of(a).filter(trials => trials in theirs)
}

// The fastest cell of each, at the most trials that both have.
#let head-to-head(a, b) = {
  let shared = shared-trials(a, b)
  if shared.len() > 0 { (fastest-at(a, shared.last()), fastest-at(b, shared.last())) }
}
// The same for two series, either of which the run may lack.
#let duel(a, b) = if none not in (a, b) { head-to-head(a.cells, b.cells) }

// The bytes that a trial moves. Of a program we cannot know; a measured kernel that records no traffic has none.
#let bytes-per-trial(cell) = if cell.source in ("program", "imported") { none } else {
  let stated = number(facts, cell.kernel + "_bytes_per_trial")
  if stated != none { return stated }
  if cell.gigabytes != none { calc.round(cell.gigabytes * 1e3 / cell.rate) } else if cell.measured { 0 }
}

// A series is one kernel on one processor with one setting of the knobs. The commentary draws on `cells`, which
// leaves out the marked ones unless there is nothing else.
#let series-from(rows) = {
  let sound = rows.filter(cell => not cell.marked)
  let (backend, kernel, source, setting) = rows.first()
  (
    backend: backend,
    kernel: kernel,
    source: source,
    setting: setting,
    stem: backend + "-" + kernel,
    bytes: bytes-per-trial(rows.last()),
    rows: rows,
    cells: if sound.len() > 0 { sound } else { rows },
    all-marked: sound.len() == 0,
  )
}

// The cells come sorted by series, then size, then trials, and the first belongs to the run's subject.
#let cells = cells-in("cells.csv")
#let all-series = {
  let series-of(at) = (cells.at(at).backend, cells.at(at).kernel, cells.at(at).setting)
  let starts = range(cells.len()).filter(at => at == 0 or series-of(at) != series-of(at - 1))
  (..starts, cells.len()).windows(2).map(((start, end)) => series-from(cells.slice(start, end)))
}
#let is-foreign(series) = series.source == "imported" and not series.rows.any(cell => cell.by-our-timer)
#let settings-of(series) = all-series.filter(other => other.stem == series.stem)

// Each kernel once, with the setting that its graphs show.
#let kernels = all-series.filter(series => series.rows.first().row.best_setting == "yes")
#let kernels-on(backend) = kernels.filter(series => series.backend == backend)
#let built-in(backend) = kernels-on(backend).filter(series => series.source == "built-in")

#let subject = kernels.at(0, default: none)
#let on-gpu = subject != none and subject.backend == "cuda"
// What the questions about a GPU are asked of: the subject, unless that is a program for the CPU.
#let gpu-code = kernels-on("cuda").at(0, default: none)
#let has-gpu = gpu-code != none

// The assignment's own kernel, which the model predicts and the others are measured against.
#let classic-on(backend) = built-in(backend).find(series => series.kernel == "classic")

#let plain-loop = if records("plain-cells.csv").len() > 0 { series-from(cells-in("plain-cells.csv")) + (source: "plain-loop") }

// Rates count as alike within the first share, and a prediction as right within the second.
#let closeness = 0.1
#let tolerance = 0.15
#let is-gain(ratio) = ratio > 1 + closeness
#let is-loss(ratio) = is-gain(1 / ratio)
#let keeps-pace(cell, other) = calc.abs(cell.rate / other.rate - 1) <= tolerance

// Beyond this, a best cell is called noisy.
#let wide-spread = 0.15

#let model = if classic-on("cuda") == none or limit-rows.len() == 0 { () } else {
  let measured-at = finder(classic-on("cuda").rows)
  records("model.csv").map(row => (
    cell: measured-at(int(row.blocksize), int(row.numtrials)),
    limit: row.limit,
    predicted: float(row.predicted_seconds),
    error: float(row.error),
    fits: calc.abs(float(row.error)) <= tolerance,
  )).filter(prediction => prediction.cell != none and not prediction.cell.marked)
}
#let prediction-for(cell) = model.find(prediction => (prediction.cell.size, prediction.cell.trials) == (cell.size, cell.trials))

// The most that a kernel with a thread for each trial could reach if its threads did nothing.
#let dispatch-cap(size) = {
  let blocks = limit("dispatch_blocks_per_second", size: size)
  if blocks != none { size * blocks / 1e6 }
}

// A kernel that passes the cap anywhere does not have a thread for each trial, so the cap is not its limit.
#let passes-cap(series) = {
  series.cells.any(cell => dispatch-cap(cell.size) != none and is-gain(cell.rate / dispatch-cap(cell.size)))
}

// The limit that binds a GPU cell, or none if that is not established. The model knows one kernel, so any other has
// to come close to a limit itself, or to keep pace with a cell that the model explains.
#let limit-on(series, cell) = {
  if cell.marked or cell.printed or model.len() == 0 { return none }
  let (classic, prediction) = (classic-on("cuda"), prediction-for(cell))
  let modelled = if prediction != none and prediction.fits { prediction.limit }
  if series.stem == classic.stem { return modelled }
  let working = 1 - limit("one_load_launch_seconds") / cell.seconds
  if working < 0.5 { return "launch" }

  // How far a rate is from a limit, over the share of the time that follows the launch.
  let distance(value, bound) = if none in (value, bound) { calc.inf } else { calc.abs(value / working / bound - 1) }
  let to-dispatch = if passes-cap(series) { calc.inf } else { distance(cell.rate, dispatch-cap(cell.size)) }
  let to-memory = distance(cell.gigabytes, limit("read_bytes_per_second") / 1e9)
  if calc.min(to-dispatch, to-memory) <= tolerance {
    if to-dispatch < to-memory { "dispatch" } else { "memory" }
  } else if modelled != none and series.bytes in (none, classic.bytes) and keeps-pace(cell, prediction.cell) {
    modelled
  }
}
