#include "plan.h"

#include <istream>
#include <set>

#include "../util/pattern.h"

namespace mc {
namespace {

constexpr char kFileDigests[] = ".user-files";
constexpr char kFailed[] = "failed";  // the Makefile adds this line if the preprocessor fails

// An axis may count at only some settings of the others, so these many probes look for one.
constexpr size_t kMostProbesOfAxis = 256;
constexpr size_t kMostValuesTried = 16;
constexpr size_t kMostCellsProbed = 10000;

// A lone value is compared with 0, with 1 and with no -D at all.
Strings valuesToTry(const Axis& axis, size_t most) {
  if (axis.values.size() == 1) return {axis.values[0], "0", "1", ""};
  Strings values;
  for (size_t at = 0; at < most; ++at)
    addOnce(axis.values[at * (axis.values.size() - 1) / (most - 1)], values);
  return values;
}

class Prober {
 public:
  Prober(const Subject& subject, const Settings& settings)
      : subject_(subject), settings_(settings) {}

  Probed examine() {
    digestAt(cells(1).at(0), {});
    for (const Axis& axis : subject_.matrix.axes()) {
      if (!defines(0)[axis.name].empty()) examine(axis);
    }
    addLibraries();
    for (const std::string& file : pathsLike(folderOf(subject_.files[0]) + "/*.cl")) add(file);
    // Only the preprocessor can tell what `#include NAME` reads.
    for (const CellNumber cell : hasComputedInclude_ ? cells(kMostCellsProbed) : CellNumbers())
      digestAt(cell, {});
    probed_.files.assign(files_.begin(), files_.end());
    return probed_;
  }

 private:
  CellNumbers cells(size_t count) const {
    return ScatteredCells(subject_.matrix, settings_.seed).take(count);
  }
  Row defines(CellNumber cell) const { return definesOf({&subject_, cell, {}}, settings_); }

  // Of the cell with that one change. It is kFailed, or empty if the probe is not made yet.
  std::string digestAt(CellNumber cell, const Field& change) {
    const Row own = defines(cell);
    Row changed;
    for (const Field& define : own.fields()) {
      const std::string& value = define.column == change.column ? change.text : define.text;
      if (!value.empty()) changed.set(define.column, value);
    }
    const std::string probe = targetFor(subject_, "probe", changed, settings_);
    const Strings lines = readLines(probe);
    if (lines.empty()) addOnce(probe, probed_.wanted);
    for (size_t at = 1; at < lines.size(); ++at) add(lines[at]);
    return lines.empty() ? "" : lines[0];
  }

  // It may count until the probes at those cells are all made, and show that it does not.
  bool mayCount(const Axis& axis, const CellNumbers& where, const Strings& values) {
    bool isOpen = false;
    for (const CellNumber cell : where) {
      Strings digests;
      for (const std::string& value : values) addOnce(digestAt(cell, {axis.name, value}), digests);
      const bool isMade = !isAmong("", digests);
      // If they all fail, the build will say why.
      if (isMade && (digests.size() > 1 || digests[0] == kFailed)) return true;
      isOpen = isOpen || !isMade;
    }
    return isOpen;
  }

  void examine(const Axis& axis) {
    const Strings values = valuesToTry(axis, kMostValuesTried);
    const bool counts = mayCount(axis, cells(1), valuesToTry(axis, 2)) ||
                        mayCount(axis, cells(kMostProbesOfAxis / values.size()), values);
    if (isAmong(axis.name, subject_.knobs)) {
      if (counts) probed_.knobs.push_back(axis.name);
    } else if (!counts) {
      const char* name = axis.name.c_str();
      const std::string otherwise =
          subject_.code == Code::AnyProgram
              ? format(
                    "Or pass it as an argument, with ARGS=\"{%s}\" or LAUNCHER=\"mpiexec -np "
                    "{%s}\". In an #if, a word that is not a macro counts as 0.",
                    name, name)
              : "A program with other -D names needs AXES: see docs/any-program.md.";
      fail(
          "%s ignores or redefines %s, for every value of %s gives the same program. Put any "
          "#define %s between #ifndef %s and #endif. %s",
          subject_.file().c_str(), name, name, name, name, otherwise.c_str());
    }
  }

  // A cell that was not probed may read a header that an #if hides from those that were. So every
  // #include counts, in each place where the compiler could find it.
  void add(const std::string& file) {
    static const Pattern include("^[ \t]*#[ \t]*include[ \t]*");
    if (readFile(file).empty() || !seen_.insert(absolutePathOf(file)).second) return;
    files_.insert(file);
    for (const std::string& line : split(readFile(file), "\n")) {
      if (!contains(line, "include") || !include.isIn(line)) continue;
      const std::string rest = include.find(line).after;
      hasComputedInclude_ = hasComputedInclude_ || isLetter(rest[0]) || rest[0] == '_';
      if (rest[0] != '"' && rest[0] != '<') continue;
      const std::string name = rest.substr(1, rest.find_first_of("\">", 1) - 1);
      Strings folders = foldersAfter("-I");
      folders.insert(folders.begin(), {folderOf(file), folderOf(file) + "-original"});
      for (const std::string& folder : folders)
        add(name[0] == '/' ? name : join({folder, name}, "/"));
    }
  }

  Strings foldersAfter(const char* option) const {
    const auto isOption = [&](const std::string& flag) { return startsWith(flag, option); };
    return mapped(only(settings_.flags, isOption),
                  [](const std::string& flag) { return flag.substr(2); });
  }

  void addLibraries() {
    Strings paths = settings_.flags;  // one may be a library's path
    for (const std::string& folder : foldersAfter("-L")) {
      for (const std::string& library : foldersAfter("-l")) {
        for (const char* ending : {"a", "so"})
          paths.push_back(format("%s/lib%s.%s", folder.c_str(), library.c_str(), ending));
      }
    }
    for (const std::string& path : paths) {
      if (!readFile(path).empty()) files_.insert(path);
    }
  }

  const Subject& subject_;
  const Settings& settings_;
  Probed probed_;
  std::set<std::string> files_;
  std::set<std::string> seen_;  // by their real paths, since headers may include each other
  bool hasComputedInclude_ = false;
};

}  // namespace

std::string summariseProbe(std::istream& preprocessed) {
  std::string text;
  std::set<std::string> files;
  for (std::string line; std::getline(preprocessed, line);) {
    if (line == kFailed) return line + '\n';
    if (!startsWith(line, "# ")) {
      text += line + '\n';
      continue;
    }
    // A line mark: # LINE "FILE" FLAGS, with 3 for the system's.
    const size_t open = line.find('"');
    const size_t close = line.rfind('"');
    if (open < close && line.find('3', close) == std::string::npos)
      files.insert(line.substr(open + 1, close - open - 1));
  }
  return digestOf(text) + '\n' + join({files.begin(), files.end()}, "\n") + '\n';
}

Probed examineProbes(const Subject& subject, const Settings& settings) {
  return Prober(subject, settings).examine();
}

// A resumed run may read further headers, as its lists grow. Those that it read before must not
// differ.
void requireUnchanged(const Strings& files, const RunFolder& run, const Settings& settings) {
  static const Pattern mirror("^.*/mirror-");
  const std::string pending = settings.scratch + '/' + kFileDigests;
  std::string known = readFile(exists(pending) ? pending : run.pathOf(kFileDigests));
  for (const std::string& file : files) {
    const std::string name = digestOf(mirror.removedFrom(file)) + ' ';
    const std::string line = name + digestOf(readFile(file)) + '\n';
    if (contains(known, line)) continue;
    if (contains(known, name)) {
      fail("%s has changed since run %s was made. A run cannot mix them: choose another RUN.",
           nameOfFile(file).c_str(), run.name().c_str());
    }
    known += line;
  }
  replaceFile(pending, known);
}

void recordFiles(const RunFolder& run, const Settings& settings) {
  const std::string pending = settings.scratch + '/' + kFileDigests;
  if (exists(pending)) run.write(kFileDigests, readFile(pending));
}

}  // namespace mc
