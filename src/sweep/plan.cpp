#include "plan.h"

#include "../util/files.h"
#include "../util/pattern.h"
#include "../util/process.h"

namespace mc {
namespace {

// No shell reads them, so what only a shell would understand is refused. `< FILE` goes last.
Strings wordsOfCommand(const char* variable, bool takesInput) {
  static const Pattern forShell("^([0-9&]?[<>].*|[|&;]+|\"[^\"]*|'[^']*)$");
  Strings words;
  Strings input;
  const Strings typed = split(environmentValue(variable), " \t\n");
  for (auto at = typed.begin(); at != typed.end(); ++at) {
    const bool isInput =
        (*at)[0] == '<' && input.empty() && takesInput && (at->size() > 1 || at + 1 != typed.end());
    std::string word = !isInput ? *at : at->size() > 1 ? at->substr(1) : *++at;
    if (forShell.isIn(word))
      fail(
          "%s: no shell reads it, so %s would not work as it does there. Spaces part its words, "
          "and ARGS may have one < FILE.",
          variable, word.c_str());
    if (startsWith(word, "~/")) word.replace(0, 1, environmentValue("HOME"));
    isInput ? append(input, {"<", word}) : words.push_back(word);
  }
  append(words, input);
  return words;
}

// `kind` is the start of its variables' names in the Makefile.
void addSource(const std::string& kind, Code code, Backend backend, Settings& settings) {
  const Strings files = split(environmentValue(kind + "_SOURCES"), " ");
  if (files.empty()) return;
  settings.userSources.push_back({code, backend, environmentValue(kind + "_DIR"), files,
                                  split(environmentValue(kind + "_KNOBS"), " ")});
}

constexpr std::uint64_t kPlainLoopTrials = 1 << 22;  // a few seconds, over all the thread counts
constexpr size_t kLongestStem = 60;

// The most of NUMTRIALS that the plain loop has time for, so that the GPU has a cell to set beside
// it.
std::string plainLoopTrials(const Row& lists) {
  std::string chosen = std::to_string(kPlainLoopTrials);
  for (const std::string& trials : split(lists["NUMTRIALS"], " ")) {
    if (std::stoull(trials) <= kPlainLoopTrials) chosen = trials;
  }
  return chosen;
}

// The GPU's come first, while the driver is still awake from the build. An OpenMP program alone is
// all that a sweep times.
std::vector<Source> sourcesOf(const Row& facts, const Settings& settings) {
  std::vector<Source> sources = settings.userSources;
  if (settings.hasOwnAxes() || (!sources.empty() && sources[0].backend == Backend::OpenMp))
    return sources;
  if (!facts["gpu"].empty())
    sources.insert(sources.begin(), {Code::BuiltIn, Backend::Cuda, settings.cudaFolder, {}, {}});
  for (const Code code : {Code::BuiltIn, Code::PlainLoop})
    sources.push_back({code, Backend::OpenMp, settings.hostFolder, {}, {}});
  return sources;
}

Row axesOf(const Source& source, const Row& lists, const Settings& settings) {
  if (source.code == Code::AnyProgram) return listsIn(lists["AXES"]);
  const bool isPlainLoop = source.code == Code::PlainLoop;
  Row axes = {{"NUMTRIALS", isPlainLoop ? plainLoopTrials(settings.lists) : lists["NUMTRIALS"]},
              source.backend == Backend::Cuda ? Field{"BLOCKSIZE", lists["BLOCKSIZES"]}
                                              : Field{"NUMT", lists["THREADS"]}};
  for (const std::string& knob : source.knobs) axes.set(knob, listsIn(lists["KNOBS"])[knob]);
  return axes;
}

bool wants(const Row& lists, Backend backend) {
  return lists["BACKENDS"].empty() || contains(lists["BACKENDS"], nameOf(backend));
}

std::string filledIn(const std::string& word, const Cell& cell, const char* variable) {
  static const Pattern placeholder("[{][a-z0-9_]+[}]");
  const Pattern::Match match = placeholder.find(word);
  if (!match.found) return word;
  const std::string name = match.text.substr(1, match.text.size() - 2);
  const Axis& axis = cell.subject->matrix.axis(name, variable);
  return match.before + axis.values[axis.placeIn(cell.number)] +
         filledIn(match.after, cell, variable);
}

}  // namespace

Settings readSettings() {
  Settings settings;
  settings.runFolder = environmentValue("RUN_DIR");
  settings.scratch = environmentValue("SCRATCH");
  settings.hostFolder = environmentValue("HOST_DIR");
  settings.cudaFolder = environmentValue("CUDA_DIR");
  settings.cudaLibraryFolder = environmentValue("CUDA_LIBRARY_DIR");
  settings.flags = split(environmentValue("FLAGS"), " ");

  const Strings lists = {"BLOCKSIZES", "NUMTRIALS", "THREADS", "BACKENDS", "KNOBS"};
  for (const std::string& name : environmentValue("AXES").empty() ? lists : Strings{"AXES"})
    settings.lists.set(name, environmentValue(name));
  settings.where = trimmed(environmentValue("WHERE"));
  settings.search = environmentCount("SEARCH");
  settings.seed = environmentCount("SEED");

  const Code program = settings.hasOwnAxes() ? Code::AnyProgram : Code::Program;
  addSource("KERNELS", Code::Kernels, Backend::Cuda, settings);
  addSource("CUDA_PROGRAM", program, Backend::Cuda, settings);
  addSource("OPENMP_PROGRAM", program, Backend::OpenMp, settings);

  settings.timeLimit = static_cast<int>(environmentCount("TIMEOUT"));
  settings.cores = environmentCount("OMP_NUM_THREADS");
  settings.gpu = environmentValue("GPU_NUMBER");
  const Strings visible = split(environmentValue("CUDA_VISIBLE_DEVICES"), ",");
  if (!settings.gpu.empty()) {
    settings.programsGpu.set(
        "CUDA_VISIBLE_DEVICES",
        visible.empty() ? settings.gpu : visible.at(environmentCount("GPU_NUMBER")));
  }
  settings.wantsEnergy = environmentValue("ENERGY") == "1";
  settings.programFolder = folderOf(environmentValue("PROGRAM")) + '/';
  settings.launcher = wordsOfCommand("LAUNCHER", /*takesInput=*/false);
  settings.arguments = wordsOfCommand("ARGS", /*takesInput=*/true);

  settings.measures = choicesIn(environmentValue("MEASURE"));
  settings.decimalMark = environmentValue("DECIMAL")[0];
  const std::string best = environmentValue("BEST");
  settings.best = best == "min" ? Better::Less : best == "max" ? Better::More : Better::Unknown;
  settings.expected = environmentValue("EXPECT");
  settings.speedupAxis = environmentValue("SPEEDUP");
  return settings;
}

Row Cell::key() const {
  Row key;
  for (const Axis& axis : subject->matrix.axes())
    key.set(subject->columnOf(axis.name), axis.values[axis.placeIn(number)]);
  return key;
}

std::string Cell::label() const {
  if (subject->code == Code::AnyProgram) return settingOf(values());
  std::string text = subject->label() +
                     (subject->backend == Backend::Cuda ? ", block size " : ", threads ") + size() +
                     ", " + trials() + " trials";
  for (const std::string& knob : subject->knobs) text += ", " + knob + '=' + values()[knob];
  return text;
}

Row unionOf(const Row& saved, const Row& asked) {
  Row both;
  for (const Field& list : asked.fields()) {
    const std::string text = saved[list.column] + ' ' + list.text;
    const Row axes = listsIn(contains(text, "=") ? text : "");
    Row ordered;
    for (const Field& axis : axes.fields())
      ordered.set(axis.column, join(inOrder(split(axis.text, ",")), ","));
    both.set(list.column,
             contains(text, "=") ? settingOf(ordered) : join(inOrder(split(text, " ")), " "));
  }
  if (!saved["NUMTRIALS"].empty() && (saved["BACKENDS"].empty() || asked["BACKENDS"].empty()))
    both.set("BACKENDS", "");
  return both;
}

// `make submit` saves its settings before there is a run, and those may yet be corrected.
Row listsOfRun(const RunFolder& run, const Settings& settings) {
  const bool isNew = settings.hasOwnAxes() && run.facts()["axes"].empty();
  return unionOf(isNew ? Row() : run.settings(), settings.lists);
}

std::vector<Subject> subjectsOf(const RunFolder& run, const Settings& settings) {
  const Row ofRun = listsOfRun(run, settings);
  // With AXES a sweep is always of the whole run, since its findings are.
  const Row& ofSweep = settings.hasOwnAxes() ? ofRun : settings.lists;
  std::vector<Subject> subjects;
  Matrix* unrestricted = nullptr;
  bool isApplied = settings.where.empty();
  for (const Source& source : sourcesOf(run.facts(), settings)) {
    if (!wants(ofRun, source.backend)) continue;
    subjects.emplace_back(source, axesOf(source, ofRun, settings),
                          axesOf(source, ofSweep, settings), wants(ofSweep, source.backend));
  }
  for (Subject& subject : subjects) {
    if (settings.where.empty() || !subject.isUsers()) continue;
    unrestricted = &subject.matrix;
    if (!subject.matrix.knows(settings.where)) continue;
    subject.matrix.restrictTo(settings.where);
    isApplied = true;
  }
  if (!isApplied && unrestricted != nullptr)
    unrestricted->restrictTo(settings.where);  // which names the fault
  return subjects;
}

Row definesOf(const Cell& cell, const Settings& settings) {
  const std::string command = join(settings.launcher, " ") + ' ' + join(settings.arguments, " ");
  const Row values = cell.values();
  const auto isPassed = [&](const std::string& name) {
    return contains(command, '{' + name + '}');
  };
  return values.restrictedTo(without(values.columns(), isPassed));
}

Strings commandFor(const Cell& cell, const std::string& binary, const Settings& settings) {
  Strings words;
  for (const std::string& word : settings.launcher)
    words.push_back(filledIn(word, cell, "LAUNCHER"));
  words.push_back(binary);
  for (const std::string& word : settings.arguments) words.push_back(filledIn(word, cell, "ARGS"));
  return words;
}

std::string binaryOf(const Cell& cell, const Settings& settings) {
  const Subject& subject = *cell.subject;
  if (subject.isUsers())
    return targetFor(subject, subject.kindName(), definesOf(cell, settings), settings);
  if (subject.code == Code::PlainLoop) return subject.folder + "/plain_loop";
  if (subject.backend == Backend::OpenMp) return subject.folder + "/openmp";
  return subject.folder + "/montecarlo-" + cell.size() + '-' + cell.trials();
}

std::string targetFor(const Subject& subject, const char* prefix, const Row& defines,
                      const Settings& settings) {
  std::string options;
  std::string stem;
  for (const Field& define : defines.fields()) {
    options += " -D" + define.column + '=' + define.text;
    stem += define.text + '-';
  }
  stem = stem.substr(0, kLongestStem) + digestOf(options);
  const std::string path = settings.scratch + "/defines-" + stem;
  if (!exists(path)) replaceFile(path, options);
  return subject.folder + '/' + prefix + '-' + stem;
}

}  // namespace mc
