#include "run_folder.h"

namespace mc {
namespace {

Row readPairs(const std::string& path, const std::string& separator) {
  Row pairs;
  for (const std::string& line : split(readFile(path), "\r\n")) {
    const size_t end = line.find(separator);
    if (end == std::string::npos || !pairs[line.substr(0, end)].empty()) continue;
    pairs.set(line.substr(0, end), line.substr(end + separator.size()));
  }
  return pairs;
}

}  // namespace

Row RunFolder::pairs(const std::string& file) const { return readPairs(pathOf(file), ": "); }

void RunFolder::writePairs(const std::string& file, const std::vector<Field>& pairs) const {
  std::string text;
  for (const Field& pair : pairs) text += pair.column + ": " + pair.text + '\n';
  write(file, text);
}

void RunFolder::append(const std::string& file, const Table& rows, const Row& heading) const {
  if (rows.empty()) return;
  const std::string text = csvOf(rows, heading);
  if (!exists(pathOf(file))) return write(file, text);
  appendToFile(pathOf(file), text.substr(text.find('\n') + 1));
}

void RunFolder::addFacts(const Row& facts) {
  std::string text = readFile(pathOf("machine.txt"));
  for (const Field& fact : facts.fields()) text += fact.column + ": " + fact.text + '\n';
  write("machine.txt", text);
  facts_.set(facts);
}

bool RunFolder::addNote(const std::string& sentence) const {
  const std::string text = readFile(pathOf("machine.txt"));
  const std::string line = "note: " + sentence + '\n';
  if (contains(text, line)) return false;
  write("machine.txt", text + line);
  return true;
}

Row RunFolder::settings() const { return readPairs(pathOf("settings.txt"), "="); }

void RunFolder::saveSettings(const Row& changed) const {
  Row all = settings();
  all.set(changed);
  std::string text;
  for (const Field& setting : all.fields()) text += setting.column + '=' + setting.text + '\n';
  write("settings.txt", text);
}

}  // namespace mc
