// Reading and writing whole files.
#pragma once

#include <string>
#include <vector>

namespace mc {

bool exists(const std::string& path);
bool isPlainFile(const std::string& path);  // and not a folder, a pipe or a device

// Fails if there is no such file.
std::string absolutePathOf(const std::string& path);

inline std::string nameOfFile(const std::string& path) { return path.substr(path.rfind('/') + 1); }
inline std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/')); }

// Those that fit a pattern of the shell's.
std::vector<std::string> pathsLike(const std::string& pattern);

// A file that is not there is empty.
std::string readFile(const std::string& path);

// Without a last line that has no end, since that one was cut short.
std::vector<std::string> readLines(const std::string& path);

// PATH becomes the whole text, or stays as it was: neither a kill nor a full disk leaves half a
// file. It must name its folder.
void replaceFile(const std::string& path, const std::string& text);

// The file gains the whole text, or stays as it was.
void appendToFile(const std::string& path, const std::string& text);

// A new folder inside that one. Its path starts from /.
std::string makeFolderIn(const std::string& parent);

// With the folders above it, where they are missing.
void makeFolders(const std::string& path);

// With all that is in it.
void removeFolder(const std::string& path);

}  // namespace mc
