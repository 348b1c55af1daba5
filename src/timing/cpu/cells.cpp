#include "cells.h"

#include <algorithm>

#include "../../sampling/options.h"
#include "../../util/files.h"
#include "kernels.h"

namespace mc {
namespace {

constexpr uint64_t kTrialsWorthSharing = 1 << 20;

bool isMemoryUniform() { return !exists("/sys/devices/system/node/node1"); }

}  // namespace

Option thenOption(std::string& further) {
  return textOption("then", "LIST", "further cells to time, as THREADS:TRIALS with commas",
                    further);
}

std::vector<CpuCell> cellsFrom(CpuCell first, const std::string& further) {
  std::vector<CpuCell> cells = {first};
  for (const std::string& cell : split(further, ",")) {
    const Strings parts = split(cell, ":");
    if (parts.size() != 2) fail("--then takes THREADS:TRIALS, not '%s'", cell.c_str());
    cells.push_back({cpuWith(static_cast<int>(parseWhole("--then", parts[0], 1, kMostThreads))),
                     parseWhole("--then", parts[1], 1, kMaxTrials)});
  }
  for (const CpuCell& cell : cells) requireWholeGroups(cell.trials);
  return cells;
}

Cpu fillersFor(CpuCell cell) {
  if (cell.trials < kTrialsWorthHelp || !isMemoryUniform()) return cell.cpu;
  return cpuWith(std::max(cell.cpu.threads, usableThreads()));
}

bool canShareTables(CpuCell cell) {
  return cell.trials >= kTrialsWorthSharing && isMemoryUniform();
}

}  // namespace mc
