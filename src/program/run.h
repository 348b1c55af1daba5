// Starts a user's program as they would by hand, and reads how it ended.
#pragma once

#include "../util/process.h"
#include "../util/text.h"

namespace mc {

// What `start` gives, with no core file. If it overruns its stack it is started with a larger one.
Finished asByHand(const std::function<Finished()>& start);

// For at most that many seconds, and with its errors among its output.
inline Finished runProgram(const Command& command, int timeLimit) {
  return asByHand([&] { return runToEnd(command, Errors::InOutput, timeLimit); });
}

// For this process, and so for the programs that it starts. No more than the system allows.
enum class Limit { CoreFile, FileSize, Stack };
void setLimit(Limit limit, std::uint64_t bytes);

// Without control codes, and with the user's own names for the files in a mirror of their folder.
std::string tidied(const std::string& line);

// The last lines of its output, each indented on a line of its own, to end a message with.
std::string lastWordsOf(const std::string& output, size_t lines = 3);

// ---- Whether it has done its work, by what it prints: failures.cpp ------------------------------

// A clause on the failure that CUDA, OpenCL or a sanitizer reports, whatever the status, or
// nothing.
std::string toolFailureIn(const std::string& output);

// The first line on which it reports a failure of its own, or nothing. `expected` is EXPECT, whose
// words are never a complaint.
std::string complaintIn(std::string output, const std::string& expected = "");

// CORRECT is not found in INCORRECT, nor "0 errors" in "40 errors".
bool hasWholeWords(const std::string& output, const std::string& words);

}  // namespace mc
