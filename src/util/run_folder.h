// A run's folder, data/<run>. docs/formats.md lists its files.
#pragma once

#include <cstdio>

#include "files.h"
#include "table.h"

namespace mc {

class RunFolder {
 public:
  explicit RunFolder(std::string path) : path_(std::move(path)), facts_(pairs("machine.txt")) {}

  std::string name() const { return nameOfFile(path_); }
  std::string pathOf(const std::string& file) const { return path_ + '/' + file; }

  Table table(const std::string& file) const { return readTable(pathOf(file)); }

  void write(const std::string& file, const std::string& text) const {
    replaceFile(pathOf(file), text);
  }

  // Adds lines to a table, which is made if it is not there.
  void append(const std::string& file, const Table& rows, const Row& heading = {}) const;
  void remove(const std::string& file) const { std::remove(pathOf(file).c_str()); }

  // Files of `key: value` lines. Of a key that repeats, the first is read.
  Row pairs(const std::string& file) const;
  void writePairs(const std::string& file, const std::vector<Field>& pairs) const;

  // machine.txt, as it was when this was made, with any that it has added.
  const Row& facts() const { return facts_; }
  void addFacts(const Row& facts);

  // Keeps a caveat on the run's figures in machine.txt, for the report. Gives whether it is new.
  bool addNote(const std::string& sentence) const;

  // The same for one that many cells may give: the user is warned the first time.
  void noteOnce(const std::string& sentence) const {
    if (addNote(sentence)) warn(sentence);
  }

  // settings.txt: the variables that a resumed command takes over.
  Row settings() const;
  void saveSettings(const Row& changed) const;

 private:
  std::string path_;
  Row facts_;
};

}  // namespace mc
