#include "framework.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <atomic>

#include "../../src/sweep/measure.h"
#include "../../src/timing/turn.h"
#include "../../src/util/files.h"

namespace {

struct Board {
  std::atomic<int> awake;
  std::atomic<int> overlaps;
  std::atomic<int> turns;
};

void stayAwake(Board& board, int microseconds, bool isAlone) {
  board.overlaps += ++board.awake > 1 && isAlone ? 1 : 0;
  usleep(microseconds);
  board.overlaps += board.awake-- > 1 && isAlone ? 1 : 0;
}

[[noreturn]] void actAsCell(const std::string& folder, int number, Board& board) {
  const int lock = open((folder + "/lock").c_str(), O_RDWR | O_CREAT, 0600);
  if (lock < 0 || flock(lock, LOCK_SH) != 0) _exit(1);
  setenv("MONTECARLO_LOCK", std::to_string(lock).c_str(), 1);
  stayAwake(board, 1000 * number, false);
  for (int launch = 0; launch < 3; ++launch) {
    mc::takeTurn();
    stayAwake(board, 2000, true);
    ++board.turns;
  }
  _exit(0);
}

}  // namespace

TEST_CASE("no cell works during another's turn") {
  void* shared =
      mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Board& board = *static_cast<Board*>(shared);
  const std::string folder = mc::makeFolderIn("/tmp");
  for (int number = 0; number < 6; ++number) {
    if (fork() == 0) actAsCell(folder, number, board);
  }
  while (wait(nullptr) > 0) continue;
  mc::removeFolder(folder);
  CHECK(board.turns == 18);
  CHECK(board.overlaps == 0);
}

TEST_CASE("a program has a lead only where its timer must have left out its last copy") {
  const auto leadWith = [](const mc::Row& changes, double rate, const char* unit) -> double {
    mc::Row seen = {{"launches", "1"}, {"in_streams", "no"}, {"last_copy_seconds", "0.004"}};
    seen.set(changes);
    mc::Answer answer;
    answer.rate = rate;
    answer.unit = unit;
    return mc::leadOf(seen, {answer}, 1e6);
  };
  CHECK(leadWith({}, 1000, "") == doctest::Approx(4));
  CHECK(leadWith({}, 100, "") == doctest::Approx(0.4));
  CHECK(leadWith({{"launches", "10"}}, 1000, "") == doctest::Approx(0.4));
  CHECK(leadWith({{"in_streams", "yes"}}, 1000, "") == 0);
  CHECK(leadWith({}, 1000, "GFLOPS") == 0);
  CHECK(leadWith({}, INFINITY, "") == 0);
}
