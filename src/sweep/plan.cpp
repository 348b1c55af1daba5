#include "plan.h"

#include <istream>

#include "../study/row.h"
#include "../study/text.h"

namespace mc {

std::vector<SweepCell> readCells(std::istream& lines) {
  std::vector<SweepCell> cells;
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string> words = split(line, ' ');
    if (words.size() != 5) fail("a cell is five words, not '%s'", line.c_str());
    cells.push_back({words[0], words[1], words[2], words[3], words[4]});
  }
  return cells;
}

Row knobsOf(const SweepCell& cell) {
  Row knobs;
  for (const std::string& pair : split(cell.setting, ',')) {
    const size_t equals = pair.find('=');
    if (equals != std::string::npos) knobs.set(pair.substr(0, equals), pair.substr(equals + 1));
  }
  return knobs;
}

Table plannedRows(const SweepCell& cell, const Table& kernels) {
  const bool onGpu = cell.backend == nameOf(Backend::Cuda);
  Row place = {{"backend", cell.backend},
               {"kernel", cell.source == "plain" ? "plain-loop" : "all"},
               {"blocksize", onGpu ? cell.size : ""},
               {"threads", onGpu ? "" : cell.size},
               {"numtrials", cell.trials}};
  place.set(knobsOf(cell));
  Table rows;
  for (const Row& kernel : kernels) {
    if (kernel["backend"] != cell.backend || kernel["source"] != cell.source) continue;
    rows.push_back(place);
    rows.back().set("kernel", kernel["kernel"]);
  }
  return rows.empty() ? Table{place} : rows;
}

std::string placeOf(const Row& row, const std::vector<std::string>& knobs) {
  std::string place;
  for (const char* column : {"backend", "kernel", "blocksize", "threads", "numtrials"}) {
    place += row[column] + ',';
  }
  for (const std::string& knob : knobs) place += row[knob] + ',';
  return place;
}

std::string cellsWanting(const std::vector<SweepCell>& cells, const Table& kernels,
                         const std::function<bool(const Row&)>& isWanted) {
  std::string lines;
  for (const SweepCell& cell : cells) {
    std::string lacking;
    for (const Row& row : plannedRows(cell, kernels)) {
      if (isWanted(row)) lacking += ',' + row["kernel"];
    }
    if (lacking.empty()) continue;
    lines += cell.backend + ' ' + cell.source + ' ' + cell.size + ' ' + cell.trials + ' ' +
             cell.setting + ' ' + lacking.substr(1) + '\n';
  }
  return lines;
}

}  // namespace mc
