#include "folder_copy.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <memory>

#include "run.h"

namespace mc {
namespace {

constexpr char kFilesRead[] = ".files-read";

// A folder within these limits is copied whole, so that timed starts need no watching.
constexpr off_t kMostBytes = 64 << 20;
constexpr size_t kMostEntries = 2000;

// All zeros if there is no such file.
struct FileStatus : stat {
  explicit FileStatus(const std::string& path, int flags = 0) : stat() {
    fstatat(AT_FDCWD, path.c_str(), this, flags);
  }

  bool isFolder() const { return S_ISDIR(st_mode); }
  bool isFile() const { return S_ISREG(st_mode); }
  bool isPlaceholder() const { return isFile() && st_size == 0 && st_mtime == 0; }
  std::string stamp() const {
    return wordsOf(
        {st_mode, std::uint64_t(st_size), std::uint64_t(st_mtime), std::uint64_t(st_mtim.tv_nsec)});
  }
};

Strings entriesOf(const std::string& folder) {
  Strings paths;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir((folder + '/').c_str()), closedir);
  while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
    if (!isAmong(entry->d_name, {".", ".."})) paths.push_back(folder + '/' + entry->d_name);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

// Each ends in a zero byte, since a file's name may hold any other.
Strings recordsIn(const std::string& path) {
  Strings records;
  std::ifstream file(path.c_str());
  for (std::string record; std::getline(file, record, '\0') && !file.eof();)
    records.push_back(record);
  return records;
}

std::string digestOfFile(const std::string& path) {
  if (FileStatus(path).isFolder()) return digestOf(join(mapped(entriesOf(path), nameOfFile), "/"));
  if (!FileStatus(path).isFile()) return "none";
  std::ifstream file(path.c_str());
  std::string digest;
  for (std::string part(1 << 16, 0); file;) {
    part.resize(file.read(&part[0], static_cast<std::streamsize>(part.size())).gcount());
    digest = digestOf(digest.append(part));
  }
  return digest;
}

// With each . and .. resolved. `visit` is given each folder on the way, and then the path itself.
std::string lexicalPathOf(const std::string& path,
                          const std::function<void(const std::string&)>& visit = nullptr) {
  std::string reached;
  for (const std::string& part : split(path, "/")) {
    reached = part == ".." ? folderOf(reached) : part == "." ? reached : join({reached, part}, "/");
    if (visit) visit(reached);
  }
  return reached;
}

[[noreturn]] void cannotCopy(const std::string& path) {
  fail("cannot copy %s for the program: set TMPDIR to a disk with room", path.c_str());
}

}  // namespace

// A name within the folder is kept without it, since the folder may move.
FilesRead::FilesRead(const RunFolder& run, std::string folder)
    : run_(run), folder_(std::move(folder)) {
  const Strings records = recordsIn(run.pathOf(kFilesRead));
  for (size_t at = 0; at + 2 < records.size(); at += 3) {
    const std::string path = (records[at][0] == '.' ? folder_ : "") + &records[at][1];
    known_[path] = {records[at + 1], records[at + 2]};
    add(path);
  }
}

void FilesRead::add(const std::string& path) {
  Strings& known = known_[path];
  const std::string stamp = FileStatus(path).stamp();
  if (!known.empty() && known[0] == stamp) return;
  const std::string digest = digestOfFile(path);
  if (known.empty()) {
    const bool isWithin = startsWith(path + '/', folder_ + '/');
    std::ofstream file(run_.pathOf(kFilesRead), std::ios::app);
    file << (isWithin ? '.' + path.substr(folder_.size()) : '/' + path) << '\0' << stamp << '\0'
         << digest << '\0';
    if (!file.flush()) fail("cannot write %s", run_.pathOf(kFilesRead).c_str());
  } else if (known[1] != digest) {
    fail(
        "%s has changed since the program read it for run %s. A run cannot mix them: choose "
        "another RUN.",
        plainText(path).c_str(), run_.name().c_str());
  }
  known = {stamp, digest};
}

FolderCopy::FolderCopy(const std::string& folder, const std::string& scratch, const RunFolder& run)
    : folder_(absolutePathOf(folder)),
      scratch_(absolutePathOf(scratch)),
      root_(scratch_ + "/copy"),
      read_(run, folder_) {
  mkdir(root_.c_str(), S_IRWXU);
  if (canWatch()) return;
  run.noteOnce(
      "this system does not let the sweep watch which files a program uses, so all of its folder "
      "is copied");
  const std::string runs = folderOf(absolutePathOf(run.pathOf("")));
  walk(folder_, [&](const std::string& path) {
    const bool isData =
        !contains(path.substr(folder_.size()), "/.") && !startsWith(path, runs + '/');
    if (isData && FileStatus(path).isFile()) read_.add(path);
    return true;
  });
}

std::string FolderCopy::redirected(const std::string& word) const {
  const size_t start = word[0] == '/' ? 0 : word.find('=') + 1;  // as in --input=/data/a.txt
  const std::string path = word.substr(start);
  const bool isWithin = startsWith(path + '/', folder_ + '/');
  const bool isFile = path[0] == '/' && FileStatus(path).st_size > 0 && FileStatus(path).isFile();
  return isWithin || (isFile && canWatch()) ? word.substr(0, start) + root_ + path : word;
}

Finished FolderCopy::run(Command command, int timeLimit) {
  bool isFirst = command.words != words_;
  if (isFirst) uses_.clear();
  words_ = command.words;
  command.folder = root_ + folder_;
  command.environment.set("PWD", command.folder);
  for (;; isFirst = false) {
    const auto reads = [](const Uses::value_type& use) {
      return use.first == Use::Read || use.first == Use::List;
    };
    if (!canWatch() || (anyOf(uses_, reads) && isSmall())) uses_.emplace(Use::Move, folder_);
    const bool isWhole = uses_.count({Use::Move, folder_}) > 0;
    const Finished finished = asByHand(
        [&] { return runOnce(command, timeLimit, !isWhole && (isFirst || anyOf(uses_, reads))); });
    if (!exists(scratch_ + "/copied") || !(isFirst || finished.ending == Ending::Timeout))
      return finished;
  }
}

Finished FolderCopy::runOnce(Command command, int timeLimit, bool isWatched) {
  std::string input = "/dev/null";
  if (command.words.size() > 2 && *(command.words.end() - 2) == "<") {
    input = command.words.back();
    command.words.resize(command.words.size() - 2);
    if (input[0] != '/') input = command.folder + '/' + input;
  }
  const std::string log = scratch_ + "/uses";
  std::ofstream logged(log.c_str());
  const auto before = [&](Use use, const std::string& path) {
    if (!startsWith(path, root_ + '/')) return;
    const std::string original = path.substr(root_.size());
    if (uses_.emplace(use, original).second)
      logged << static_cast<char>(use) << original << '\0' << std::flush;
    fetch(use, original);
  };
  refresh();
  before(Use::Read, input);
  std::remove((scratch_ + "/copied").c_str());
  const Finished finished = runToEnd(command, Errors::InOutput, timeLimit, [&] {
    if (std::freopen(input.c_str(), "r", stdin) == nullptr)
      fail("ARGS: cannot read %s", nameOfFile(input).c_str());
    if (isWatched) watchFromHere(before);
  });
  for (const std::string& record : recordsIn(log))
    uses_.emplace(static_cast<Use>(record[0]), record.substr(1));
  for (const auto& use : uses_) {
    const std::string path = lexicalPathOf(use.second);
    if (use.first == (FileStatus(path).isFolder() ? Use::List : Use::Read)) read_.add(path);
  }
  return finished;
}

// Undoes what earlier starts did, and makes ready what they used.
void FolderCopy::refresh() {
  removeChanged("");
  added_.clear();
  fetch(Use::Name, folder_);
  for (const auto& use : uses_) fetch(use.first, use.second);
}

void FolderCopy::removeChanged(const std::string& folder) const {
  chmod((root_ + folder).c_str(), S_IRWXU);
  for (const std::string& entry : entriesOf(root_ + folder)) {
    const std::string path = entry.substr(root_.size());
    const FileStatus copy(entry, AT_SYMLINK_NOFOLLOW);
    const FileStatus original(path);
    if (copy.isFolder()) removeChanged(path);
    const bool stands = copy.isFolder()        ? original.isFolder()
                        : copy.isPlaceholder() ? original.isFile()
                                               : copy.stamp() == original.stamp();
    if (!stands) removeFolder(entry);
  }
}

bool FolderCopy::isSmall() const {
  off_t bytes = 0;
  size_t entries = 0;
  return walk(folder_, [&](const std::string& path) {
    return (bytes += FileStatus(path).st_size) <= kMostBytes && ++entries <= kMostEntries;
  });
}

// It stops if `visit` gives false. A link to a folder above it is not followed.
bool FolderCopy::walk(const std::string& path,
                      const std::function<bool(const std::string&)>& visit) const {
  if (!visit(path)) return false;
  if (!FileStatus(path).isFolder() || absolutePathOf(path) == scratch_) return true;
  if (startsWith(absolutePathOf(path.substr(0, path.rfind('/') + 1)) + '/',
                 absolutePathOf(path) + '/'))
    return true;
  return allOf(entriesOf(path), [&](const std::string& entry) { return walk(entry, visit); });
}

void FolderCopy::fetch(Use use, const std::string& path) {
  const std::string reached = lexicalPathOf(path, [&](const std::string& step) { addEntry(step); });
  if (use == Use::Read || use == Use::Inspect) fill(reached);
  for (const std::string& entry : use == Use::List ? entriesOf(reached) : Strings())
    addEntry(entry);
  if (use != Use::Move) return;
  walk(reached, [&](const std::string& entry) {
    addEntry(entry);
    fill(entry);
    return true;
  });
}

// A file is at first an empty placeholder, dated 1970. A device or a pipe cannot be copied.
void FolderCopy::addEntry(const std::string& path) {
  const std::string copy = root_ + path;
  if (!added_.insert(path).second || exists(copy) || !exists(path)) return;
  const FileStatus original(path);
  const timespec epoch[2] = {};
  const bool isMade = original.isFolder() ? mkdir(copy.c_str(), S_IRWXU) == 0
                      : original.isFile() ? mknod(copy.c_str(), original.st_mode, 0) == 0 &&
                                                utimensat(AT_FDCWD, copy.c_str(), epoch, 0) == 0
                                          : symlink(path.c_str(), copy.c_str()) == 0;
  if (!isMade && exists(folderOf(copy))) cannotCopy(path);
  std::ofstream(scratch_ + "/copied").flush();
}

void FolderCopy::fill(const std::string& path) const {
  const std::string copy = root_ + path;
  const FileStatus original(path);
  if (!FileStatus(copy).isPlaceholder() || !original.isFile()) return;
  std::ofstream(scratch_ + "/copied").flush();
  chmod(copy.c_str(), S_IRWXU);
  std::ifstream from(path.c_str());
  std::ofstream to(copy.c_str());
  if (from.peek() != EOF) to << from.rdbuf();
  to.close();
  if (!to || (from.is_open() && FileStatus(copy).st_size < original.st_size)) cannotCopy(path);
  const timespec times[2] = {original.st_atim, original.st_mtim};
  utimensat(AT_FDCWD, copy.c_str(), times, 0);
  chmod(copy.c_str(), original.st_mode);
}

}  // namespace mc
