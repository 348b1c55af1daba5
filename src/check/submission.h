// Sorts files into programs, and copies each program to where it is built.
#pragma once

#include "../util/text.h"

namespace mc {

// All of its paths start from /.
struct Submission {
  std::string name;     // its path within the class's folder
  Strings sources;      // the one with `main` first
  Strings included;     // the files of its own that those include
  std::string refusal;  // why it is not looked at, or empty

  std::string digest() const;

  // Gives the sources' paths there, which are plain enough for nvcc's shell.
  Strings copyTo(const std::string& folder) const;
};

// Whether a program may reach files that are not its author's.
enum class Trust { Confined, Trusted };

// Each source file in that folder and below it belongs to at least one.
std::vector<Submission> submissionsIn(const std::string& folder, Trust trust);

// A user's own file, with those beside it that it needs.
Submission submissionAt(const std::string& path);

}  // namespace mc
