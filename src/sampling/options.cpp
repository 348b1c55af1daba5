#include "options.h"

namespace mc {

Request::Request(int argc, char** argv, const char* purpose) {
  parseOptions(
      argc, argv, purpose,
      {seedOption(seed), trialsOption(trials), threadsOption(threads), deviceOption(device)});
}

}  // namespace mc
