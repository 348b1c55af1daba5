// Where a user's program runs: a copy of its own folder, so that it finds its files by their
// relative names and cannot change them. Links would let it write through.
#pragma once

#include "../util/text.h"

namespace mc {

// Copies `folder` to the same path under `root`. That may be a whole home folder, so only the files
// that `names` lead to are copied whatever their size; the rest are, nearest first, up to a limit.
// Gives whether that left nothing out.
bool copyFolder(const std::string& folder, const Strings& names, const std::string& root);

// What stands between double quotes in a source file.
Strings stringsIn(const std::string& source);

}  // namespace mc
