// Where a user's program runs: a copy of its folder, as the user left it. That may be a whole home
// folder, so a file is copied only when the program is about to use it. Links would be quicker, but
// would let it write through.
#pragma once

#include <map>
#include <set>

#include "../util/process.h"
#include "../util/run_folder.h"
#include "watch.h"

namespace mc {

// The files and folders that a run's cells have read, each with a digest.
class FilesRead {
 public:
  // Both fail for one that has changed since a cell read it.
  FilesRead(const RunFolder& run, std::string folder);
  void add(const std::string& path);

 private:
  const RunFolder& run_;
  std::string folder_;
  std::map<std::string, Strings> known_;  // its size and time, then its digest
};

class FolderCopy {
 public:
  FolderCopy(const std::string& folder, const std::string& scratch, const RunFolder& run);

  // A word of ARGS, which leads into the copy if it is the path from / of a file of the user's.
  std::string redirected(const std::string& word) const;

  // Its last words may be < and a file. A start that had to wait for copies is made again.
  Finished run(Command command, int timeLimit);

 private:
  using Uses = std::set<std::pair<Use, std::string>>;

  Finished runOnce(Command command, int timeLimit, bool isWatched);
  void refresh();
  void removeChanged(const std::string& folder) const;
  bool isSmall() const;
  bool walk(const std::string& path, const std::function<bool(const std::string&)>& visit) const;

  // Each takes the original's path.
  void fetch(Use use, const std::string& path);
  void addEntry(const std::string& path);
  void fill(const std::string& path) const;

  std::string folder_;
  std::string scratch_;
  std::string root_;  // the copy of /
  FilesRead read_;
  Strings words_;                // of the latest command
  Uses uses_;                    // by that
  std::set<std::string> added_;  // for this start, so that what the program removes stays away
};

}  // namespace mc
