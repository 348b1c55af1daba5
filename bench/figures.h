// From `make bench`'s measurements to its files and its comparisons.
#pragma once

#include "../src/util/table.h"

namespace mc {

// A row of results.csv's form as one of bench.csv. An empty `name` stands for its kernel's.
Row benchRow(const Row& result, const std::string& name, const std::string& side);

// Ours and the baselines alike are tried at several block sizes, and keep their best. An earlier
// row stays unless its name was measured again.
Table bestOfEach(const Table& measured, const Table& earlier);

// time-to-answer.csv from estimate.csv. Plain sampling's half-width falls exactly as the root of
// its trials, so its row is scaled up from a shorter count, and says so.
Table timesToAnswer(const Table& estimates, double tolerance);

// time-to-rare-event.csv, with that backend's rows from an estimate.csv that has a reference.
// Importance sampling's was counted to 1%, and plain sampling's is scaled up to what that would
// take.
Table withTimesToRareEvent(const Table& earlier, const std::string& backend,
                           const Table& estimates);

// Each of ours beside its baselines, as far as both were measured.
std::string describeRates(const Table& bench);
std::string describeTimesToAnswer(const Table& times);
std::string describeTimesToRareEvent(const Table& times);
std::string describeTurnaround(const Table& turnaround);

// The table kernels with their copies, beside the most that the link to the card allows.
// `results` are rows of results.csv, and `limits` is limits.csv. A rate that is missing has no row.
Table transferRows(const Table& results, const Table& limits);

}  // namespace mc
