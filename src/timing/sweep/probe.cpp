#include "probe.h"

#include <istream>
#include <map>
#include <set>

#include "../../util/files.h"
#include "../../util/pattern.h"
#include "../../util/process.h"

namespace mc {
namespace {

constexpr char kFileDigests[] = ".user-files";
constexpr char kFailed[] = "failed";  // the Makefile adds this line if the preprocessor fails

// Fowler, Noll and Vo's FNV-1a. It is kept in runs, so it must be the same under any compiler.
std::string digestOf(const std::string& text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return format("%016" PRIx64, hash);
}

std::string probeOf(const Cell& cell) { return cell.source.folder + "/probe-" + cell.defines(); }

// A single value cannot show whether the program uses it. So that one is also tried in hexadecimal,
// which changes the program's text and nothing else.
std::vector<Cell> cellsToProbe(const Sweep& sweep, const std::string& folder) {
  std::vector<Cell> cells;
  for (const Cell& cell : sweep.cellsOfRun()) {
    if (cell.source.folder == folder) cells.push_back(cell);
  }
  for (const auto axis : {&Cell::size, &Cell::trials}) {
    if (cells.empty() || cells.front().*axis != cells.back().*axis) continue;
    Cell respelt = cells.front();
    respelt.*axis = format("0x%llx", std::stoull(respelt.*axis));
    cells.insert(cells.begin() + 1, respelt);
    if (cells.size() == 2) cells.push_back(cells.front());
  }
  return cells;
}

Row definesOf(const Cell& cell) {
  Row defines = {{cell.source.backend == Backend::Cuda ? "BLOCKSIZE" : "NUMT", cell.size},
                 {"NUMTRIALS", cell.trials}};
  defines.set(cell.knobs);
  return defines;
}

// Whether it has several values, and cells that differ in nothing else are always one program. A
// knob may count at only some settings of another.
bool isIgnored(const std::string& name, const std::vector<Cell>& cells, const Strings& digests) {
  std::map<std::string, std::string> digestAt;
  std::set<std::string> values;
  for (size_t at = 0; at < cells.size(); ++at) {
    Row others = definesOf(cells[at]);
    values.insert(others[name]);
    others.set(name, "");
    const std::string& first = digestAt.emplace(csvLine(others), digests[at]).first->second;
    if (digests[at] != first || digests[at] == kFailed) return false;
  }
  return values.size() > 1;
}

// What the linker takes from FLAGS.
Strings librariesIn(const Strings& flags) {
  Strings paths = flags;
  for (const std::string& folder : flags) {
    for (const std::string& library : flags) {
      if (folder.find("-L") != 0 || library.find("-l") != 0) continue;
      for (const char* ending : {".a", ".so"})
        paths.push_back(folder.substr(2) + "/lib" + library.substr(2) + ending);
    }
  }
  return paths;
}

// A resumed run may read further headers, as its lists grow. Those that it read before must not
// differ.
void requireUnchanged(const Sweep& sweep, const Strings& files) {
  static const Pattern mirror("^.*/mirror-");
  const std::string pending = sweep.scratch() + '/' + kFileDigests;
  std::string known = readFile(exists(pending) ? pending : sweep.run().pathOf(kFileDigests));
  for (const std::string& file : files) {
    const std::string name = digestOf(mirror.removedFrom(file)) + ' ';
    const std::string line = name + digestOf(readFile(file)) + '\n';
    if (contains(known, line)) continue;
    if (contains(known, name)) {
      fail("%s has changed since run %s was made. A run cannot mix them: choose another RUN.",
           file.substr(file.rfind('/') + 1).c_str(), sweep.run().name().c_str());
    }
    known += line;
  }
  replaceFile(pending, known);
}

}  // namespace

std::string summariseProbe(std::istream& preprocessed) {
  std::string text;
  std::set<std::string> files;
  for (std::string line; std::getline(preprocessed, line);) {
    if (line == kFailed) return line + '\n';
    if (line.compare(0, 2, "# ") != 0) {
      text += line + '\n';
      continue;
    }
    const size_t open =
        line.find('"');  // a line mark: # LINE "FILE" FLAGS, with 3 for the system's
    const size_t close = line.rfind('"');
    if (open < close && line.find('3', close) == std::string::npos)
      files.insert(line.substr(open + 1, close - open - 1));
  }
  return digestOf(text) + '\n' + join({files.begin(), files.end()}, "\n") + '\n';
}

Strings probesOf(const Sweep& sweep, const std::string& folder) {
  std::set<std::string> probes;
  for (const Cell& cell : cellsToProbe(sweep, folder)) probes.insert(probeOf(cell));
  return {probes.begin(), probes.end()};
}

Dependencies examineProbes(const Sweep& sweep, const std::string& folder) {
  const std::vector<Cell> cells = cellsToProbe(sweep, folder);
  const Strings libraries = librariesIn(split(environmentValue("FLAGS"), " "));
  std::set<std::string> paths(libraries.begin(), libraries.end());
  Strings digests;
  for (const Cell& cell : cells) {
    const Strings lines = readLines(probeOf(cell));
    digests.push_back(lines.at(0));
    paths.insert(lines.begin() + 1, lines.end());
  }

  Dependencies found;
  const Row defines = definesOf(cells.at(0));
  for (const Field& define : defines.fields()) {
    const char* name = define.column.c_str();
    const bool isKnob = !cells[0].knobs[name].empty();
    const bool counts = !isIgnored(name, cells, digests);
    if (isKnob && counts) found.knobs.emplace_back(name);
    if (isKnob || counts) continue;
    fail(
        "%s ignores or redefines %s, so every cell would be the same program. Put any #define %s "
        "between #ifndef %s and #endif.",
        cells[0].source.file.c_str(), name, name, name);
  }
  for (const std::string& path : paths) {
    if (!readFile(path).empty()) found.files.push_back(path);
  }
  requireUnchanged(sweep, found.files);
  return found;
}

void recordFiles(const Sweep& sweep) {
  const std::string pending = sweep.scratch() + '/' + kFileDigests;
  if (exists(pending)) sweep.run().write(kFileDigests, readFile(pending));
}

}  // namespace mc
