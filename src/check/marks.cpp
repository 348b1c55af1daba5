#include "marks.h"

#include "program.h"

namespace mc {
namespace {

constexpr char kPublic[] = "check.csv";
constexpr char kPrivate[] = ".checked.csv";  // with each row's path and digest, for a resumed check

std::string wrapped(const std::string& text, const std::string& indent) {
  constexpr size_t kWidth = 100;
  std::string lines;
  std::string line;
  for (const std::string& word : split(plainText(text), " ")) {
    if (!line.empty() && line.size() + word.size() >= kWidth) {
      lines += line + '\n';
      line.clear();
    }
    line += (line.empty() ? indent : " ") + word;
  }
  return line.empty() ? lines : lines + line + '\n';
}

std::string probabilityOf(const Row& row) {
  return row["probability"].empty()
             ? ""
             : format("%.2f%%", 100 * std::strtod(row["probability"].c_str(), nullptr));
}

std::string feedbackOn(const Row& row) {
  const Row verdicts = {{kRight, "is right."},
                        {kWrong, "is wrong:"},
                        {kFailed, "did not run to its end:"},
                        {kUnchecked, "could not be checked:"}};
  const Row evidence = {
      {"trials", "Its answer for each of its own trials was held against the right one."},
      {"count", "Its count of hits on its own trials was held against the right one."},
      {"probability", "It was judged by its probability alone."}};
  std::string text =
      row["program"] + ' ' + verdicts[row["verdict"]] + '\n' + wrapped(row["cause"], "    ") + '\n';
  if (!row["scenario"].empty())
    text += "Problem: " + row["scenario"] +
            (row["ranges"].empty() ? "" : ", with the ranges of " + row["ranges"]) + '\n';
  if (!row["probability"].empty()) text += "Its probability: " + probabilityOf(row) + '\n';
  return text + wrapped(evidence[row["evidence"]], "");
}

}  // namespace

MarkTable::MarkTable(const std::vector<Submission>& programs) {
  for (const Submission& program : programs) width_ = std::max(width_, program.name.size());
}

std::string MarkTable::line(const Strings& cells) const {
  const std::string text = format("%-*s  %-9s  %-10s  %-10s  %-11s  %s", static_cast<int>(width_),
                                  cells[0].c_str(), cells[1].c_str(), cells[2].c_str(),
                                  cells[3].c_str(), cells[4].c_str(), cells[5].c_str());
  return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
}

std::string MarkTable::heading() const {
  return line({"program", "verdict", "scenario", "ranges", "probability", "evidence"});
}

std::string MarkTable::linesOf(const Row& row) const {
  return line({row["program"], row["verdict"], row["scenario"], row["ranges"], probabilityOf(row),
               row["evidence"]}) +
         wrapped(row["cause"], "    ");
}

std::string tallyOf(const Table& rows) {
  std::string text;
  Strings scenarios =
      without(columnOf(rows, "scenario"), [](const std::string& name) { return name.empty(); });
  std::sort(scenarios.begin(), scenarios.end());
  const std::string usual = scenarios.empty() ? "" : scenarios[scenarios.size() / 2];
  for (const Row& row :
       2 * rowsWhere(rows, {{"scenario", usual}}).size() > rows.size() ? rows : Table()) {
    if (!isAmong(row["scenario"], {usual, ""}))
      text += row["program"] + " is for another year's problem than most, " + row["scenario"] +
              ". SCENARIO=" + usual + " marks that as wrong.\n";
  }
  Strings counts;
  for (const char* verdict : {kRight, kWrong, kFailed, kUnchecked}) {
    const size_t count = rowsWhere(rows, {{"verdict", verdict}}).size();
    if (count > 0) counts.push_back(format("%zu %s", count, verdict));
  }
  return text + join(counts, ", ");
}

// An earlier release kept only check.csv.
Marks::Marks(const std::string& folder)
    : run_(folder), rows_(run_.table(exists(run_.pathOf(kPrivate)) ? kPrivate : kPublic)) {}

std::string Marks::nameFor(const Submission& program) const {
  const std::string path = plainText(program.sources[0]);
  const Row own = rowWhere(rows_, {{"path", path}});
  if (!own.empty()) return own["program"];
  std::string name = plainText(program.name);
  for (int copy = 2; hasRow(rows_, {{"program", name}}); ++copy)
    name = plainText(program.name) + format(" (%d)", copy);
  return name;
}

Row Marks::kept(const std::string& name, const std::string& digest) const {
  return rowWhere(rows_, {{"program", name}, {"digest", digest}});
}

void Marks::keep(const Row& row) {
  const std::string feedback = run_.pathOf("feedback/" + row["program"] + ".txt");
  makeFolders(folderOf(feedback));
  replaceFile(feedback, feedbackOn(row));
  rows_ = without(rows_, [&](const Row& old) { return old["program"] == row["program"]; });
  rows_.push_back(row);
  sortBy(rows_, [](const Row& each) { return each["program"]; });
  const auto shown = [](const Row& each) {
    return each.restrictedTo(
        {"program", "verdict", "scenario", "table", "probability", "cause", "evidence"});
  };
  run_.write(kPublic, csvOf(mapped(rows_, shown), {}, {"program", "cause"}));
  run_.write(kPrivate, csvOf(rows_, {}, {"program", "cause", "path"}));
}

}  // namespace mc
