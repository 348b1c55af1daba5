// A worker is a program that runs tasks on one processor. It answers each line of its stdin, so
// that one start of a GPU serves a whole command:
//
//   check TASK   "checked", or "wrong CAUSE"
//   run TASK     "done SECONDS PIECES_AT_ONCE", and perhaps the inputs of a trial in doubt;
//                then the counters and the pieces' sums as raw bytes
#pragma once

#include <functional>

#include "../task.h"

namespace mc {

class Processor {
 public:
  virtual ~Processor() = default;

  // How many pieces it takes to keep it busy.
  virtual uint64_t piecesAtOnce() const { return 1; }

  virtual PartialSums run(const Task& task) = 0;
};

// `check` fails if the processor cannot be trusted with that task. `describe` gives the inputs of a
// task's only trial, in words.
int serve(Processor& processor, const std::function<void(const Task&)>& check,
          const std::function<std::string(const Task&)>& describe);

// The host cannot repeat all that a GPU does. Of a count it repeats the start, and of other tasks
// the last two pieces, where the ragged end is. Every bit must agree.
void requireSameStart(Processor& counter, Processor& host, const Task& task);
void requireSameEnd(Processor& gpu, Processor& host, const Task& task);

}  // namespace mc
