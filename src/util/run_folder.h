// A run's folder, data/<run>. docs/formats.md lists its files.
#pragma once

#include "files.h"
#include "table.h"

namespace mc {

class RunFolder {
 public:
  explicit RunFolder(std::string path);

  std::string name() const { return nameOfFile(path_); }
  std::string pathOf(const std::string& file) const { return path_ + '/' + file; }

  Table table(const std::string& file) const { return readTable(pathOf(file)); }
  void write(const std::string& file, const std::string& text) const;

  // Files of `key: value` lines. Of a key that repeats, the first is read.
  Row pairs(const std::string& file) const;
  void writePairs(const std::string& file, const std::vector<Field>& pairs) const;

  // machine.txt, as it was when this was made.
  const Row& facts() const { return facts_; }

  // Keeps a caveat on the run's figures in machine.txt, for the report. Gives whether it is new.
  bool addNote(const std::string& sentence) const;

  // The same for one that many cells may give: the user is warned the first time.
  void noteOnce(const std::string& sentence) const;

  // Otherwise the old figures in a sweep's summary would pass for new ones.
  void announceResume(size_t cellsLeft, size_t cellsInAll) const;

  // settings.txt: the variables that a resumed command takes over.
  Row settings() const;
  void saveSettings(const Row& changed) const;

 private:
  std::string path_;
  Row facts_;
};

}  // namespace mc
