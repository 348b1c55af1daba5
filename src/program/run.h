// Starts a user's program as they would by hand, and reads how it ended.
#pragma once

#include "../util/process.h"
#include "../util/text.h"

namespace mc {

// For at most that many seconds, with its errors among its output, and with no core file.
Finished runProgram(const Command& command, int timeLimit);

// For this process, and so for the programs that it starts. No more than the system allows.
enum class Limit { CoreFile, FileSize, Stack };
void setLimit(Limit limit, std::uint64_t bytes);

// A clause on the CUDA or OpenCL failure that it reports, whatever its status, or nothing.
std::string deviceFailureIn(const std::string& output);

// Without control codes, and with the user's own names for the files in a mirror of their folder.
std::string tidied(const std::string& line);

// The last lines of its output, each indented on a line of its own, to end a message with.
std::string lastWordsOf(const std::string& output, size_t lines = 3);

// Where a user's program runs: a copy of its own folder, so that it finds its files by their
// relative names and cannot change them. Links would let it write through.

// Copies `folder` to the same path under `root`. That may be a whole home folder, so only the files
// that `names` lead to are copied whatever their size; the rest are, nearest first, up to a limit.
// Gives whether that left nothing out.
bool copyFolder(const std::string& folder, const Strings& names, const std::string& root);

// What stands between double quotes in a source file.
Strings stringsIn(const std::string& source);

}  // namespace mc
