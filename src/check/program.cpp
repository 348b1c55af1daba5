#include "program.h"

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

// Leaks and a mismatched delete do not change an answer. Nor does a stray % in a format. The
// limit keeps one program from taking the machine's memory.
constexpr char kSanitizerOptions[] =
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
    "detect_stack_use_after_return=0:hard_rss_limit_mb=4096:"
    "intercept_memcmp=0:check_printf=0";

bool isCudaFile(const std::string& path) { return endsWith(path, ".cu"); }

// Threads that share one rand() wait for each other, which a long run cannot afford.
int threadsIn(Build build) { return build == Build::Long ? 1 : kCheckedThreads; }

[[noreturn]] void refuseToCompile(const Finished& build) {
  const std::string error = firstError(build.output);
  throw EarlyVerdict(kFailed, "it does not compile: " + (error.empty() ? build.failure : error));
}

[[noreturn]] void needGpu(const std::string& why) { giveUp("it needs a GPU: " + why); }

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
        "the kernel %ss past the end of an array, or through a pointer that is not to device "
        "memory",
        split(kernel.text, " ").back().c_str());
  }
  const Pattern::Match host = onHost.find(report);
  if (!host.found || contains(host.text, "stack-overflow")) return "";
  return format("it %s %s", contains(host.after, "WRITE of size") ? "writes" : "reads",
                contains(host.text, "flow") ? "past the end of an array" : "memory that has gone");
}

std::string placeOfFault(const std::string& report) {
  static const Pattern own("(/mirror-[a-z0-9_-]*/|^=+ +at .*[ /])[^ /:]+:[0-9]+");
  for (const std::string& line : split(report, "\n")) {
    const Pattern::Match match = own.find(line);
    if (match.found) return match.text.substr(match.text.find_last_of(" /") + 1);
  }
  return "";
}

std::string lastLineOf(const std::string& output) { return shortened(lastWordsOf(output, 1)); }

Program::Program(const CheckSettings& settings, Strings paths, std::string folder)
    : settings_(settings), paths_(std::move(paths)), folder_(std::move(folder)), source_("", "") {
  std::string text;
  for (const std::string& path : paths_) {
    const std::string expanded = preprocessed(path, Build::Probed);
    text += expanded.empty() ? readFile(path) : expanded;
  }
  source_ = SourceText(text, nameOfFile(paths_[0]));
  setLimit(Limit::FileSize, 256 << 20);
  // Some keep their tables on the stack, and a sanitizer hides the fault.
  setLimit(Limit::Stack, 256 << 20);
}

bool Program::isCuda() const { return anyOf(paths_, isCudaFile); }

// ---- Building -----------------------------------------------------------------------------------

// FLAGS is written for nvcc where the program is CUDA, so g++ then gets those that both know.
Strings Program::options(Build build, bool forNvcc) const {
  static const Pattern common("^-([DUIl].|std=)");
  const std::string mirror = folderOf(paths_[0]);
  Strings words = {
      "-I" + mirror, "-Isrc/program/stand-ins", "-I" + mirror + "-original",
      isCuda() ? format("-DBLOCKSIZE=%d", kBlockSize) : format("-DNUMT=%d", threadsIn(build)),
      format("-DNUMTRIALS=%" PRIu64, trials(build))};
  if (build == Build::Long) words.emplace_back("-O2");
  if (build == Build::Long && !source_.find("^#define NUMTRIES ").empty())
    words.emplace_back("-DNUMTRIES=1");
  if (settings_.isProject1) words.emplace_back("-DPROJECT1");
  for (const std::string& flag : isCuda() ? settings_.cudaFlags : settings_.openMpFlags) {
    if (forNvcc || !isCuda() || (common.isIn(flag) && flag != "-lineinfo")) words.push_back(flag);
  }
  if (!isCuda() || forNvcc) return words;
  words.emplace_back("-Isrc/check/stand-in");
#if __GNUC__ < 6  // the compiler that builds this builds the program, and its default is C++98
  words.insert(words.begin(), "-std=gnu++11");
#endif
  return words;
}

Finished Program::tool(const std::vector<Strings>& parts) const {
  Command command = {{}, {{"TMPDIR", folder_}}, ""};
  for (const Strings& part : parts) append(command.words, part);
  return runToEnd(command, Errors::InOutput, kBuildSeconds);
}

// Empty if that fails.
std::string Program::preprocessed(const std::string& path, Build build) const {
  const std::string file = folder_ + "/preprocessed";
  const Finished finished =
      tool({{settings_.hostCompiler, "-E", "-dD", "-fopenmp"},
            isCudaFile(path) ? Strings{"-include", "cuda_runtime.h"} : Strings(),
            options(build, false),
            {"-x", "c++", path, "-o", file}});
  return finished.failure.empty() ? readFile(file) : "";
}

Finished Program::compile(const std::string& path, Build build, const std::string& object) const {
  const Strings output = {"-c", "-o", object};
  if (processor_ == Processor::Gpu)
    return tool({settings_.cudaCompiler, {"-lineinfo", "-g", path}, options(build, true), output});

  Strings compiler = {settings_.hostCompiler, "-w", "-g1", "-fopenmp", "-fPIE"};
  if (build == Build::Sanitized) append(compiler, settings_.sanitizer);
  if (build == Build::Probed)
    append(compiler, {"-fsanitize=thread", "-fno-builtin-memcpy", "-fno-builtin-memset"});
  if (!isCudaFile(path)) {
    // As in a sweep, a .c file is C unless it is valid only as C++.
    const Strings asC = {"-x", "c", "-std=gnu11", path};
    if (endsWith(path, ".c") &&
        tool({compiler, options(build, false), asC, output}).failure.empty())
      return {};
    return tool({compiler, options(build, false), {path}, output});
  }
  const std::string text = preprocessed(path, build);
  if (text.empty()) return tool({compiler, options(build, false), {"-M", "-x", "c++", path}});
  if (build == Build::Probed && settings_.cudaCompiler.empty())
    append(compiler, {"-finstrument-functions",
                      "-finstrument-functions-exclude-file-list=/include/,/stand-in/"});
  replaceFile(folder_ + "/for-cpu.ii", rewrittenForCpu(text));
  return tool({compiler, options(build, false), {folder_ + "/for-cpu.ii"}, output});
}

// The probe's objects come first, so that it never runs the program's watched copy of a template.
std::string Program::binaryOf(Build build) const {
  const std::string binary =
      folder_ + format("/program-%d-%d-%" PRIu64, static_cast<int>(processor_),
                       static_cast<int>(build), trials(build));
  if (exists(binary)) return binary;
  const bool isOnGpu = processor_ == Processor::Gpu;
  const std::string probe = settings_.library + "/probe-" +
                            (isOnGpu    ? "gpu"
                             : isCuda() ? "stand-in"
                                        : "openmp");
  const bool hasProbe = isCuda() || build == Build::Probed;
  Strings objects = hasProbe ? Strings{probe + ".o"} : Strings();
  for (const std::string& path : paths_) {
    objects.push_back(format("%s-%zu.o", binary.c_str(), objects.size()));
    requireBuilt(compile(path, build, folder_ + "/plain.o"));
    requireBuilt(tool(
        {{settings_.hostCompiler, "-r", "-nostdlib", folder_ + "/plain.o", "-o", objects.back()},
         hasProbe ? readLines(probe + ".wraps") : Strings()}));
  }
  requireBuilt(tool({isOnGpu ? settings_.cudaCompiler : Strings{settings_.hostCompiler, "-fopenmp"},
                     build == Build::Sanitized && !isOnGpu ? settings_.sanitizer : Strings(),
                     objects,
                     options(build, isOnGpu),
                     {settings_.library + "/common.a", "-lgomp", "-o", binary}}));
  return binary;
}

void Program::requireBuilt(const Finished& build) const {
  if (build.failure.empty()) return;
  const std::string error = firstError(build.output);
  if (contains(error, "undefined reference to `main'"))
    throw EarlyVerdict(kUnchecked, "it has no main function, and no program here uses it");
  const bool isForStandIn = isCuda() && processor_ == Processor::Cpu;
  const bool nvccTookIt =
      !settings_.cudaCompiler.empty() && !contains(error, "undefined reference");
  if (isForStandIn && (nvccTookIt || blamesStandIn(build.output)))
    needGpu("the CPU's stand-in cannot build it: " + error);
  refuseToCompile(build);
}

void Program::requireNvccTakes() const {
  if (settings_.cudaCompiler.empty()) return;
  for (const std::string& path : only(paths_, isCudaFile)) {
    const Finished built = tool({settings_.cudaCompiler,
                                 {path},
                                 options(Build::Probed, true),
                                 {"-c", "-o", folder_ + "/plain.o"}});
    if (!built.failure.empty()) refuseToCompile(built);
  }
}

void Program::buildFor(Processor processor) {
  processor_ = processor;
  binaryOf(Build::Probed);
  if (!isCuda() || processor == Processor::Gpu) return;
  if (!source_.find("volatile").empty() && !source_.find("__shared__").empty())
    needGpu("with volatile shared memory, it may count on a warp's threads keeping step");
  if (anyOf(paths_,
            [](const std::string& path) { return contains(readFile(path), "__CUDA_ARCH__"); }))
    needGpu("it has code for a GPU alone");
}

// ---- Running ------------------------------------------------------------------------------------

// In a folder of its own, since some write their result to a file.
Finished Program::start(const Strings& words, record::Mode mode, const Files& files,
                        Run& run) const {
  run.record = makeFolderIn(folder_);
  for (const auto& file : files) replaceFile(run.record + '/' + file.first, file.second);
  const Command command = {
      words,
      {{record::kFolderVariable, run.record},
       {record::kModeVariable, {static_cast<char>(mode)}},
       {"OMP_NUM_THREADS", std::to_string(kCheckedThreads - 1)},
       {"OMP_WAIT_POLICY", "passive"},        // other programs share the cores
       {"CUDA_DEVICE_MAX_CONNECTIONS", "1"},  // starts sooner
       {"CUDA_MODULE_LOADING", "EAGER"},      // or a first launch waits for the GPU
       {"ASAN_OPTIONS", kSanitizerOptions}},
      makeFolderIn(run.record)};
  Finished finished = runProgram(command, settings_.timeLimit);
  std::string& output = finished.output;
  for (const std::string& path : pathsLike(command.folder + "/*")) {
    const std::string text = isPlainFile(path) ? readFile(path) : "";
    if (text.size() < kMostOutputRead && !contains(text, {'\0'})) output += '\n' + text;
  }
  if (output.size() > 2 * kMostOutputRead)
    output.replace(kMostOutputRead, output.size() - 2 * kMostOutputRead, "\n");
  return finished;
}

// The function and the FILE:LINE of the address that starts a note, if that is the program's own.
Strings Program::functionAndPlaceOf(const std::string& binary, const std::string& note) const {
  const Strings lines =
      split(tool({{"addr2line", "-Cfe", binary, note.substr(0, note.find(' '))}}).output, "\n");
  return lines.size() == 2 ? Strings{lines[0], placeOfFault(lines[1])} : Strings(2);
}

// A lambda or a constructor may be for the device without saying so.
void Program::requireDeviceFunctions(const std::string& binary, const Run& run) const {
  for (const std::string& call : run.notes(record::kHostCalls)) {
    const Strings found = functionAndPlaceOf(binary, call);
    if (found[1].empty() || contains(found[0], "::") || startsWith(found[0], "operator")) continue;
    throw EarlyVerdict(kFailed, "nvcc would not compile it: " + found[1] + ": the kernel calls " +
                                    found[0] + ", which lacks __device__");
  }
}

void Program::read(const std::string& output, Build build, Run& run) const {
  static const Pattern probability("^.*(probab|chance|[0-9] ?%).*$");
  const Row cell = {{isCuda() ? "blocksize" : "threads",
                     std::to_string(isCuda() ? kBlockSize : threadsIn(build))},
                    {"numtrials", std::to_string(trials(build))}};
  for (const Answer& answer : readProbabilities({output, cell, 0})) {
    run.trials = answer.counts.count("numtrials");
    if (answer.hasProbability) run.answers.push_back(answer);
    run.withRate = answer;
  }
  for (const std::string& line : run.answers.empty() ? split(output, "\n") : Strings()) {
    if (probability.isIn(line) && anyOf(line, isDigit)) run.unread = shortened(line);
  }
}

Run Program::run(Build build, record::Mode mode, const Files& files) const {
  const std::string binary = binaryOf(build);
  Run run;
  const Finished finished = start({binary}, mode, files, run);
  const std::string& output = finished.output;
  run.seconds = finished.seconds;
  requireDeviceFunctions(binary, run);
  for (const std::string& note : run.notes(record::kMistakes))
    blame(note.substr(note.find(' ') + 1), functionAndPlaceOf(binary, note)[1]);
  if (!memoryFault(output).empty()) blame(memoryFault(output), placeOfFault(output));
  for (const std::string& failure : run.notes(record::kFailures))
    throw EarlyVerdict(kFailed, failure);
  if (contains(output, "ERROR: AddressSanitizer")) {
    const std::string place = placeOfFault(output);
    throw EarlyVerdict(kFailed, "it crashed" + (place.empty() ? "" : " at " + place));
  }
  read(output, build, run);
  // Some end with `return 1` when all is well.
  if (finished.ending == Ending::Success ||
      (finished.ending == Ending::ErrorStatus && !run.answers.empty()))
    return run;
  const std::string last = lastLineOf(output);
  const std::string failure = finished.failure + (last.empty() ? "" : ", after printing: " + last);
  if (finished.ending != Ending::Timeout) throw EarlyVerdict(kFailed, failure);
  if (build == Build::Sanitized || processor_ == Processor::Gpu) throw TooSlow(kFailed, failure);
  throw TooSlow(kUnchecked, "it is too slow to judge, so raise TIMEOUT: " + failure);
}

Run Program::runPlainly() {
  constexpr std::uint64_t kFewTrials = 1 << 13;
  const bool isOnGpu = processor_ == Processor::Gpu;
  if (isOnGpu && !settings_.memcheck.empty()) {
    Strings words = settings_.memcheck;
    words.push_back(binaryOf(Build::Probed));
    Run checked;
    const std::string report = start(words, record::Mode::Plain, {}, checked).output;
    if (!memoryFault(report).empty()) blame(memoryFault(report), placeOfFault(report));
  }
  const Build build = isOnGpu ? Build::Probed : Build::Sanitized;
  try {
    Run plain = run(build, record::Mode::Plain);
    if (plain.seconds < settings_.timeLimit / 8.0) return plain;  // a watched run takes longer
  } catch (const TooSlow&) {  // NOLINT(bugprone-empty-catch): it gets another chance
  }
  trials_ = kFewTrials;
  return run(build, record::Mode::Plain);
}

}  // namespace mc
