// What a sweep's rows say, beyond their figures. That depends on what its columns are.
#pragma once

#include "sweep.h"

namespace mc {

// ---- Of the scenario's trials: findings_of_trials.cpp ------------------------------------------

// probability.csv and model.csv.
void deriveFromTrials(const Sweep& sweep);

// Why a program is slow, the probability, and any caveats.
void printFindingsOfTrials(const Sweep& sweep);

// What is wrong with the probabilities of the user's programs, or nothing.
std::string wrongProbabilities(const Sweep& sweep);

// Starting and joining threads takes microseconds. So where several threads are a millisecond and
// twice slower than one, they must have waited for cores.
bool threadsWaitedForCores(const Table& results);

// Predicts the time of each cell of `classic` from the card's limits. Nothing is fitted: of the
// sweep it takes only the sizes, and the occupancy that CUDA calculates for each block size.
//
//   time = a launch that makes one load + the slowest of dispatch, occupancy and memory
//
// Gives model.csv's rows, by rising block size and trials. Disturbed rows are left out.
Table predictClassic(const Table& results, const Table& limits, double bytesPerTrial);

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
