// Reading a program's own measures. tests/readings.tsv has more cases, which an import shares.
#include <cmath>
#include <map>

#include "../../src/program/reader.h"
#include "../../src/program/run.h"
#include "../../src/util/files.h"
#include "framework.h"

namespace mc {
namespace {

// Each reading as "label|value|unit", with a * if less is better.
std::string measured(const std::string& measure, const std::string& output, const Row& cell = {}) {
  Strings texts;
  for (const Reading& each : readMeasures({output, cell, 0}, choicesIn(measure), 1.5)) {
    texts.push_back(format("%s|%g|%s%s", each.label.c_str(), each.value, each.unit.c_str(),
                           each.better == Better::Less ? "*" : ""));
  }
  return join(texts, " ");
}

TEST_CASE("the one rate or time is found in each of the course's forms") {
  CHECK(measured("", "For 4 threads, Peak Performance = 812.5 MegaMults/Sec\n") ==
        "Peak Performance|812.5|MegaMults/Sec");
  CHECK(measured("", "1 threads : 100 nodes ; volume = 7.76 ; megaHeightsComputed/sec = 9.5\n") ==
        "megaHeightsComputed/sec|9.5|megaHeightsComputed/sec");
  CHECK(measured("", "4 processors, 1048576 elements, 950.3 mega-sums per second\n") ==
        "mega-sums per second|950.3|mega-sums per second");
  CHECK(measured("", "Size = 1048576, MegaMults/Second = 9100.25\nPASS.\n") ==
        "MegaMults/Second|9100.25|MegaMults/Second");
  CHECK(measured("", "Time for CUDA kernels:\t0.031 sec\n") == "Time for CUDA kernels|0.031|sec*");
  CHECK(measured("", "H100, clock rate: 1980 MHz\n100 time steps\ntook 12 \xC2\xB5s\n") ==
        "took|12|us*");
  CHECK(measured("", "size,time (ms)\n64,0.5\n") == "time (ms)|0.5|ms*");
}

TEST_CASE("MEASURE takes labels, positions and the wall time") {
  const char* simd = "1024 N 220.1 S 1650.7 ( 7.50) N 230.9 S 1710.2 ( 7.41)\n";
  CHECK(measured("2,3,4,7", simd) == "N|220.1| S|1650.7| Number 4|7.5| Number 7|7.41|");
  CHECK(measured("4", "1 , 331 , 50 , 71.2\n") == "Number 4|71.2|");
  CHECK(measured("volume, wall", "1 threads : 100 nodes ; volume = -7.76 ; rate = 9.5\n") ==
        "volume|-7.76| Wall time|1.5|s*");
  CHECK(measured("kernel2", "kernel1 time: 3 ms\nkernel2 time: 4 ms\n") == "kernel2 time|4|ms*");
  CHECK(measured("rate", "rate = 3.2M ops/s\n") == "rate|3.2|M ops/s");
  CHECK(measured("3", "OpenCL 3.0 , 16 cores , 8 GB\n1024 , 16 , 310.4\n9 , 9 , 9 , 9\n",
                 {{"MATW", "1024"}, {"LOCALSIZE", "16"}}) == "Number 3|310.4|");
}

TEST_CASE("a key to a number's form is no part of its label") {
  CHECK(measured("", "Time (mean +/- sd): 102.3 ms +/- 1.2 ms") == "Time|102.3|ms*");
  CHECK(measured("", "Elapsed (wall clock) time (h:mm:ss or m:ss): 1:02.5") ==
        "Elapsed (wall clock) time|62.5|s*");
}

TEST_CASE("a count within a label is not the measure") {
  CHECK(measured("", "Execution time for 4 threads: 0.25\n") ==
        "Execution time for threads|0.25|*");
  CHECK(measured("time", "Time with 4 threads: 0.25 seconds\n") ==
        "Time with threads|0.25|seconds*");
  CHECK(measured("", "Time (ms) for N=4: 0.25\n") == "Time (ms) for N|0.25|ms*");
  CHECK(measured("", "Time for 4 threads, 100 nodes = 0.25\n") == "Time for nodes|0.25|*");
  CHECK(measured("volume", "Volume with 100 nodes 7.5\n") == "Volume with nodes|7.5|");
  CHECK(measured("Time (ms)=3", "4 , 331 , 2.5\n") == "Time (ms)|2.5|ms*");
}

TEST_CASE("an iteration whose number is an axis's value is not taken for the cell's line") {
  for (const char* choice : {"time", "2"}) {
    const Reading last =
        readMeasures({"try 1: time = 90 ms\ntry 2: time = 10 ms\n", {{"NUMT", "1"}}, 0},
                     choicesIn(choice), 0)[0];
    CHECK(last.value == 10);
    CHECK(last.isRepeated);
  }
}

TEST_CASE("a clock's time is read in seconds") {
  CHECK(measured("", "Elapsed time: 1:02.5\n") == "Elapsed time|62.5|s*");
  CHECK(measured("", "12:30:01 started\nreal 2m10.5s\n") == "real|130.5|s*");
}

TEST_CASE("a table's row is named by its first word, and has its column's unit") {
  const char* stream =
      "Function    Best Rate MB/s  Avg time     Min time\n"
      "Copy:           11000.5     0.015        0.014\n"
      "Triad:          12000.5     0.021        0.020\n";
  CHECK(measured("Triad", stream) == "Triad Best Rate MB/s|12000.5|MB/s");
  CHECK(measured("copy avg", stream) == "Copy Avg time|0.015|*");
  CHECK(measured("Triad", "Copy: 1.5 2\nTriad: 2.5 3\n") == "Triad|2.5|");
  CHECK_THROWS_WITH(measured("", stream), doctest::Contains("more than one number"));
}

TEST_CASE("what is unclear is refused, with what was seen") {
  CHECK_THROWS_WITH(measured("", "1 , 331 , 50 , 71.2\n"), doctest::Contains("position 4: 71.2"));
  CHECK_THROWS_WITH(measured("S", "1024 N 220.1 S 1650.7 N 230.9 S 1710.2\n"),
                    doctest::Contains("position 5: S = 1710.2"));
  CHECK_THROWS_WITH(measured("", "N = 4, time = 3 ms\nrate = 5 GB/s\n", {{"N", "4"}}),
                    doctest::Contains("more than one"));
  CHECK_THROWS_WITH(measured("speed", "volume = 7\n"), doctest::Contains("volume = 7"));
  CHECK_THROWS_WITH(measured("", "rate = inf\n"), doctest::Contains("printed inf"));
  CHECK_THROWS_WITH(measured("", "rate = 123,456\n"), doctest::Contains("comma"));
}

TEST_CASE("units of one kind convert, and others do not") {
  CHECK(converted(1, "ms", "us") == doctest::Approx(1000));
  CHECK(converted(1, "seconds", "ms") == doctest::Approx(1000));
  CHECK(converted(1, "MB/s", "GB/s") == doctest::Approx(1e-3));
  CHECK(converted(1, "GiB/s", "B/s") == doctest::Approx(1 << 30));
  CHECK(converted(1, "GigaMults/Sec", "MegaMults/Sec") == doctest::Approx(1000));
  CHECK(converted(1, "Mults/Sec", "MegaMults/Sec") == doctest::Approx(1e-6));
  CHECK(converted(1, "M ops/s", "ops/s") == doctest::Approx(1e6));
  CHECK(converted(1, "hours", "minutes") == doctest::Approx(60));
  CHECK(std::isnan(converted(1, "ms", "MB/s")));
  CHECK(std::isnan(converted(1, "Mb/s", "MB/s")));
}

TEST_CASE("a piece of the line reads what nothing else does") {
  CHECK(measured("t{}", "t3.5\n") == "t|3.5|");
  CHECK(measured("sort/{}", "BM_sort/1024: 3 ms\n") == "BM_sort/|1024|");
  CHECK(measured("vector,1024,{}", "vector,1024,3.25\n") == "Number 2|3.25|");
  CHECK(measured("took {} ms,size={},wall", "size=4, took 3 ms\n") ==
        "took|3|ms* size|4| Wall time|1.5|s*");
  CHECK(measured("time = {}", "runtime = 5\ntime = 3\ntotal time = 7\n") == "time|3|*");
  CHECK_THROWS_AS(measured("{} ms", "cpu 5 ms\ngpu 3 ms\n"), Unclear);
  CHECK_THROWS_AS(measured("{} s", "took 5 steps\n"), Unclear);
  CHECK_THROWS_WITH(choicesIn("a {} b {}"), doctest::Contains("has one {}"));
}

TEST_CASE("DECIMAL says what an unclear comma is") {
  const auto readWith = [](char mark) {
    return readMeasures({"rate = 123,456", {}, mark}, choicesIn(""), 0)[0].value;
  };
  CHECK(readWith('.') == 123456);
  CHECK(readWith(',') == doctest::Approx(123.456));
}

TEST_CASE("a cell's own value before a number is no group of thousands") {
  CHECK(measured("", "4 250.5 ms\n", {{"N", "4"}}) == "ms|250.5|ms*");
  CHECK_THROWS_AS(measured("", "4 250.5 ms\n", {{"N", "5"}}), Unclear);
}

TEST_CASE("a result is found after any amount of other output") {
  for (const char* filler : {"1", ".", "7 ", "1,", "x", "a 1 ", "1\n", "\r50%"}) {
    std::string output;
    while (output.size() < 100000) output += filler;
    CHECK(endsWith(measured("", output + " rate = 12.5 GB/s\n"), "|12.5|GB/s"));
  }
}

TEST_CASE("a numerical error is no failure of CUDA's") {
  CHECK(toolFailureIn("CUDA error = 1.2e-07\nLast CUDA error: no error\n").empty());
  CHECK(toolFailureIn("CUDA error: 700\n") == "it reported a CUDA failure");
}

// ---- tests/readings.tsv ------------------------------------------------------------------------

std::string unescaped(const std::string& text) {
  const std::map<char, char> meanings = {
      {'n', '\n'}, {'r', '\r'}, {'t', '\t'}, {'e', '\033'}, {'f', '\f'}};
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at)
    plain += text[at] == '\\' ? meanings.at(text[++at]) : text[at];
  return plain;
}

// The values of the cells, in the first one's unit, then that unit and which way is better.
std::string ownMeasure(const std::string& text, const std::string& measure) {
  Strings values;
  std::vector<Reading> readings;
  for (const std::string& cell : split(text, "\f")) {
    readings.push_back(readMeasures({cell, {}, 0}, choicesIn(measure), 0)[0]);
    values.push_back(
        format("%.10g", converted(readings.back().value, readings.back().unit, readings[0].unit)));
  }
  return join(
      split(join(values, ";") + ' ' + readings[0].unit + ' ' + nameOf(readings[0].better), " "),
      " ");
}

std::string rateOfTrials(const std::string& text, const std::string& measure) {
  return format("%.10g", readAnswers({text, {{"blocksize", "32"}, {"numtrials", "1024"}}, 0},
                                     Choice(measure))[0]
                             .rate);
}

// What the message says to type, without the shell's quotes.
Strings offersIn(const std::string& message) {
  Strings offers;
  for (const std::string& line : split(message, "\n")) {
    const size_t at = line.find(" MEASURE=\"");
    if (at != std::string::npos) offers.push_back(split(line.substr(at + 10), "\"").at(0));
  }
  return offers;
}

TEST_CASE("each text is read as the table of cases says, or the user is asked") {
  const Strings lines = readLines("tests/readings.tsv");
  REQUIRE(lines.size() > 50);
  for (const std::string& line : lines) {
    if (line[0] == '#') continue;
    const Strings fields = split(line, "\t");
    const auto read = fields.at(0) == "axes" ? ownMeasure : rateOfTrials;
    const std::string text = unescaped(fields.at(1));
    std::string got;
    try {
      got = read(text, fields.at(2) == "-" ? "" : fields[2]);
    } catch (const Unclear& asked) {
      got = "asks";
      for (const std::string& offer : fields.at(3) == "asks" ? Strings() : offersIn(asked.what()))
        got += (got == "asks" ? ": " : ", ") + read(text, offer);
    }
    CHECK_MESSAGE(got == fields.at(3), line);
  }
}

}  // namespace
}  // namespace mc

TEST_CASE("a sanitizer's finding is a failure") {
  for (const char* text :
       {"ub.c:2:50: runtime error: signed integer overflow",
        "==7==ERROR: AddressSanitizer: heap-buffer-overflow",
        "WARNING: ThreadSanitizer: data race (pid=9)", "========= ERROR SUMMARY: 3 errors"}) {
    CAPTURE(std::string(text));
    CHECK(mc::startsWith(mc::toolFailureIn(text), "a sanitizer found a fault"));
  }
  CHECK(mc::toolFailureIn("==1== ERROR SUMMARY: 0 errors from 0 contexts").empty());
}

TEST_CASE("a program's own report of a failure is found") {
  for (const char* text : {"Test 1: FAILED",
                           "Test 0 FAILED",
                           "Test 0: failed",
                           "FAIL.",
                           "Result = FAIL",
                           "\033[31mFAILED\033[0m",
                           "ERROR: mismatch",
                           "Error: out of memory",
                           "ERROR",
                           "[error] bad sum",
                           "Error!",
                           "fatal error: no file",
                           "result: INCORRECT",
                           "Wrong answer",
                           "40 errors",
                           "1 error found",
                           "errors: 12",
                           "10 passed, 2 failed",
                           "0 passed, 10 failed",
                           "failed = 3",
                           "N=0 FAILED 1.2 ms",
                           "Verification failed at index 0",
                           "mismatch: 0.5 vs 0.7",
                           "mismatch: 0 != 1",
                           "Error at 17: 1.0 != 2.0",
                           "3 mismatches",
                           "results do not match",
                           "NOT CORRECT",
                           "not ok 3",
                           "{\"correct\": false}",
                           "Correct? no",
                           "Failed to open the file",
                           "max error: nan",
                           "N=0 errors=5",
                           "N,time,failed\n4,1.5,2"}) {
    CAPTURE(std::string(text));
    CHECK_FALSE(mc::complaintIn(text).empty());
  }
}

TEST_CASE("a sound run is no complaint") {
  for (const char* text : {"0 failed",
                           "12 passed, 0 failed",
                           "12 passed 0 failed",
                           "failed: 0",
                           "Failed tests: 0",
                           "0 of 100 failed",
                           "0/100 tests failed",
                           "failed = 0/100",
                           "PASSED",
                           "Error: 1.2e-07",
                           "Error: 0",
                           "Max error = 3",
                           "error: 0.25%",
                           "Relative error 1e-7",
                           "Error in pi = 1e-7",
                           "N=4 error = 1e-7",
                           "no errors",
                           "No mismatches found.",
                           "0 errors",
                           "errors: 0",
                           "mismatches = 0, time = 3 ms",
                           "finished without errors",
                           "Errors: none",
                           "error-free",
                           "fail-safe mode",
                           "Last CUDA error: no error",
                           "probability of failure: 0.01",
                           "failure rate = 0.02",
                           "Checking for errors...",
                           "standard error: 0.3",
                           "N,time,error\n4,1.5,1e-7",
                           "N,time,failed\n4,1.5,0",
                           "size   wrong   ms\n8   0   1.5",
                           "Note: not optimised",
                           "verbose=false correct=true",
                           "pass/fail: pass"}) {
    CAPTURE(std::string(text));
    CHECK(mc::complaintIn(text) == "");
  }
  CHECK(mc::complaintIn("bit errors: 523", "bit errors") == "");
  CHECK(mc::complaintIn("3 passed, 2 failed", "passed") != "");
  CHECK(mc::complaintIn("NOT CORRECT", "CORRECT") != "");
}

TEST_CASE("EXPECT takes whole words and numbers") {
  CHECK(mc::hasWholeWords("result: CORRECT.", "CORRECT"));
  CHECK(mc::hasWholeWords("40 errors, then 0 errors", "0 errors"));
  CHECK(mc::hasWholeWords("sum=42. Done", "=42"));
  CHECK(mc::hasWholeWords("", ""));
  for (const char* text : {"INCORRECT", "CORRECTED", "IS_CORRECT"})
    CHECK_FALSE(mc::hasWholeWords(text, "CORRECT"));
  for (const char* text : {"40 errors", "1.0 errors"})
    CHECK_FALSE(mc::hasWholeWords(text, "0 errors"));
  for (const char* text : {"420", "42.5", "-42", "1.42"})
    CHECK_FALSE(mc::hasWholeWords(text, "42"));
}
