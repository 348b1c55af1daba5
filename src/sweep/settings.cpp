#include "settings.h"

#include "../util/files.h"
#include "../util/process.h"

namespace mc {
namespace {

std::uint64_t countIn(const char* variable) {
  return std::stoull('0' + environmentValue(variable));
}

Strings wordsOfCommand(const char* variable) {
  Strings words = split(environmentValue(variable), " \t\n");
  for (std::string& word : words) {
    if (word.find("~/") == 0) word.replace(0, 1, environmentValue("HOME"));
  }
  return words;
}

// `kind` is the start of its variables' names in the Makefile.
void addSource(const std::string& kind, Code code, Backend backend, Settings& settings) {
  const Strings files = split(environmentValue(kind + "_SOURCES"), " ");
  if (files.empty()) return;
  settings.userSources.push_back({code, backend, environmentValue(kind + "_DIR"), files,
                                  split(environmentValue(kind + "_KNOBS"), " ")});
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
  settings.search = countIn("SEARCH");
  settings.seed = countIn("SEED");

  const Code program = settings.hasOwnAxes() ? Code::AnyProgram : Code::Program;
  addSource("KERNELS", Code::Kernels, Backend::Cuda, settings);
  addSource("CUDA_PROGRAM", program, Backend::Cuda, settings);
  addSource("OPENMP_PROGRAM", program, Backend::OpenMp, settings);

  settings.timeLimit = static_cast<int>(countIn("TIMEOUT"));
  settings.cores = countIn("OMP_NUM_THREADS");
  settings.gpu = environmentValue("GPU_NUMBER");
  const Strings visible = split(environmentValue("CUDA_VISIBLE_DEVICES"), ",");
  if (!settings.gpu.empty()) {
    settings.programsGpu.set("CUDA_VISIBLE_DEVICES",
                             visible.empty() ? settings.gpu : visible.at(countIn("GPU_NUMBER")));
  }
  settings.wantsEnergy = environmentValue("ENERGY") == "1";
  settings.programFolder = folderOf(environmentValue("PROGRAM")) + '/';
  settings.launcher = wordsOfCommand("LAUNCHER");
  settings.arguments = wordsOfCommand("ARGS");

  settings.measures = choicesIn(environmentValue("MEASURE"));
  settings.decimalMark = environmentValue("DECIMAL")[0];
  const std::string best = environmentValue("BEST");
  settings.best = best == "min" ? Better::Less : best == "max" ? Better::More : Better::Unknown;
  settings.expected = environmentValue("EXPECT");
  settings.speedupAxis = environmentValue("SPEEDUP");
  return settings;
}

}  // namespace mc
