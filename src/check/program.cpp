#include "program.h"

#include <algorithm>

#include "../program/run.h"
#include "../util/parallel.h"
#include "../util/pattern.h"
#include "record.h"

namespace mc {
namespace {

std::string shortened(const std::string& line) {
  return join(split(tidied(line), " \t"), " ").substr(0, 240);
}

Strings errorsIn(const std::string& log) {
  static const Pattern error("error( #[-0-9a-z]+)?:|fatal|undefined reference|multiple definition");
  return only(split(log, "\n"), [](const std::string& line) {
    return error.isIn(line) && !contains(line, "collect2");
  });
}

// A build's first error, as one line.
std::string firstError(const std::string& log) {
  const Strings errors = errorsIn(log);
  return errors.empty() ? lastLineOf(log) : shortened(errors.front());
}

constexpr int kBlockSize = 64;
constexpr int kBuildSeconds = 300;
constexpr size_t kMostOutputRead = size_t{64} << 10;

// Leaks and a mismatched delete do not change an answer. The rest keeps one program from taking the
// machine's memory, and lets the probe see a fault first.
constexpr char kSanitizerOptions[] =
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
    "detect_stack_use_after_return=0:hard_rss_limit_mb=4096:allow_user_segv_handler=1:"
    "intercept_memcmp=0";

void requireBuilt(const Finished& build) {
  if (build.failure.empty()) return;
  const std::string error = firstError(build.output);
  throw EarlyVerdict(kFailed, "it does not compile: " + (error.empty() ? build.failure : error));
}

[[noreturn]] void needGpu(const std::string& why) {
  throw EarlyVerdict(kUnchecked, "it needs a GPU: " + why);
}

[[noreturn]] void blame(const std::string& mistake, const std::string& place) {
  throw EarlyVerdict(kWrong, place.empty() ? mistake : place + ": " + mistake);
}

}  // namespace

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

std::string lastLineOf(const std::string& output) { return shortened(lastWordsOf(output, 1)); }

Program::Program(const CheckSettings& settings, const std::string& path, const std::string& folder)
    : settings_(settings),
      path_(path),
      folder_(folder),
      binary_(folder + "/program"),
      threads_(std::min(std::max(usableThreads(), 2), 4)),
      preprocessed_(preprocess()),
      source_(preprocessed_.empty() ? readFile(path) : preprocessed_, nameOfFile(path)) {
  setLimit(Limit::FileSize, 256 << 20);
  // Some keep their tables on the stack, and a sanitizer hides the fault.
  setLimit(Limit::Stack, 256 << 20);
}

// FLAGS is written for nvcc where the program is CUDA, so g++ then gets those that both know.
Strings Program::options(bool forNvcc) const {
  static const Pattern common("^-([DUIl].|std=)");
  const std::string mirror = folderOf(path_);
  Strings words = {"-I" + mirror, "-I" + mirror + "-original",
                   isCuda() ? format("-DBLOCKSIZE=%d", kBlockSize) : format("-DNUMT=%d", threads_),
                   format("-DNUMTRIALS=%" PRIu64, kCheckedTrials)};
  if (settings_.isProject1) words.emplace_back("-DPROJECT1");
  if (isCuda() && !forNvcc) {
    words.insert(words.end(), {"-Isrc/check/stand-in", "-include", "cuda_runtime.h"});
#if __GNUC__ < 6  // the compiler that builds this builds the program, and its default is C++98
    words.emplace_back("-std=gnu++11");
#endif
  }
  for (const std::string& flag : isCuda() ? settings_.cudaFlags : settings_.openMpFlags) {
    if (forNvcc || !isCuda() || (common.isIn(flag) && flag != "-lineinfo")) words.push_back(flag);
  }
  return words;
}

Finished Program::compile(const std::vector<Strings>& parts) const {
  Command command = {{}, {{"TMPDIR", folder_}}, ""};
  for (const Strings& part : parts) append(command.words, part);
  return runToEnd(command, Errors::InOutput, kBuildSeconds);
}

std::string Program::preprocess() const {
  const std::string file = folder_ + "/preprocessed";
  const Finished finished = compile({{settings_.hostCompiler, "-E", "-dD"},
                                     isCuda() ? Strings() : Strings{"-fopenmp"},
                                     options(false),
                                     {"-x", "c++", path_, "-o", file}});
  return finished.failure.empty() ? readFile(file) : "";
}

void Program::build() const {
  if (!isCuda()) return requireBuilt(compileOpenMp(settings_.sanitizer, binary_));
  if (!settings_.cudaCompiler.empty()) buildWithNvcc();
  if (!settings_.hasGpu) buildWithStandIn();
}

// With no GPU, nvcc still has the last word on what compiles.
void Program::buildWithNvcc() const {
  requireBuilt(compile({settings_.cudaCompiler,
                        {"-lineinfo", path_},
                        settings_.hasGpu ? settings_.probe : Strings{"-c"},
                        options(true),
                        {"-o", binary_}}));
}

void Program::buildWithStandIn() const {
  const std::string file = folder_ + "/for-cpu.ii";
  const Strings compiler = {settings_.hostCompiler, "-w", "-g1", "-fopenmp"};
  replaceFile(file, rewrittenForCpu(preprocessed_));
  const Finished built =
      preprocessed_.empty()
          ? compile({compiler, options(false), {"-fsyntax-only", "-x", "c++", path_}})
          : compile({compiler,
                     settings_.sanitizer,
                     {file},
                     settings_.probe,
                     settings_.standIn,
                     options(false),
                     {"-o", binary_}});
  if (!built.failure.empty() && (!settings_.cudaCompiler.empty() || blamesStandIn(built.output)))
    needGpu("the CPU's stand-in cannot build it: " + firstError(built.output));
  requireBuilt(built);

  if (!source_.find("volatile").empty() && !source_.find("__shared__").empty())
    needGpu("with volatile shared memory, it may count on a warp's threads keeping step");
  if (contains(readFile(path_), "__CUDA_ARCH__")) needGpu("it has code for a GPU alone");
}

// g++ takes a .c file as C++. One that is not valid as that is built as C.
Finished Program::compileOpenMp(const Strings& extra, const std::string& output) const {
  const auto buildAs = [&](const Strings& language) {
    return compile({{settings_.hostCompiler, "-w", "-g1", "-fopenmp"},
                    extra,
                    language,
                    {path_},
                    options(false),
                    {"-lm", "-o", output}});
  };
  Finished built = buildAs({});
  if (built.failure.empty() || path_.substr(path_.rfind('.')) != ".c") return built;
  const Finished asC = buildAs({"-x", "c", "-std=gnu11"});
  return asC.failure.empty() ? asC : built;
}

// In a folder of its own, since some write files.
Finished Program::start(const Strings& wrapper, const char* mode, std::string& record) const {
  record = makeFolderIn(folder_);
  Command command = {wrapper,
                     {{record::kFolderVariable, record},
                      {record::kModeVariable, mode},
                      {"OMP_NUM_THREADS", std::to_string(threads_)},
                      {"OMP_WAIT_POLICY", "passive"},        // other programs share the cores
                      {"CUDA_DEVICE_MAX_CONNECTIONS", "1"},  // starts sooner
                      {"ASAN_OPTIONS", kSanitizerOptions}},
                     record};
  command.words.push_back(binary_);
  Finished finished = runProgram(command, settings_.timeLimit);
  std::string& output = finished.output;
  if (output.size() > 2 * kMostOutputRead)
    output.replace(kMostOutputRead, output.size() - 2 * kMostOutputRead, "\n");
  return finished;
}

Run Program::run(const char* mode) const {
  Run run;
  const Finished finished = start({}, mode, run.record);
  const std::string& output = finished.output;
  const Strings mistakes = run.notes(record::kMistakes);
  const Strings failures = run.notes(record::kFailures);
  if (!mistakes.empty() || !failures.empty()) requireSoundMemory();  // which can give the line
  if (!mistakes.empty()) blame(mistakes.front(), placeOfFault(output));
  if (!memoryFault(output).empty()) blame(memoryFault(output), placeOfFault(output));
  if (!failures.empty()) throw EarlyVerdict(kFailed, failures.front());
  if (contains(output, "AddressSanitizer")) {
    const std::string place = placeOfFault(output);
    throw EarlyVerdict(kFailed, "it crashed" + (place.empty() ? "" : " at " + place));
  }
  const Row cell = {
      {isCuda() ? "blocksize" : "threads", std::to_string(isCuda() ? kBlockSize : threads_)},
      {"numtrials", std::to_string(kCheckedTrials)}};
  for (const Answer& answer : readProbabilities({output, cell, 0})) {
    run.trials = answer.counts.count("numtrials");
    if (answer.hasProbability) run.answers.push_back(answer);
  }
  // Some end with `return 1` when all is well.
  if (finished.ending == Ending::Success ||
      (finished.ending == Ending::ErrorStatus && !run.answers.empty()))
    return run;
  if (!settings_.hasGpu && finished.ending == Ending::Timeout &&
      run.notes(record::kLaunches).size() > 1)
    needGpu("it was still launching kernels on the CPU at the end of TIMEOUT");
  const std::string last = lastLineOf(output);
  throw EarlyVerdict(kFailed, finished.failure + (last.empty() ? "" : ", after printing: " + last));
}

Run Program::runWithStalls() const {
  const std::string object = folder_ + "/stalled.o";
  try {
    requireBuilt(compileOpenMp({"-fsanitize=thread", "-fPIE", "-c"}, object));
    requireBuilt(compile({{settings_.hostCompiler, "-fopenmp", object, settings_.stalls},
                          options(false),
                          {"-o", binary_}}));
    return run(record::kZeroed);
  } catch (const EarlyVerdict&) {
    return {};
  }
}

void Program::requireSoundMemory() const {
  if (!isCuda() || settings_.memcheck.empty()) return;
  std::string record;
  const std::string report = start(settings_.memcheck, record::kZeroed, record).output;
  if (!memoryFault(report).empty()) blame(memoryFault(report), placeOfFault(report));
}

}  // namespace mc
