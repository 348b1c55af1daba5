// Tells of each file that a program is about to use, as strace does: a seccomp filter stops it at
// the system calls that take a path, and ptrace reads their arguments. Other calls cost nothing.
#pragma once

#include <functional>
#include <string>

namespace mc {

enum class Use : char {
  Name = 'n',     // it makes, empties or removes the file
  Inspect = 'i',  // it looks at the file's size, or adds to it
  Read = 'r',
  List = 'l',  // a folder's entries
  Move = 'm',  // with all that is below it
};

// For a new process that has yet to start its program. This returns in a child of it, which is
// watched with all that it starts. The process itself calls `before`, and ends as that child does.
void watchFromHere(const std::function<void(Use use, const std::string& absolutePath)>& before);

// Some systems forbid ptrace.
bool canWatch();

}  // namespace mc
