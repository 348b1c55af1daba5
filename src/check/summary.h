// The checked programs' rows, for a spreadsheet and for the screen.
#pragma once

#include "../util/table.h"

namespace mc {

// Names and causes are the users' text, and stay text.
std::string checkCsv(const Table& rows);

// A line for each program, with its cause beneath.
std::string checkTable(const Table& rows);

// As "3 right, 1 wrong".
std::string checkTally(const Table& rows);

}  // namespace mc
