// Reading what a user's program printed.
#include "framework.h"

#include "../../src/program/reader.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

Row onGpu(const char* size = "8") { return {{"blocksize", size}, {"numtrials", "1024"}}; }
Row onCpu() { return {{"threads", "2"}, {"numtrials", "100000"}}; }

// "RATE PROBABILITY COUNTS" for each way to read it, with a dash for no probability.
std::string reading(const Row& cell, const std::string& output, const char* measure = "") {
  Strings texts;
  for (const Answer& read : readAnswers({output, cell, 0}, Choice(measure))) {
    texts.push_back(
        format("%.12g ", read.rate) +
        (read.hasProbability ? format("%.*f ", read.decimals, read.probability) : "- ") +
        csvLine(read.counts));
  }
  return join(texts, " or ");
}

}  // namespace

TEST_CASE("printed: every number keeps its label and its unit") {
  std::vector<std::vector<Quantity>> lines;
  forEachLine("no digits\nFor 4 threads, Peak Performance = 812.5 MegaMults/Sec\nTime:\t0.031 sec",
              [&](const SharedLine& line) { lines.push_back(line->quantities); });
  REQUIRE(lines.size() == 2);
  CHECK(lines[0].at(0).unit.text == "threads");
  CHECK(lines[0].at(1).label == "Peak Performance");
  CHECK(lines[0].at(1).unit.text == "MegaMults/Sec");
  CHECK(lines[1].at(0).label == "Time");
  CHECK(lines[1].at(0).value == 0.031);
}

TEST_CASE("printed: the course's lines") {
  CHECK(reading(onGpu(),
                "Number of Trials =       1024, Blocksize =        8, MegaTrials/Second =    "
                "31.5000, Probability =  22.17%") == "31.5 0.2217 8,1024");
  CHECK(reading(onCpu(),
                " 2 threads :   100000 trials ; probability =  29.05% ; megatrials/sec =  55.10") ==
        "55.1 0.2905 2,100000");
}

TEST_CASE("printed: a probability in a plain sentence") {
  CHECK(reading(onCpu(), "2 threads, probability 22%, 38.5 MegaTrials/sec") == "38.5 0.22 2");
  CHECK(reading(onCpu(),
                "The exact probability is 22.5%\nThe Probability is 22.41%\nthreads=2 rate=9") ==
        "9 0.2241 2");
  CHECK(reading(onCpu(), "The probability of 3 pins\nthreads=2 rate=9") == "9 - 2");
}

TEST_CASE("printed: a result over several lines, after a card's limits or a reference") {
  CHECK(reading(onGpu(),
                "Maximum threads per block: 1024\nTrials = 1024, MegaTrials/Second = "
                "31.50\n\nProbability = 22.168 %") == "31.5 0.22168 1024");
  CHECK(reading(
            onGpu(),
            "Blocksize: 8\nExpected probability: 22.5%\nProbability: 0.2217\nPerformance: 31.5") ==
        "31.5 0.2217 8");
  CHECK(reading(onCpu(), "threads=1 rate=5\nprobability=10%\nthreads=2 rate=9\nprobability=20%") ==
        "9 0.20 2");
  CHECK(reading(onCpu(), "threads=1 probability=10%\nrate=5\nthreads=2 probability=20%\nrate=9") ==
        "9 0.20 2");
}

TEST_CASE("printed: bare numbers are told apart with the help of the cell") {
  CHECK(reading(onGpu(), "1024 , 128 , 31.50") == "31.5 - 128,1024");
  CHECK(reading(onGpu("1024"), "1024,1024,123456") == "123456 - 1024,1024");
  CHECK(reading(onGpu(), "8,1024,22.17,31.50") == "31.5 0.2217 8,1024");
  CHECK(reading(onGpu(), "1024\t8\t31.50") == "31.5 - 8,1024");
  CHECK(reading(onGpu(), "1024;8;31,50") == "31.5 - 8,1024");
  CHECK(reading(onCpu(), "1, 100000, 29.05, 30.20\n2, 100000, 29.12, 55.10") ==
        "29.12 0.5510 2,100000 or 55.1 0.2912 2,100000");
}

TEST_CASE("printed: a table under its headings") {
  CHECK(reading(onGpu(), "trials,blocksize,rate\n1024,8,0.00") == "0 - 8,1024");
  CHECK(
      reading(
          onGpu(),
          "kernel | Trials | Block size | MegaTrials/s | Hit %\n--|--\nmine | 1K | 8 | 31.5 | 5") ==
      "31.5 - 8,1024");
  CHECK(reading(onCpu(),
                "Num threads   Num trials   Probability (%)   Mega trials per second\n2 100000 0.5 "
                "31.5") == "31.5 0.005 2,100000");
}

TEST_CASE("printed: units, groups of thousands, decimal commas and colours") {
  CHECK(reading(onCpu(), "100,000 trials at 2.5 GigaTrials/sec") == "2500 - 100000");
  CHECK(reading(onCpu(), "Performance = 3.1e+07 trials per second") == "31 - ");
  CHECK(reading(onCpu(), "\033[1mMegaTrials/s:\033[0m 31,50\r") == "31.5 - ");
  CHECK(reading(onCpu(), "rate = 1,234.5, probability = 2.25e-1") == "1234.5 0.225 ");
}

TEST_CASE("printed: no rate is an error") {
  for (const char* output : {"", "Probability = 22.17%", "hello 5 times", "rate = 12%"}) {
    CHECK_THROWS(reading(onGpu(), output));
  }
}

TEST_CASE("printed: the line that names the cell wins, and of tries the fastest") {
  const std::string result =
      "2 threads : 100000 trials ; probability = 22.50% ; megatrials/sec = 41.50\n";
  CHECK(reading(onCpu(), "Peak performance of this machine: 900 MegaTrials/sec\n" + result) ==
        "41.5 0.2250 2,100000");
  CHECK(reading(onCpu(), "try 1: megatrials/sec = 12.00\n" + result +
                             "2, 100000, 22.5%, 40.0, 0.01") == "41.5 0.2250 2,100000");
  CHECK(reading(onCpu(), "try 1: megatrials/sec = 12.00\ntry 2: megatrials/sec = 14.00") ==
        "14 - ");
  CHECK(reading(onCpu(), "12.54\n") == "12.54 - ");
}

TEST_CASE("printed: what is unclear is refused, and MEASURE chooses") {
  const char* both = "CPU performance = 12.5\nGPU performance = 900.5\n";
  CHECK_THROWS_WITH(
      reading(onGpu(), both),
      doctest::Contains("MEASURE=\"CPU performance = {}\"\n    GPU performance = 900.5"));
  CHECK(reading(onGpu(), both, "GPU") == "900.5 - ");
  CHECK_THROWS_WITH(reading(onGpu(), "rate = 123,456"),
                    doctest::Contains("decimal comma or a thousands mark"));
  CHECK(reading(onGpu(), "megatrials/sec = 1 234.5") == "1234.5 - ");
}

TEST_CASE("printed: a unit is never dropped") {
  CHECK(reading(onCpu(), "Performance = 2.5 KiloMults/Sec") == "0.0025 - ");
  for (const char* output : {"Performance = 3.5 ms", "Throughput: 120 GB/s", "speed = 2 x"})
    CHECK_THROWS(reading(onCpu(), output));
}

TEST_CASE("printed: the next number's label is not this one's unit") {
  CHECK(
      reading(onCpu(), "Seed: 1234 Threads: 2 Trials: 100000 Hits: 14746 MegaTrials/Sec: 31.50") ==
      "31.5 - 2,100000");
  CHECK(reading(onCpu(), "Hits: 37394 Probability: 57.06 Performance: 31.50") == "31.5 0.5706 ");
  CHECK(reading(onCpu(), "run 5 Performance: 3.25") == "3.25 - ");
}

TEST_CASE("printed: prose is no heading, and takes none away") {
  CHECK(reading(onCpu(), "Monte Carlo snowball simulation\n2, 100000, 22.50, 131.50") ==
        "131.5 0.2250 2,100000");
  CHECK(reading(onCpu(), "Running on 16 cores\n100000, 57.06, 131.50") == "131.5 0.5706 100000");
  CHECK(
      reading(onGpu(),
              "Trials,Blocksize,Time,Performance,CI95\nStarting run\n1024,8,0.05 ms,1234.56,0.3") ==
      "1234.56 - 8,1024");
  CHECK(reading(onGpu(), "Trials,Performance,GPU\n1024,12.5,Tesla V100 PCIE") == "12.5 - 1024");
  CHECK_THROWS(reading(onGpu(), "Trials,Blocksize,Performance,Probability\n1024,8,,22.5"));
}

TEST_CASE("printed: a rate's unit may be spelt in many ways") {
  for (const char* unit :
       {"Mega Trials/Sec", "MegaTrials/Seconds", "MegaTrialsPerSecs", "M/s", "Mops/s", "at best"}) {
    CHECK(reading(onCpu(), std::string("Performance = 1234.5 ") + unit) == "1234.5 - ");
  }
}

TEST_CASE(
    "printed: tries share the counts before them and the probability after, and the peak stands") {
  CHECK(reading(onCpu(),
                "Threads = 2\nPerformance = 30.0\nPerformance = 10.0\nProbability = 22.5%") ==
        "30 0.225 2");
  CHECK(reading(onCpu(), "Threads = 2\nPerformance = 10.0\nPerformance = 30.0") == "30 - 2");
  CHECK(reading(onCpu(),
                "Probability = 57.06%\nPeak Performance = 31.50\nAverage Performance = 28.2") ==
        "31.5 0.5706 ");
  CHECK(reading(onCpu(), "Speed of it = 4.5", "speed") == "4.5 - ");
}
