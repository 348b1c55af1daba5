// What the words around a printed number say of it. units.csv is the one table of units, which
// scripts/import/units.awk reads too: its symbols must have their case, and its words need not.
#pragma once

#include <string>

namespace mc {

enum class Better { Unknown, Less, More };

// As columns.csv has it.
inline const char* nameOf(Better better) { return better == Better::Less ? "min" : "max"; }

struct Unit {
  std::string text;
  double size = 1;        // 1e-3 for ms/step
  std::string dimension;  // "s/step": without prefixes, and the same for every spelling
  bool isKnown = false;   // otherwise it is just the word after a number, such as "nodes"

  // Less of a time, or of a time for each of something. More of something for each second.
  Better better() const;
  bool isMeasure() const { return better() != Better::Unknown; }

  // Whether its size turns on how its first letter is taken.
  bool isUnsure() const;
};

// The M of "Mpixels" is a prefix and that of "Mults" is not, and no table could list every noun.
enum class Initial { Letter, Prefix };
Unit unitOf(const std::string& text, Initial initial = Initial::Letter);

// How many letters at the start of that text are a unit, as "ms" in "ms on average".
size_t lengthOfUnit(const std::string& text);

// The rate or time that a label holds, as "Time (ms)" and "ops_per_second" do, or an empty unit.
Unit unitWithin(const std::string& label);

// For a label with no unit, such as "Elapsed" or "Peak Performance".
Better betterByName(const std::string& label);

// As from ms to s, or from s/it to it/s. NaN if the units are not of one kind.
double converted(double value, const std::string& from, const std::string& to);

}  // namespace mc
