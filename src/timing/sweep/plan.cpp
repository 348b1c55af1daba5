#include "plan.h"

#include <algorithm>

namespace mc {
namespace {

constexpr std::uint64_t kPlainLoopTrials = 1 << 22;  // a few seconds, over all the thread counts

// As in "UNROLL=2", with those marks in front of it and between.
std::string textOf(const Row& knobs, const char* before, char between) {
  std::string text;
  for (const Field& knob : knobs.fields()) text += before + knob.column + between + knob.text;
  return text;
}

Table settingsOf(const Source& source, const Row& knobValues) {
  Table settings(1);
  for (const std::string& name : source.knobs) {
    Table longer;
    for (const Row& setting : settings) {
      for (const std::string& value : split(knobValues[name], ",")) {
        longer.push_back(setting);
        longer.back().set(name, value);
      }
    }
    settings = longer;
  }
  return settings;
}

// The most of NUMTRIALS that the plain loop has time for, so that the GPU has a cell to set beside
// it.
std::string plainLoopTrials(const Strings& counts) {
  std::string chosen = std::to_string(kPlainLoopTrials);
  for (const std::string& trials : counts) {
    if (std::stoull(trials) <= kPlainLoopTrials) chosen = trials;
  }
  return chosen;
}

}  // namespace

const char* Source::kindName() const {
  const char* const names[] = {"built-in", "kernels", "program", "plain"};
  return names[static_cast<int>(kind)];
}

std::string Cell::defines() const { return size + '-' + trials + textOf(knobs, "@", '+'); }

std::string Cell::binary() const {
  if (source.kind == SourceKind::PlainLoop) return source.folder + "/plain_loop";
  if (source.isTimedInRounds()) return source.folder + "/openmp";
  const char* program = source.kind == SourceKind::BuiltIn ? "montecarlo" : source.kindName();
  return source.folder + '/' + program + '-' + defines();
}

std::string Cell::name() const {
  return join({nameOf(source.backend), source.kindName(), size, trials}, ":") +
         textOf(knobs, ":", '=');
}

std::string Source::label() const {
  if (!file.empty()) return file;
  return kind == SourceKind::PlainLoop ? "plain loop" : nameOf(backend);
}

std::string Cell::label() const {
  return source.label() + (source.backend == Backend::Cuda ? ", block size " : ", threads ") +
         size + ", " + trials + " trials" + textOf(knobs, ", ", '=');
}

Table Cell::rows(const Table& kernels) const {
  const char* backend = nameOf(source.backend);
  Strings names =
      columnOf(rowsWhere(kernels, {{"backend", backend}, {"source", source.kindName()}}), "kernel");
  if (names.empty()) names = {source.kind == SourceKind::PlainLoop ? "plain-loop" : "all"};
  Table planned;
  for (const std::string& kernel : names) {
    planned.push_back(
        {{"backend", backend}, {"kernel", kernel}, {"blocksize", ""}, {"threads", ""}});
    planned.back().set({{source.sizeColumn(), size}, {"numtrials", trials}});
    planned.back().set(knobs);
  }
  return planned;
}

Lists unionOf(const Lists& saved, const Lists& asked) {
  if (saved["NUMTRIALS"].empty()) return asked;
  Lists both = asked;
  for (const char* name : {"BACKENDS", "BLOCKSIZES", "THREADS", "NUMTRIALS"}) {
    Strings values;
    for (const std::string& value : split(saved[name] + ' ' + asked[name], " "))
      addOnce(value, values);
    std::sort(values.begin(), values.end(), [](const std::string& a, const std::string& b) {
      return std::make_pair(a.size(), a) < std::make_pair(b.size(), b);
    });
    both.set(name, join(values, " "));
  }
  if (saved["BACKENDS"].empty() || asked["BACKENDS"].empty()) both.set("BACKENDS", "");
  both.set("KNOBS", settingOf(listsIn(saved["KNOBS"] + ' ' + asked["KNOBS"])));
  return both;
}

std::vector<Cell> cellsOf(const Lists& lists, const std::vector<Source>& sources) {
  const Strings counts = split(lists["NUMTRIALS"], " ");
  std::vector<Cell> cells;
  for (const Source& source : sources) {
    if (!lists["BACKENDS"].empty() && !contains(lists["BACKENDS"], nameOf(source.backend)))
      continue;
    const Strings sizes =
        split(lists[source.backend == Backend::Cuda ? "BLOCKSIZES" : "THREADS"], " ");
    const Table settings = settingsOf(source, listsIn(lists["KNOBS"]));
    const bool isPlainLoop = source.kind == SourceKind::PlainLoop;
    for (const std::string& trials : isPlainLoop ? Strings{plainLoopTrials(counts)} : counts) {
      for (const std::string& size : sizes) {
        for (const Row& setting : settings) cells.push_back({source, size, trials, setting});
      }
    }
  }
  return cells;
}

}  // namespace mc
