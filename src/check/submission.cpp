#include "submission.h"

#include <ftw.h>
#include <unistd.h>

#include "../util/files.h"
#include "../util/pattern.h"
#include "source.h"

namespace mc {
namespace {

std::string endingOf(const std::string& path) {
  return nameOfFile(path).substr(nameOfFile(path).rfind('.') + 1);
}

// Names that start with a dot are an editor's, git's or macOS's.
Strings sourcesIn(const std::string& folder, int depth) {
  static Strings found;
  static int deepest;
  found.clear();
  deepest = depth;
  const auto visit = [](const char* path, const struct stat*, int kind, FTW* place) -> int {
    const bool isHidden = place->level > 0 && path[place->base] == '.';
    if (kind == FTW_D) return isHidden || place->level == deepest ? FTW_SKIP_SUBTREE : FTW_CONTINUE;
    if (!isHidden && contains(nameOfFile(path), ".") &&
        isOneOf(endingOf(path), "cu cpp cc cxx c++ c"))
      found.emplace_back(path);
    return FTW_CONTINUE;
  };
  nftw(folder.c_str(), visit, /*open folders=*/16, FTW_PHYS | FTW_ACTIONRETVAL);
  std::sort(found.begin(), found.end());
  return found;
}

// The files of a folder, and what each defines.
class Pile {
 public:
  Pile(std::string root, int depth, Trust trust)
      : root_(std::move(root)), trust_(trust), sources_(sourcesIn(root_, depth)) {
    for (const std::string& path : sources_)
      defined_[path] = functionsDefinedIn(mayRead(path, path) ? readFile(path) : "");
  }

  const Strings& sources() const { return sources_; }
  bool hasMain(const std::string& path) const {
    return defined_.count(path) > 0 && defined_.at(path).count("main") > 0;
  }

  // It takes in a file with no `main` if that defines a function which it calls and lacks.
  Submission programOf(const std::string& first) const {
    Submission program = {first.substr(root_.size() + 1), {}, {}, ""};
    if (!mayRead(first, first)) {
      program.sources = {first};
      program.refusal = isPlainFile(first) && access(first.c_str(), R_OK) == 0
                            ? "it is a link to a file outside its author's folder"
                            : "it cannot be read";
      return program;
    }
    std::string text;
    for (std::string next = first; !next.empty(); next = partFor(program, text)) {
      program.sources.push_back(next);
      text += withIncluded(next, program);
    }
    return program;
  }

 private:
  // A student has the folder of the class's that their program is in, and the files beside those.
  bool mayRead(const std::string& path, const std::string& program) const {
    if (!isPlainFile(path) || access(path.c_str(), R_OK) != 0) return false;
    const std::string real = absolutePathOf(path);
    const std::string own = program.substr(0, program.find('/', root_.size() + 1)) + '/';
    return trust_ == Trust::Trusted || (startsWith(real, own) || real == program) ||
           (folderOf(real) == root_ && !hasMain(real) && path != program);
  }

  std::string withIncluded(const std::string& path, Submission& program) const {
    static const Pattern include("#[ \t]*include[ \t]*[\"<][^\">\n]+");
    std::string text = readFile(path);
    for (Pattern::Match match = include.find(readFile(path)); match.found;
         match = include.find(match.after)) {
      const std::string name = match.text.substr(match.text.find_first_of("\"<") + 1);
      const std::string file = folderOf(path) + '/' + name;
      if (!mayRead(file, program.sources[0]) || exists("src/program/stand-ins/" + nameOfFile(name)))
        continue;
      const std::string whole = absolutePathOf(folderOf(file)) + '/' + nameOfFile(file);
      if (isAmong(whole, program.included) || isAmong(whole, program.sources)) continue;
      program.included.push_back(whole);
      text += withIncluded(whole, program);
    }
    return text;
  }

  // Of several, the one whose path starts most as the program's does.
  std::string partFor(const Submission& program, const std::string& text) const {
    const std::string& first = program.sources[0];
    const std::set<std::string> own = functionsDefinedIn(text);
    const auto isLacking = [&](const std::string& name) {
      return own.count(name) == 0 && contains(text, name) &&
             Pattern("\\b" + name + " *\\(").isIn(text);
    };
    Strings parts = only(sources_, [&](const std::string& path) {
      return !hasMain(path) && !isAmong(path, program.sources) &&
             !isAmong(path, program.included) && isNear(path, first) &&
             anyOf(defined_.at(path), isLacking);
    });
    sortBy(parts, [&](const std::string& path) {
      return path.begin() - std::mismatch(path.begin(), path.end(), first.c_str()).first;
    });
    return parts.empty() ? "" : parts[0];
  }

  bool isNear(const std::string& path, const std::string& program) const {
    return folderOf(path) == folderOf(program) ||
           startsWith(path, program.substr(0, program.find('/', root_.size() + 1)) + '/');
  }

  std::string root_;
  Trust trust_;
  Strings sources_;
  std::map<std::string, std::set<std::string>> defined_;
};

}  // namespace

std::string Submission::digest() const {
  return digestOf(refusal.empty() ? join(mapped(sources, readFile), "\n") +
                                        join(mapped(included, readFile), "\n")
                                  : refusal);
}

// A copy keeps its whole path, so that #include "../common.h" finds its file.
Strings Submission::copyTo(const std::string& folder) const {
  Strings paths;
  const std::string mirrorOfAll = folder + "/mirror-all";
  for (const Strings& files : {sources, included}) {
    for (const std::string& file : files) {
      makeFolders(mirrorOfAll + folderOf(file));
      replaceFile(mirrorOfAll + file, readFile(file));
    }
  }
  for (const std::string& source : sources) {
    const std::string mirror = folder + format("/mirror-%zu", paths.size());
    const std::string ending = endingOf(source);
    std::string stem = nameOfFile(source).substr(0, nameOfFile(source).rfind('.'));
    std::replace_if(
        stem.begin(), stem.end(),
        [](char letter) { return !isAlphanumeric(letter) && !isOneOf(letter, "._-"); }, '_');
    const std::string newEnding = ending == "C" || ending == "c++" ? "cpp" : lowered(ending);
    paths.push_back(format("%s/%s.%s", mirror.c_str(), stem.c_str(), newEnding.c_str()));
    // The original folder is for a header that only a macro names. A confined program cannot see
    // it.
    if (symlink((mirrorOfAll + folderOf(source)).c_str(), mirror.c_str()) != 0 ||
        symlink(folderOf(source).c_str(), (mirror + "-original").c_str()) != 0)
      fail("cannot write in %s", folder.c_str());
    replaceFile(paths.back(), readFile(source));
  }
  return paths;
}

std::vector<Submission> submissionsIn(const std::string& folder, Trust trust) {
  const Pile pile(folder, /*depth=*/-1, trust);
  std::vector<Submission> programs;
  std::set<std::string> used;
  for (const bool withMain : {true, false}) {
    for (const std::string& path : pile.sources()) {
      if (pile.hasMain(path) != withMain || (!withMain && used.count(path) > 0)) continue;
      programs.push_back(pile.programOf(path));
      for (const Strings& files : {programs.back().sources, programs.back().included})
        used.insert(files.begin(), files.end());
    }
  }
  sortBy(programs, [](const Submission& program) { return program.name; });
  return programs;
}

Submission submissionAt(const std::string& path) {
  const std::string folder = absolutePathOf(folderOf(path) + '/');
  return Pile(folder, /*depth=*/1, Trust::Trusted).programOf(folder + '/' + nameOfFile(path));
}

}  // namespace mc
