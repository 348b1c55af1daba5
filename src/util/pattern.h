// POSIX extended regular expressions, which awk has too. std::regex does not work before GCC 4.9.
#pragma once

#include <regex.h>

#include <memory>

#include "text.h"

namespace mc {

class Pattern {
 public:
  explicit Pattern(const std::string& expression) : compiled_(new regex_t, release) {
    if (regcomp(compiled_.get(), expression.c_str(), REG_EXTENDED | REG_ICASE) != 0) {
      fail("'%s' is not a regular expression", expression.c_str());
    }
  }

  // The first match, whatever the letters' case.
  struct Match {
    bool found;
    std::string before;
    std::string text;
    std::string after;
  };

  Match find(const std::string& text) const {
    regmatch_t match = {};
    if (regexec(compiled_.get(), text.c_str(), 1, &match, 0) != 0) return {false, text, "", ""};
    return {true, text.substr(0, match.rm_so), text.substr(match.rm_so, match.rm_eo - match.rm_so),
            text.substr(match.rm_eo)};
  }

  bool isIn(const std::string& text) const { return find(text).found; }

  std::string removedFrom(const std::string& text) const {
    std::string kept;
    Match match = find(text);
    for (; match.found; match = find(match.after)) kept += match.before;
    return kept + match.before;
  }

 private:
  static void release(regex_t* compiled) {
    regfree(compiled);
    delete compiled;
  }

  std::shared_ptr<regex_t> compiled_;
};

}  // namespace mc
