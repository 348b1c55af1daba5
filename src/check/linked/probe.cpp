// The part of the probe that CUDA and OpenMP programs share: its notes, the clock and the tables.
#include "probe.h"

#include <link.h>
#include <sys/time.h>
#include <unistd.h>

#include <chrono>
#include <ctime>
#include <fstream>

#include "../../util/files.h"

namespace mc {
namespace probe {
namespace {

constexpr size_t kMostArrays = 64;
constexpr size_t kLeastSpareBytes = size_t{8} << 20;
constexpr size_t kMostTableBytes = size_t{256} << 20;

std::string pathOf(const std::string& name) {
  return environmentValue(record::kFolderVariable) + '/' + name;
}

double haste() { return mode() == record::Mode::Hastened ? record::kHaste : 1; }

// Fresh memory is zero or marked, so a table that ends in either is still being filled.
bool isWhole(const std::string& bytes) {
  const std::string end = bytes.substr(bytes.size() - 64);
  return end.find_first_not_of('\0') != std::string::npos && end.back() != record::kMarker;
}

// Some programs allocate for the most trials that they will ever run.
std::string withoutSpareRoom(std::string bytes) {
  const size_t last = bytes.find_last_not_of('\0');
  const size_t used = std::max(last - last % 8 + 8, kLeastTableBytes);
  if (last != std::string::npos && bytes.size() > used + kLeastSpareBytes) bytes.resize(used);
  return bytes;
}

}  // namespace

record::Mode mode() {
  static const auto given = static_cast<record::Mode>(environmentValue(record::kModeVariable)[0]);
  return given;
}

void note(const char* file, const std::string& line) {
  std::ofstream(pathOf(file), std::ios::app) << line << '\n';
}

void noteCode(const char* file, const void* code, const std::string& clause) {
  auto address = reinterpret_cast<std::uintptr_t>(code) - 1;
  const auto lessBase = [](dl_phdr_info* program, size_t /*size*/, void* moved) {
    *static_cast<std::uintptr_t*>(moved) -= program->dlpi_addr;
    return 1;
  };
  dl_iterate_phdr(lessBase, &address);
  note(file, format("%zx ", address) + clause);
}

void mistake(const void* code, const std::string& clause) {
  noteCode(record::kMistakes, code, clause);
  _exit(1);
}

double Clock::look() {
  if (mode() == record::Mode::Watched) note(record::kLooks, "look");
  return now += record::kLookSeconds / haste() / haste();
}

double Clock::queueWork() { return busyUntil = queueNothing() + record::kWorkSeconds / haste(); }
double Clock::queueNothing() { return busyUntil = std::max(busyUntil, now) + 1e-9; }

Clock& knownClock() {
  static Clock clock;
  return clock;
}

std::string Tables::Array::contents() const {
  std::string bytes(span.bytes, 0);
  copyBytes(&bytes[0], span.start, span.bytes);
  return bytes;
}

// Spans that overlap are the fields of one array of structs.
void Tables::add(Span span, bool needsCopies) {
  if (isClosed_ || span.bytes < kLeastTableBytes || span.bytes > kMostTableBytes) return;
  for (Array& array : arrays_) {
    if (array.isGone || span.start >= array.span.end() || span.end() <= array.span.start) continue;
    array.span = array.span.joined(span);
    return;
  }
  arrays_.push_back({span, false, false, false, 0, needsCopies ? 0 : span.bytes, "", ""});
}

void Tables::drop(const void* address) {
  for (Array& array : arrays_) array.isGone = array.isGone || array.span.holds(address);
}

void Tables::copied(const void* to, const void* from, size_t bytes) {
  for (Array& array : arrays_) {
    array.copiedIn += !array.isGone && array.span.holds(to) ? bytes : 0;
    array.copiedOut += !array.isGone && array.span.holds(from) ? bytes : 0;
  }
}

// An array is taken once, so that work which changes its own table is not undone halfway.
void Tables::beforeWork() {
  if (mode() != record::Mode::Watched && mode() != record::Mode::Planted) return;
  for (size_t number = 0; number < arrays_.size(); ++number) {
    Array& array = arrays_[number];
    if (array.isGone) continue;
    std::string now = withoutSpareRoom(array.contents());
    array.span.bytes = now.size();
    if (array.isTaken && now == array.after) continue;
    array.isTaken = isWhole(now);
    const std::string planted = readFile(pathOf(format("planted-%zu", number)));
    if (planted.size() == now.size()) copyBytes(array.span.start, planted.data(), planted.size());
    array.before = std::move(now);
  }
  // Work that fills one table may come before the next is made.
  const auto isFromHost = [](const Array& array) { return array.isTaken && !array.isWritten; };
  isClosed_ = isClosed_ || countIf(arrays_, isFromHost) > 1 || arrays_.size() > kMostArrays;
}

void Tables::afterWork() {
  for (Array& array : arrays_) {
    if (array.isGone || array.before.empty()) continue;
    array.after = array.contents();
    array.isWritten = array.isWritten || array.after != array.before;
  }
}

void Tables::save() const {
  if (mode() != record::Mode::Watched || arrays_.empty()) return;
  Table rows;
  for (const Array& array : arrays_) {
    std::ofstream(pathOf(format("before-%zu", rows.size()))) << array.before;
    std::ofstream(pathOf(format("after-%zu", rows.size()))) << array.after;
    rows.push_back({{"written", array.isWritten ? "1" : "0"},
                    {"copied_in", std::to_string(array.copiedIn)},
                    {"copied_out", std::to_string(array.copiedOut)}});
  }
  std::ofstream(pathOf(record::kArrays)) << csvOf(rows);
}

Tables& tables() {
  static Tables* const all = (std::atexit([] { tables().save(); }), new Tables);
  return *all;
}

}  // namespace probe
}  // namespace mc

// NOLINTBEGIN: the linker's names, and the mangled ones of std::chrono's two clocks
namespace {
std::int64_t nanoseconds() { return mc::probe::knownClock().look() * 1e9; }
}  // namespace

extern "C" {
double __wrap_omp_get_wtime() { return nanoseconds() / 1e9; }
clock_t __wrap_clock() { return nanoseconds() / (1e9 / CLOCKS_PER_SEC); }
std::int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv() { return nanoseconds(); }
std::int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv() { return nanoseconds(); }

int __wrap_clock_gettime(clockid_t, timespec* time) {
  const std::lldiv_t parts = std::lldiv(nanoseconds(), 1000000000);
  *time = {parts.quot, parts.rem};
  return 0;
}

int __wrap_gettimeofday(timeval* time, void*) {
  const std::lldiv_t parts = std::lldiv(nanoseconds() / 1000, 1000000);
  *time = {parts.quot, parts.rem};
  return 0;
}
}
// NOLINTEND
