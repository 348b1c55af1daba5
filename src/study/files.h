// Writing a file.
#pragma once

#include <string>

namespace mc {

// PATH becomes the whole text, or stays as it was. It must name its folder.
void replaceFile(const std::string& path, const std::string& text);

}  // namespace mc
