#include "messages.h"

#include <algorithm>

#include "../program/run.h"
#include "../util/pattern.h"

namespace mc {
namespace {

std::string shortened(const std::string& line) {
  return join(split(tidied(line), " \t"), " ").substr(0, 240);
}

Strings errorsIn(const std::string& log) {
  static const Pattern error("error( #[-0-9a-z]+)?:|fatal|undefined reference|multiple definition");
  Strings errors;
  for (const std::string& line : split(log, "\n")) {
    if (error.isIn(line) && !contains(line, "collect2")) errors.push_back(line);
  }
  return errors;
}

}  // namespace

std::string firstError(const std::string& log) {
  const Strings errors = errorsIn(log);
  return errors.empty() ? lastLineOf(log) : shortened(errors.front());
}

bool blamesStandIn(const std::string& log) {
  // CUDA's names have few forms. A missing header, or anything at a launch, may be CUDA's too.
  static const Pattern cudaName(
      "['` ](cu(da|rand|blas|fft|b[/'])|__|nv|sdk|atomic|thrust|cooperative_|make_|tex(ture|[123])|"
      "clock64|r(sqrt|cbrt|hypot|norm)|norm(cdf|[34]d)|(sin|cos|sincos)pi|erfc?inv|saturate|"
      "fdivide|"
      "u?l*m(in|ax)'|StopWatch|getLastCuda|gpu[a-z]*Device|(device|vector|math|sm)_[a-z0-9_]*\\.h|"
      "(u?(char|short|int|long|longlong)|float|double)[1-4]'|half2?'|launch\\(|asm|instruction)|"
      "standin|section type");
  const Strings errors = errorsIn(log);
  if (errors.empty()) return false;
  const std::string& first = errors.front();
  const bool isInLibrary =
      first[0] == '/' && contains(first, " error: ") && !contains(first, "/mirror-");
  const std::string message = first.substr(0, first.find("did you mean"));
  return cudaName.isIn(message.substr(message.find(": ") + 1)) || contains(first, "/stand-in/") ||
         isInLibrary;
}

std::string memoryFault(const std::string& report) {
  static const Pattern onGpu("Invalid __[a-z]+__ (read|write)");
  static const Pattern onHost("AddressSanitizer: [a-z-]+-(overflow|underflow|after-[a-z]+)");
  const Pattern::Match kernel = onGpu.find(report);
  if (kernel.found) {
    return format(
        "the kernel %ss past the end of an array, or through a pointer that is not to "
        "device memory",
        split(kernel.text, " ").back().c_str());
  }
  const Pattern::Match host = onHost.find(report);
  if (!host.found || contains(host.text, "stack-overflow")) return "";
  return format("it %s %s", contains(host.after, "WRITE of size") ? "writes" : "reads",
                contains(host.text, "flow") ? "past the end of an array" : "memory that has gone");
}

std::string placeOfFault(const std::string& report) {
  static const Pattern own("(/mirror-[a-z_-]*/|^=+ +at .*[ /])[^ /:]+:[0-9]+");
  for (const std::string& line : split(report, "\n")) {
    const Pattern::Match match = own.find(line);
    if (match.found) return match.text.substr(match.text.find_last_of(" /") + 1);
  }
  return "";
}

std::string lastLineOf(const std::string& output) {
  const size_t end = output.find_last_not_of(" \t\r\n");
  if (end == std::string::npos) return "";
  const size_t start = output.rfind('\n', end) + 1;
  return shortened(output.substr(start, std::min<size_t>(end + 1 - start, 1000)));
}

}  // namespace mc
