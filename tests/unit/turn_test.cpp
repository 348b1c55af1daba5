#include "framework.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <atomic>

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
  const int busy = open((folder + "/busy").c_str(), O_RDWR | O_CREAT, 0600);
  const int queue = open((folder + "/queue").c_str(), O_RDWR | O_CREAT, 0600);
  if (busy < 0 || queue < 0 || flock(busy, LOCK_SH) != 0) _exit(1);
  setenv("MONTECARLO_BUSY", std::to_string(busy).c_str(), 1);
  setenv("MONTECARLO_QUEUE", std::to_string(queue).c_str(), 1);
  for (int round = 0; round < 3; ++round) {
    stayAwake(board, 1000 * number, false);
    mc::takeTurn();
    stayAwake(board, 2000, true);
    ++board.turns;
    mc::endTurn();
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
