#include "framework.h"

#include <sstream>

#include "../../src/program/kernel_name.h"
#include "../../src/program/slowness.h"
#include "../../src/sweep/measure.h"
#include "../../src/util/text.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

Table parsed(const std::string& text) {
  std::istringstream stream(text);
  return readTable(stream, "the test's table");
}

// As nvcc 13 writes it, cut down, with the bytes that stand around it in a program.
std::string binaryWith(const std::string& body, const std::string& target = "sm_90") {
  return std::string("\177ELF\0\0", 6) + "\n.version 9.0\n.target " + target +
         "\n.func (.param .b32 func_retval0) _Z6helperf(\n)\n{\nfma.rn.f64 %fd1, %fd2, %fd3, "
         "%fd4;\n}\n"
         ".visible .entry _Z6unusedPd(\n)\n{\nsqrt.rn.f64 %fd2, %fd1;\n}\n"
         ".visible .entry _Z6trialsPi(\n)\n{\n" +
         body + "\n}\n" + std::string("\0div.rn.f64", 11);
}

constexpr char kInSinf[] =
    ".local .align 4 .b8 __local_depot2[28];\n.reg .f64 %fd<3>;\ncvt.rn.f64.s64 %fd1, %rd21;\n"
    "mul.f64 %fd2, %fd1, 0d3BF921FB54442D19;\ncvt.rn.f32.f64 %f22, %fd2;";

// `rows` have backend, kernel, blocksize, threads, numtrials, rate, disturbed, check and timer.
Measured runWith(const std::string& rows) {
  Measured run;
  run.results = parsed(
      "backend,kernel,blocksize,threads,numtrials,megatrials_per_second,disturbed,check,timer\n" +
      rows);
  run.limits = readTable("tests/inputs/limits.csv");
  run.facts = {{"cores", "4"}};
  return run;
}

std::string onGpu(const char* kernel, int size, const char* rate,
                  const char* rest = "no,count,ours") {
  return format("cuda,%s,%d,,16777216,%s,%s\n", kernel, size, rate, rest);
}

std::string onCpu(const char* kernel, int threads, int rate, int trials = 1048576) {
  return format("openmp,%s,,%d,%d,%d,,probability,printed\n", kernel, threads, trials, rate);
}

Shortfall shortfallIn(const Measured& run, const char* backend = "cuda") {
  return shortfallOf({{"backend", backend}, {"kernel", "mine"}}, run);
}

// `kernel` has gpu_seconds, local_bytes, blocks and blocksize.
std::string causesFor(const std::string& binary, const std::string& kernel,
                      const char* rest = "no,probability,ours") {
  const Measured run = runWith(onGpu("classic", 128, "110000") + onGpu("mine", 128, "13000", rest));
  const Table kernels = parsed(
      "kernel,registers,gpu_seconds,local_bytes,blocks,blocksize\nunused,9,1e-6,0,1,1\ntrials,32," +
      kernel + '\n');
  return join(columnOf(causesOnGpu(shortfallIn(run), run, binary, kernels), "cause"), " ");
}

}  // namespace

TEST_CASE("a kernel's name is as in its source") {
  CHECK(kernelName("_Z10MonteCarloPfS_Pi") == "MonteCarlo");
  CHECK(kernelName("_ZN5image5scaleIfLi32EEEvPT_") == "image::scale<float, 32>");
  CHECK(kernelName("_ZN12_GLOBAL__N_15applyEPFfiE") == "apply");
  CHECK(kernelSignature("_Z5clearPf") == "clear(float*)");
  CHECK(kernelName("f") == "f");  // which would demangle as "float"
}

TEST_CASE("a program that cannot be repeated has the resources of its longest kernel") {
  const Table kernels =
      parsed("gpu_seconds,registers,local_bytes,shared_bytes\n0.1,8,0,0\n0.3,40,16,64\n,9,0,0\n");
  CHECK(csvLine(withResourcesOfLongest({{{"timer", "printed"}}}, kernels)[0]) ==
        "printed,40,16,64");
  CHECK(csvLine(withResourcesOfLongest({{{"registers", "20"}}}, kernels)[0]) == "20");
}

TEST_CASE("double precision counts in the kernel and what it calls, and not in sinf or elsewhere") {
  const auto doublesIn = [](const std::string& body) {
    return readKernelCode(binaryWith(body), "trials").doubleOperations;
  };
  CHECK(doublesIn(kInSinf) == 0);
  CHECK(doublesIn(
            "\tmul.f64 \t%fd1, %fd2, 0d400921FB54442D18;\n@%p1 div.rn.f64 %fd3, %fd1, %fd2;") == 2);
  CHECK(doublesIn("call.uni (retval0), \n_Z6helperf, \n(\nparam0\n);") == 1);
  CHECK(readKernelCode(binaryWith(kInSinf), "trials(int*)").stackBytes == 28);
  CHECK(!readKernelCode(binaryWith(""), "another").isFound);
}

TEST_CASE("each sign in a kernel names its cause, and with none it says so") {
  const std::string clean = binaryWith(kInSinf);
  CHECK(causesFor(clean, "0.0013,32,131072,128") == "none");
  CHECK(causesFor("no code", "0.0013,32,131072,128") == "none");
  CHECK(causesFor(binaryWith("add.f64 %fd1, %fd1, %fd1;"), "0.0013,0,131072,128") == "double");
  CHECK(causesFor(clean, "0.0013,216,131072,128") == "spills");
  CHECK(causesFor(binaryWith(".local .b8 __local_depot0[256];"), "0.0013,256,131072,128") ==
        "local");
  CHECK(causesFor(binaryWith("", "sm_90, debug"), "0.0013,64,131072,128") == "debug");
  CHECK(causesFor(clean, "0.0013,0,349526,48") == "warps");
  CHECK(causesFor(clean, "0.0013,0,4,128") == "few-blocks");
  CHECK(causesFor(clean, "0.0013,0,2097152,8") == "warps dispatch");
  CHECK(causesFor(clean, "0.0002,0,131072,128", "no,probability,printed") == "timer");
  CHECK(causesFor(clean, "0.00003,0,1,1", "no,probability,printed") == "timer");  // a set-up kernel
  CHECK(causesFor(clean, "0.0006,0,4,128", "no,probability,printed") == "timer few-blocks");
  CHECK(causesFor(clean, "0.0013,0,131072,128", "no,probability,printed") == "none");
}

TEST_CASE("a CUDA program is slow only if its best sound cell is well short of classic's") {
  const std::string classic = onGpu("classic", 8, "13000") + onGpu("classic", 128, "110000");
  CHECK(
      shortfallIn(runWith(classic + onGpu("mine", 8, "900") + onGpu("mine", 128, "55000")))
          .sentence ==
      "At 16777216 trials its best is 55000 MegaTrials/s, which is 50% of the 110000 of classic.");
  CHECK(shortfallIn(runWith(classic + onGpu("mine", 8, "900") + onGpu("mine", 128, "83000")))
            .sentence.empty());
  CHECK(shortfallIn(runWith(classic + onGpu("mine", 128, "900", "neighbour,probability,ours")))
            .sentence.empty());
  CHECK(
      shortfallIn(runWith(classic + onGpu("mine", 128, "900", "no,failed,ours"))).sentence.empty());

  Measured small = runWith(onGpu("classic", 8, "13000") + onGpu("mine", 8, "13000"));
  CHECK(shortfallIn(small).sentence.empty());
  small.model = parsed(
      "blocksize,numtrials,error,launch_seconds,memory_seconds\n8,16777216,0.01,3e-6,1.47e-4\n");
  CHECK(contains(shortfallIn(small).sentence, "12% of the 111848 that the model gives classic"));
  small.model[0].set("error", "-0.5");
  CHECK(shortfallIn(small).sentence.empty());
}

TEST_CASE("an OpenMP program is slow if threads gain it nothing, or beside the plain loop") {
  const auto causeIn = [](const Measured& run, const char* binary) -> std::string {
    const Shortfall slow = shortfallIn(run, "openmp");
    return slow.sentence.empty() ? "" : causesOnCpu(slow, run, binary).at(0)["cause"];
  };
  Measured flat = runWith(onCpu("mine", 1, 30) + onCpu("mine", 4, 31));
  CHECK(causeIn(flat, "puts") == "serial");
  CHECK(causeIn(flat, "GOMP_parallel GOMP_critical_start") == "critical");
  CHECK(causeIn(flat, "GOMP_parallel") == "none");
  CHECK(causeIn(runWith(onCpu("mine", 1, 30) + onCpu("mine", 8, 31)), "").empty());  // on 4 cores
  CHECK(causeIn(runWith(onCpu("mine", 1, 30, 1024) + onCpu("mine", 4, 9, 1024)), "").empty());
  flat.plainLoop = runWith(onCpu("plain-loop", 1, 33) + onCpu("plain-loop", 4, 33)).results;
  CHECK(causeIn(flat, "").empty());  // the machine was busy

  Measured scaling = runWith(onCpu("mine", 1, 30) + onCpu("mine", 4, 110));
  CHECK(causeIn(scaling, "").empty());
  scaling.plainLoop = runWith(onCpu("plain-loop", 1, 60) + onCpu("plain-loop", 4, 230)).results;
  CHECK(causeIn(scaling, "") == "unoptimised");
  scaling.facts.set("program_flags", "-DN=2 -O3");
  CHECK(causeIn(scaling, "") == "none");
}
