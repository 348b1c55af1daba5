// What the rows of a program with AXES say, as sentences for the summary and the report.
#include <algorithm>
#include <cmath>

#include "measure.h"

namespace mc {
namespace {

constexpr size_t kMostKernels = 8;

std::string figureOf(double value) {
  return format(std::fabs(value) < 1000 ? "%.4g" : "%.0f", value);
}

// As within_noise in scripts/view/library.awk.
bool areWithinNoise(const Row& a, const Row& b) {
  const double noise = std::max(a.number("spread") + b.number("spread"), 0.01);
  const double smaller = std::min(std::fabs(a.number("value")), std::fabs(b.number("value")));
  return std::fabs(a.number("value") - b.number("value")) <= noise * smaller;
}

bool isLessBetter(const Sweep& sweep) { return sweep.headline()["better"] == nameOf(Better::Less); }

// A field for each sentence. Its column says what it is about: best, search, doubt, failed, curve,
// speedup or kernel.
class Findings {
 public:
  explicit Findings(const Sweep& sweep)
      : sweep_(sweep),
        matrix_(sweep.subjects[0].matrix),
        rows_(sweep.results.all()),
        sound_(sweep.soundRows()),
        columns_(rowsWhere(sweep.columns, {{"role", "measure"}})) {
    const double sign = isLessBetter(sweep) ? 1 : -1;
    sortBy(sound_, [&](const Row& row) { return sign * row.number("value"); });
  }

  std::vector<Field> all() {
    if (!sound_.empty()) {
      addBest();
      addDoubts();
      for (const Axis& axis : matrix_.axes()) addCurve(axis);
      addSpeedup();
      addKernels();
    }
    addFailures();
    return findings_;
  }

 private:
  const Row& best() const { return sound_.front(); }

  Row axesOf(const Row& row) const { return row.restrictedTo(matrix_.names()); }

  static std::string amountIn(const Row& row, const Row& column) {
    return figureOf(row.number(column["name"])) + (column["unit"].empty() ? "" : " ") +
           column["unit"];
  }

  void addBest() {
    const bool isPartial = sweep_.isPartial(sweep_.subjects[0]);
    std::string text =
        format("Best%s: %s, at %s.", isPartial ? " found" : "",
               amountIn(best(), columns_[0]).c_str(), settingOf(axesOf(best())).c_str());
    Strings others;
    for (size_t at = 1; at < columns_.size(); ++at) {
      const Row& column = columns_[at];
      const bool isSaid = contains(column["label"], column["unit"]);
      others.push_back(
          column["label"] + " is " +
          (isSaid ? figureOf(best().number(column["name"])) : amountIn(best(), column)));
    }
    if (!others.empty()) text += " There, " + join(others, "; ") + '.';
    const auto near =
        countIf(sound_, [&](const Row& row) { return areWithinNoise(row, best()); }) - 1;
    if (near > 0) text += format(" %zu other cell(s) are within the noise of it.", near);
    findings_.push_back({"best", text});
    if (!isPartial) return;
    findings_.push_back(
        {"search", format("The search measured %zu of %" PRIu64
                          " cells, so this is the best found: a better one may exist. A graph's "
                          "lines may cross cells that it left out.",
                          rows_.size(), matrix_.size())});
  }

  // Why the headline may not be what the user takes it for.
  void addDoubts() {
    const Row& headline = columns_[0];
    const char* label = headline["label"].c_str();
    const auto add = [&](const std::string& text) { findings_.push_back({"doubt", text}); };
    const bool isKnown =
        unitOf(headline["unit"]).isMeasure() || betterByName(headline["label"]) != Better::Unknown;
    if (sweep_.settings.best == Better::Unknown && !isKnown && !isLessBetter(sweep_))
      add(format("More of %s is taken as better. If it is a time, add BEST=min.", label));
    const auto noisy = countIf(sound_, [](const Row& row) { return row.number("spread") > 0.25; });
    if (noisy > 0)
      add(
          format("In %zu cell(s) the runs differed by over 25%%: the machine may be busy, or the "
                 "work too short to time.",
                 noisy));
    for (const std::string& axis : matrix_.names()) {
      if (sound_.size() > 1 && columnOf(sound_, "value") == columnOf(sound_, axis))
        add(format("%s equals %s in every cell, so MEASURE may have taken the wrong number.", label,
                   axis.c_str()));
    }
  }

  // Of the cut through the best cell along one axis.
  void addCurve(const Axis& axis) {
    Row others = axesOf(best());
    Table cut;
    for (const Row& row : sound_) {
      others.set(axis.name, row[axis.name]);
      if (matches(row, others)) cut.push_back(row);
    }
    if (cut.size() < 2) return;
    const Row& worst = cut.back();
    const auto near = [&](const Row& row) { return areWithinNoise(row, best()); };
    std::string text = "Any difference that " + axis.name + " makes is within the noise";
    if (!allOf(cut, near)) {
      text = format("Along %s, the best is %s at %s, and the worst is %s at %s", axis.name.c_str(),
                    figureOf(best().number("value")).c_str(), best()[axis.name].c_str(),
                    figureOf(worst.number("value")).c_str(), worst[axis.name].c_str());
      const double ratio = best().number("value") / worst.number("value");
      if (ratio > 0 && std::isfinite(ratio))
        text += format(": a factor of %s", figureOf(std::max(ratio, 1 / ratio)).c_str());
      if (axis.isNumeric && !near(cut[1]) && best()[axis.name] == axis.values.back())
        text += ". It is still improving at its largest value";
    }
    findings_.push_back({"curve", text + '.'});
  }

  void addSpeedup() {
    const Row fit = sweep_.run.pairs("speedup.txt");
    if (fit["axis"].empty()) return;
    const std::string fewest = fit["axis"] + '=' + fit["fewest"];
    const double fraction = fit.number("parallel_fraction");
    std::string text = "No setting is faster than at " + fewest + '.';
    if (fit.number("greatest_speedup") > 1) {
      text = format(
          "The greatest speedup over %s is %s%s%s. Amdahl's law fits that curve best with a "
          "parallel fraction of %.3f",
          fewest.c_str(), fit["greatest_speedup"].c_str(), fit["setting"].empty() ? "" : ", with ",
          fit["setting"].c_str(), fraction);
      if (fraction > 0 && fraction < 0.99)
        text += format(", by which no number of workers would be over %.3g times as fast as one",
                       1 / (1 - fraction));
      text += '.' + doubtsOnSpeedup(fit);
    }
    findings_.push_back({"speedup", text});
  }

  std::string doubtsOnSpeedup(const Row& fit) const {
    const std::string& axis = fit["axis"];
    const Row setting = listsIn(fit["setting"]);
    const Table curve = rowsWhere(sound_, setting);
    const Table speedups = rowsWhere(sweep_.run.table("speedup.csv"), setting);
    const auto isLikeBest = [&](const Row& row) { return areWithinNoise(row, curve.front()); };
    const auto isSuperlinear = [](const Row& row) { return row.number("efficiency") > 1.05; };
    if (allOf(curve, isLikeBest))
      return " But the curve is all within the noise, so that says little.";
    if (anyOf(speedups, isSuperlinear))
      return " Some of its efficiencies are over 1, which the law cannot explain: caches or noise "
             "can.";
    const bool sharesCores = sweep_.run.facts()["gpu"].empty() &&
                             speedups.back().number(axis) > sweep_.run.facts().number("cores");
    if (!sharesCores || fit.number("parallel_fraction") >= 0.99) return "";
    return format(
        " %s goes up to %s and %s core(s) were usable, so the fraction may understate the "
        "program's.",
        axis.c_str(), speedups.back()[axis].c_str(), sweep_.run.facts()["cores"].c_str());
  }

  void addKernels() {
    Table kernels = rowsWhere(sweep_.run.table("launches.csv"), axesOf(best()));
    sortBy(kernels, [](const Row& row) { return -row.number("gpu_seconds"); });
    kernels.resize(std::min(kernels.size(), kMostKernels));
    for (const Row& kernel : kernels) {
      std::string text =
          format("Kernel %s: %s launch(es), %s ms on the GPU", kernel["kernel"].c_str(),
                 kernel["launches"].c_str(), figureOf(1e3 * kernel.number("gpu_seconds")).c_str());
      if (!kernel["registers"].empty()) text += ", " + kernel["registers"] + " registers";
      findings_.push_back({"kernel", text + '.'});
    }
  }

  void addFailures() {
    const std::pair<Status, std::string> causes[] = {
        {Status::Wrong,
         "reported a failure, printed an impossible figure, or did not print what EXPECT names"},
        {Status::Compile, "did not compile"},
        {Status::Runtime, "crashed or ended with an error"},
        {Status::Timeout, "outlasted TIMEOUT, and are tried again if it is raised"},
        {Status::Unread, "printed no number to keep"}};
    for (const auto& cause : causes) {
      const Table failed = rowsWhere(rows_, {{"status", nameOf(cause.first)}});
      if (failed.empty()) continue;
      findings_.push_back(
          {"failed", format("%zu of %zu cell(s) %s. The first is %s.", failed.size(), rows_.size(),
                            cause.second.c_str(), settingOf(axesOf(failed[0])).c_str())});
    }
  }

  const Sweep& sweep_;
  const Matrix& matrix_;
  const Table& rows_;
  Table sound_;  // the best first
  Table columns_;
  std::vector<Field> findings_;
};

// With a parallel fraction F, n workers take 1 - F + F / n of one's time. So against `fewest`
// workers, a speedup S means that S - 1 = F * slopeOf(n, S).
double slopeOf(double fewest, double workers, double speedup) {
  return speedup * (1 - 1 / workers) - (1 - 1 / fewest);
}

// By least squares on the time, where a slip of the clock weighs alike at every n.
double fittedFraction(const Table& rows, const Axis& axis) {
  double products = 0;
  double squares = 0;
  for (const Row& row : rows) {
    const double speedup = row.number("speedup");
    const double slope =
        slopeOf(std::stod(axis.values.front()), row.number(axis.name), speedup) / speedup;
    products += slope * (speedup - 1) / speedup;
    squares += slope * slope;
  }
  return std::max(0.0, std::min(1.0, products / squares));
}

void saveSpeedups(const Sweep& sweep) {
  const Matrix& matrix = sweep.subjects[0].matrix;
  const Speedups speedups =
      speedupsOf(sweep.soundRows(), matrix, matrix.axis(sweep.settings.speedupAxis, "SPEEDUP"),
                 isLessBetter(sweep));
  Row heading = matrix.valuesOf(0);
  heading.set({{"speedup", ""}, {"efficiency", ""}, {"parallel_fraction", ""}});
  sweep.run.write("speedup.csv", csvOf(speedups.rows, heading));
  sweep.run.writePairs("speedup.txt", speedups.fit.fields());
}

}  // namespace

// The count of rows lets a report tell findings that a stopped sweep has left behind.
void deriveFromMeasures(Sweep& sweep) {
  std::multimap<CellNumber, Row> byCell;
  for (const Row& row : sweep.results.all()) byCell.emplace(sweep.subjects[0].cellOf(row), row);
  Table rows;
  for (const auto& cell : byCell) rows.push_back(cell.second);
  sweep.results.replaceAll(rows);
  if (!sweep.settings.speedupAxis.empty()) saveSpeedups(sweep);
  std::vector<Field> findings = Findings(sweep).all();
  findings.push_back({"rows", std::to_string(rows.size())});
  sweep.run.writePairs("findings.txt", findings);
}

void printFindingsOfMeasures(const Sweep& sweep) {
  for (const Field& finding : Findings(sweep).all())
    (isAmong(finding.column, {"failed", "doubt"}) ? warn : printLine)(finding.text);
}

Speedups speedupsOf(const Table& results, const Matrix& matrix, const Axis& workers,
                    bool isLessBetter) {
  std::map<CellNumber, double> speeds;
  for (const Row& row : results) {
    const double value = row.number("value");
    if (value > 0) speeds[matrix.cellOf(row)] = isLessBetter ? 1 / value : value;
  }

  Speedups speedups;
  std::map<CellNumber, Table> curves;  // by their first cell
  CellNumber steepest = 0;
  double greatest = 0;
  const double fewest = std::stod(workers.values.front());
  for (const auto& cell : speeds) {
    const CellNumber first = workers.moved(cell.first, 0);
    if (speeds.count(first) == 0) continue;
    Row row = matrix.valuesOf(cell.first);
    const double count = row.number(workers.name);
    const double speedup = cell.second / speeds[first];
    const double slope = slopeOf(fewest, count, speedup);
    row.set({{"speedup", format("%.6g", speedup)},
             {"efficiency", format("%.6g", speedup * fewest / count)},
             {"parallel_fraction", slope > 0 ? format("%.6g", (speedup - 1) / slope) : ""}});
    speedups.rows.push_back(row);
    curves[first].push_back(row);
    if (cell.first == first || speedup <= greatest) continue;
    greatest = speedup;
    steepest = first;
  }
  if (greatest == 0) return speedups;

  const auto isWorkers = [&](const std::string& name) { return name == workers.name; };
  const Row others = matrix.valuesOf(steepest).restrictedTo(without(matrix.names(), isWorkers));
  speedups.fit = {{"axis", workers.name},
                  {"fewest", workers.values.front()},
                  {"setting", settingOf(others)},
                  {"greatest_speedup", format("%.3g", greatest)},
                  {"parallel_fraction", format("%.4f", fittedFraction(curves[steepest], workers))}};
  return speedups;
}

}  // namespace mc
