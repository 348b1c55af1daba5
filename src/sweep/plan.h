// Which rows a sweep is to write, and which of them its run still lacks.
#pragma once

#include <functional>

#include "../study/table.h"

namespace mc {

// What one start of one binary measures. The scripts write it as five words:
//
//   cuda kernels 128 1024 UNROLL=2,LAYOUT=rows
//
// The source is built-in, kernels (the user's file), program (the user's own) or plain (the plain
// loop). The size is the block size or the thread count. With no knobs the setting is a dash.
struct SweepCell {
  std::string backend;
  std::string source;
  std::string size;
  std::string trials;
  std::string setting;
};

std::vector<SweepCell> readCells(std::istream& lines);

// The cell's knobs, a column each.
Row knobsOf(const SweepCell& cell);

// A row for each kernel that kernels.csv lists for the cell. Until a binary has reported them, one
// row for the kernel `all`.
Table plannedRows(const SweepCell& cell, const Table& kernels);

// Equal for two rows when they are of one kernel, in one cell, at one setting of the knobs.
std::string placeOf(const Row& row, const std::vector<std::string>& knobs);

// A line for each cell with a planned row that is wanted: its five words, then those rows' kernels.
std::string cellsWanting(const std::vector<SweepCell>& cells, const Table& kernels,
                         const std::function<bool(const Row&)>& isWanted);

}  // namespace mc
