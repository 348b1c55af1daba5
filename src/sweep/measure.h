// The measurers, and what is found from the rows of each. A measurer runs its cells and keeps
// their rows. A cell that fails is reported, and the sweep goes on.
#pragma once

#include "../program/reader.h"
#include "../util/process.h"
#include "sweep.h"

namespace mc {

// ---- Several cells at once: together.cpp -------------------------------------------------------

// The first of those cells, and any after it that the machine has room to start beside it.
std::vector<Cell> nextToStartTogether(const std::vector<Cell>& left, const Sweep& sweep);

// One that fails may only have lacked room, and is to be started alone. So is a single command.
std::vector<Finished> runTogether(const std::vector<Command>& commands, Errors errors,
                                  int timeLimit, const std::string& scratch);

// ---- Kernels, which our harness times: measure_kernels.cpp -------------------------------------

// Before any timing of trials, the run needs the card's limits, and may need a reference counted.
// These are the programs for what it lacks.
Strings toolsWanted(const Sweep& sweep);
bool lacksLimits(const Sweep& sweep);

// Runs those, and asks a binary of each subject which kernels it has.
void inspect(Sweep& sweep);

void measureKernels(Sweep& sweep, const std::vector<Cell>& cells);

// A CPU's speed wanders from one second to the next, so one burst of samples agrees with itself far
// better than with a rerun. So its cells are timed in several rounds, with the other cells in
// between. A slow cell needs fewer: each of its rounds is long enough to see the speed wander.
bool areEnough(const Table& rounds);

// The round with the median rate. Its spread becomes the distance from the slowest round to the
// fastest, unless its own is larger.
Row mergeRounds(Table rounds);

// ---- A program with AXES and measures of its own: measure_any_program.cpp ----------------------

// Fails if the first run that succeeds has no number for MEASURE: so would every cell.
void measureAnyProgram(Sweep& sweep, const std::vector<Cell>& cells);

// ---- A program that runs the scenario's trials: measure_program.cpp ----------------------------

void measureTrialsOfProgram(Sweep& sweep, const std::vector<Cell>& cells);

// A program's last copy before it launches, as a multiple of the time that it printed. Over 1, its
// timer left out that copy, and so any wait before it. `seen` is from our timer.
double leadOf(const Row& seen, const std::vector<Answer>& answers, double trials);

// `timed` is the row that our timer wrote, or empty if it wrote
// none. Fails if the program says or shows that it ran another cell than this one.
Row programRow(const Cell& cell, const Answer& answer, const Table& timed, const Row& facts);

// For the row of a program whose launches could not be repeated.
Table withResourcesOfLongest(Table timed, const Table& kernels);

// The scenario's reference, or where it has none, what the sweep counted. An OpenMP program with
// Project #1's ranges has its own.
Expectation expectationForPrograms(const Row& facts, Backend backend);

// Runs a CUDA program once more, and gives a row for each of its kernels.
Table profileProgram(const Sweep& sweep, const Cell& cell);

// What a sweep's rows say, beyond their figures. That depends on what its columns are.

// ---- Of the scenario's trials: findings_of_trials.cpp ------------------------------------------

// Writes probability.csv.
void deriveFromTrials(const Sweep& sweep);

// Why a program is slow, the probability, and any caveats.
void printFindingsOfTrials(const Sweep& sweep);

// What is wrong with the probabilities of the user's programs, or nothing.
std::string wrongProbabilities(const Sweep& sweep);

// Starting and joining threads takes microseconds. So where several threads are a millisecond and
// twice slower than one, they must have waited for cores.
bool threadsWaitedForCores(const Table& results);

// ---- Of a program's own measures: findings_of_measures.cpp -------------------------------------

// Puts the rows in the order of the matrix. Writes the speedups, and findings.txt for the summary
// and the report.
void deriveFromMeasures(Sweep& sweep);
void printFindingsOfMeasures(const Sweep& sweep);

// SPEEDUP: what more workers gain, and the share of the work that Amdahl's law says they divide.
struct Speedups {
  Table rows;  // speedup.csv
  Row fit;     // speedup.txt: the law fitted to the setting that gains most; empty if none has two
};

// `results` are the sound rows. Each is set against the one with the axis's fewest workers, and
// every other axis the same.
Speedups speedupsOf(const Table& results, const Matrix& matrix, const Axis& workers,
                    bool isLessBetter);

}  // namespace mc
