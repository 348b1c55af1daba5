#include "summary.h"

#include <algorithm>

#include "../util/text.h"
#include "verdict.h"

namespace mc {
namespace {

// A control character could start a new row, or steer a terminal.
std::string plain(std::string text) {
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') letter = '?';
  }
  return text;
}

std::string wrapped(const std::string& text) {
  constexpr size_t kWidth = 100;
  std::string lines;
  std::string line;
  for (const std::string& word : split(text, " ")) {
    if (!line.empty() && line.size() + word.size() >= kWidth) {
      lines += line + '\n';
      line.clear();
    }
    line += (line.empty() ? "    " : " ") + word;
  }
  return line.empty() ? lines : lines + line + '\n';
}

}  // namespace

std::string checkCsv(const Table& rows) {
  std::string text = "program,verdict,scenario,table,probability,cause\n";
  for (const Row& row : rows) {
    text += join({csvText(plain(row["program"])), row["verdict"], row["scenario"], row["table"],
                  row["probability"], row["cause"].empty() ? "" : csvText(plain(row["cause"]))},
                 ",") +
            '\n';
  }
  return text;
}

std::string checkTable(const Table& rows) {
  size_t width = sizeof "program" - 1;
  for (const Row& row : rows) width = std::max(width, row["program"].size());
  const auto line = [&](const Strings& cells) {
    const std::string text =
        format("%-*s  %-9s  %-10s  %-10s  %s", static_cast<int>(width), cells[0].c_str(),
               cells[1].c_str(), cells[2].c_str(), cells[3].c_str(), cells[4].c_str());
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  };
  std::string text = line({"program", "verdict", "scenario", "ranges", "probability"});
  for (const Row& row : rows) {
    text += line({plain(row["program"]), row["verdict"], row["scenario"], row["ranges"],
                  row["probability"].empty()
                      ? ""
                      : format("%.2f%%", 100 * std::strtod(row["probability"].c_str(), nullptr))});
    text += wrapped(plain(row["cause"]));
  }
  return text;
}

std::string checkTally(const Table& rows) {
  Strings counts;
  for (const CheckVerdict verdict :
       {CheckVerdict::Right, CheckVerdict::Wrong, CheckVerdict::Failed, CheckVerdict::Unchecked}) {
    const size_t count = rowsWhere(rows, {{"verdict", nameOf(verdict)}}).size();
    if (count > 0) counts.push_back(format("%zu %s", count, nameOf(verdict)));
  }
  return join(counts, ", ");
}

}  // namespace mc
