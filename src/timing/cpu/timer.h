// Times a pass over the trials on the CPU's threads.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "../../util/memory.h"
#include "../../util/options.h"
#include "../../util/parallel.h"
#include "../result.h"

namespace mc {

// `work` gives its count, which must be the same each time. Fails if OpenMP grants fewer threads.
Result timeOnCpu(Cpu cpu, uint64_t trials, const std::function<uint64_t()>& work);

// One start of a CPU program may time several cells, which then share its threads and large tables.

struct CpuCell {
  Cpu cpu;
  uint64_t trials;
};

Option thenOption(std::string& further);

// The first, and then those in the text of that option.
std::vector<CpuCell> cellsFrom(CpuCell first, const std::string& further);

// Who is to do the untimed work on a cell's tables. Where memory has near and far parts, a page
// lands near the thread that fills it, so the timed threads must. Elsewhere every core helps with
// large ones.
Cpu fillersFor(CpuCell cell);

// Whether they will do for another thread count. Filling large ones takes longer than timing them,
// and the first pass brings them to the timed cores, unless some memory is further from those.
bool canShareTables(CpuCell cell);

// Makes a cell's tables, and keeps those that can be shared while there is room.
template <typename Entry>
class TableStore {
 public:
  using Tables = std::shared_ptr<const HostArray<Entry>>;
  using Make = HostArray<Entry> (*)(Cpu, uint64_t seed, uint64_t trials);

  explicit TableStore(Make make) : make_(make) {}

  Tables tablesFor(CpuCell cell, uint64_t seed) {
    const auto key = std::make_pair(seed, cell.trials);
    if (kept_.count(key) > 0) return kept_[key];
    const Tables tables(new HostArray<Entry>(make_(fillersFor(cell), seed, cell.trials)));
    const auto bytes = static_cast<double>(tables->size() * sizeof(Entry));
    if (canShareTables(cell) && bytes <= bytesLeft_) {
      kept_[key] = tables;
      bytesLeft_ -= bytes;
    }
    return tables;
  }

 private:
  Make make_;
  double bytesLeft_ = hostBytesToSpare();
  std::map<std::pair<uint64_t, uint64_t>, Tables> kept_;
};

}  // namespace mc
