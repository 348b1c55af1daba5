#include "runner.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "../../params.h"
#include "../study/failure.h"

namespace mc {
namespace outcomes {
namespace {

constexpr uint64_t kPiecesToFillAGpu = 1 << 14;
constexpr uint64_t kMaxGroupsInAPiece = 64;
constexpr uint64_t kCheckedPieces = 2;  // the last may be a single trial

// Batches grow until they take this long: enough to hide their start, yet progress shows and a
// screen on the same GPU stays alive.
constexpr std::chrono::milliseconds kBatchTime{100};
constexpr uint64_t kMaxPiecesInABatch = 1 << 18;

Batch partOf(Batch whole, Range pieces) {
  whole.trials = {whole.trialsOf(pieces.begin).begin, whole.trialsOf(pieces.end - 1).end};
  return whole;
}

void requireSame(const BatchResult& result, const BatchResult& host, Range trials) {
  const auto same = [](double a, double b) { return a == b || (a != a && b != b); };
  if (result.counters == host.counters && result.pieceSums.size() == host.pieceSums.size() &&
      std::equal(host.pieceSums.begin(), host.pieceSums.end(), result.pieceSums.begin(), same)) {
    return;
  }
  fail("the GPU and the host differ on trials %" PRIu64 " to %" PRIu64
       ". The usual cause is a scenario that calls the platform's own maths (sinf, std::exp) "
       "instead of the sin, exp and log provided. BACKENDS=openmp runs it as it is",
       trials.begin, trials.end - 1);
}

template <typename Number>
void addEach(const std::vector<Number>& more, std::vector<Number>& totals) {
  totals.resize(more.size());
  for (size_t at = 0; at < more.size(); ++at) totals[at] += more[at];
}

void addInOrder(const BatchResult& result, Totals& totals) {
  addEach(result.counters, totals.counters);
  const size_t sumCount = totals.sums.size();
  for (size_t first = 0; first < result.pieceSums.size(); first += sumCount) {
    for (size_t sum = 0; sum < sumCount; ++sum) totals.sums[sum] += result.pieceSums[first + sum];
  }
}

}  // namespace

void Totals::add(const Totals& more) {
  addEach(more.counters, counters);
  addEach(more.sums, sums);
}

Totals totalOf(const std::vector<Totals>& parts) {
  Totals total;
  for (const Totals& part : parts) total.add(part);
  return total;
}

Batch batchOf(uint32_t replicate, Range trials) {
  const uint64_t groups = divideRoundingUp(trials.size(), kPiecesToFillAGpu * kTrialsPerGroup);
  return {replicate, trials, std::min(groups, kMaxGroupsInAPiece) * kTrialsPerGroup};
}

Runner::Runner(Processor& processor, Processor* host, Listener listener)
    : processor_(processor), host_(host), listener_(std::move(listener)) {}

template <typename Pass>
Totals Runner::run(const Pass& pass, uint32_t replicate, Range trials) {
  const Batch whole = batchOf(replicate, trials);
  const Range pieces = whole.pieces();
  const bool checking = host_ != nullptr && replicate == 0;
  const uint64_t firstChecked =
      pieces.end - (checking ? std::min(pieces.size(), kCheckedPieces) : 0);

  Totals totals = {{}, std::vector<double>(pass.sumCount())};
  uint64_t size = processor_.piecesAtOnce();
  for (uint64_t piece = pieces.begin; piece < pieces.end;) {
    const bool checked = piece == firstChecked;
    const uint64_t end = checked ? pieces.end : std::min(piece + size, firstChecked);
    const Batch batch = partOf(whole, {piece, end});

    const auto start = std::chrono::steady_clock::now();
    const BatchResult result = processor_.run(pass, batch);
    const bool quick = std::chrono::steady_clock::now() - start < kBatchTime;
    if (quick && 2 * size <= kMaxPiecesInABatch) size *= 2;

    if (checked) requireSame(result, host_->run(pass, batch), batch.trials);
    addInOrder(result, totals);
    listener_(static_cast<double>(batch.trials.size()) * pass.evaluations());
    piece = end;
  }
  return totals;
}

template Totals Runner::run(const RankPass& pass, uint32_t replicate, Range trials);
template Totals Runner::run(const TallyPass& pass, uint32_t replicate, Range trials);
template Totals Runner::run(const PairPass& pass, uint32_t replicate, Range trials);

}  // namespace outcomes
}  // namespace mc
