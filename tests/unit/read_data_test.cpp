#include "framework.h"

#include <random>
#include <stdexcept>

#include "../../src/tools/read_data/sheet.h"
#include "../../src/util/text.h"

namespace {

using Values = std::vector<double>;

Values valuesIn(const std::string& text, const std::string& wanted = "") {
  return mc::data::readColumn(text, wanted).values;
}

bool isRefused(const std::string& text, const std::string& wanted, const std::string& cause) {
  try {
    valuesIn(text, wanted);
  } catch (const std::exception& fault) {
    return mc::contains(fault.what(), cause);
  }
  return false;
}

}  // namespace

TEST_CASE("one column of numbers is found however a spreadsheet saved it") {
  for (const char* text : {
           "1200.5\n-3\n0.25",
           "\357\273\2771200.5\r\n-3\r\n0.25\r\n\r\n",
           "load\r1200.5\r-3\r0.25\r",
           "load\r\r\n1200.5\r\r\n-3\r\r\n0.25\r\r\n",
           "Title,,\nday,load,note\nmon,1200.5,\n# checked\ntue,-3,wet\nwed,0.25,\n",
           "Last\n1200,5\n-3\n0,25\n",
           "Load in kN\n1\302\240200,5\n\342\210\2223\n0,25\n",
           "Loads of 2024\n\nday,load\n,kN\nmon,\"1,200.50\"\ntue,(3)\nwed,25%\n",
           "sep=;\nday;load\nmon;1.200,5\ntue;-3\nwed;2,5E-1\n",
           "# made by a logger\nday\tload\nmon\t$1200.5\ntue\t-3\nwed\t+.25\n",
           "day   load\nmon   1200.5\ntue  -3\nwed   0.25\n",
           "note,load\n\"two\nlines, \"\"quoted\"\"\",1200.5\n,-3\nx,0.25,,\n,,\n",
           ",load\n0,1200.5\n1,-3\n2,0.25\n",
           "# Rate,100\n\nday,load\nmon,1200.5\ntue,-3\nwed,0.25\n\nSource: the log\n",
           "day,load\nmon,1200.5\nday,load\ntue,-3\nwed,0.25\n",
       }) {
    CAPTURE(text);
    CHECK(valuesIn(text) == Values{1200.5, -3, 0.25});
  }
}

TEST_CASE("a column is named by its heading, with or without its unit, or by its number") {
  CHECK(valuesIn("id,Load (kN),t\n1,10,5\n2,20,6\n", "load") == Values{10, 20});
  CHECK(valuesIn("id,Load (kN),t\n1,10,5\n2,20,6\n", "Load (kN)") == Values{10, 20});
  CHECK(valuesIn("1,10\n2,20\n", "2") == Values{10, 20});
  CHECK(isRefused("id,load\n1,10\n2,20\n", "", "one of these: 1 'id'; 2 'load'"));
  CHECK(isRefused("id,load\n1,10\n2,20\n", "lode", "no column 'lode'"));
  CHECK(isRefused("x,x\n1,10\n2,20\n", "x", "several columns 'x'"));
}

TEST_CASE("missing values and totals are left out, and counted") {
  const mc::data::Column column = mc::data::readColumn(
      "day,load\nsun,NA\nmon,1\ntue,\nwed,#N/A\nthu,2\nTotal,3\nMean,1.5\n", "");
  CHECK(column.values == Values{1, 2});
  CHECK(column.missing == 3);
  CHECK(mc::wordsOf(column.linesOfStatistics) == "7 8");
}

TEST_CASE("what could be read in two ways, or in none, is refused with its line") {
  CHECK(isRefused("load\n\"1,234\"\n\"2,500\"\n", "", "line 2 has '1,234', whose mark could be"));
  CHECK(isRefused("a;load\nx;1.234\ny;7\n", "", "line 2 has '1.234', whose mark could be"));
  CHECK(isRefused("a;load\nx;1,5\ny;2.5\n", "", "line 3 has '2.5'"));
  CHECK(isRefused("1,5\n2,7\n", "", "several columns"));
  CHECK(isRefused("load\n1\n2\n1O\n3\n", "", "line 4 has '1O'"));
  CHECK(isRefused("load\n1O\n2\n3\n", "", "line 2 has '1O'"));
  CHECK(isRefused("load\n\uFF11\n2\n3\n", "", "line 2 has"));
  CHECK(isRefused("load\n1\n#DIV/0!\n3\n", "", "line 3 has '#DIV/0!'"));
  CHECK(isRefused("day,load\nmon,inf\ntue,2\nwed,3\n", "", "line 2 has 'inf'"));
  CHECK(isRefused("load\n1\n1e99\n", "", "line 3 has 1e99"));
  CHECK(isRefused("day,load\nmon,1\ntue,1,200\nwed,3\n", "", "line 3 has 3 cell(s)"));
  CHECK(isRefused("day,load\n\"mon,1\ntue,2\n", "", "line 2 opens a quote"));
  CHECK(isRefused("load\n", "", "no numbers"));
  CHECK(isRefused(std::string("PK\3\4\0", 5), "", "save it as CSV"));
}

TEST_CASE("a name is matched only in a heading that lines up with the values") {
  CHECK(isRefused("\"load\" \"temp\"\n\"1\" 1.5 20\n\"2\" 2.5 21\n", "load", "line 2 has 3 cell"));
  CHECK(isRefused("load\ttemp\nr1\t1.5\t20\nr2\t2.5\t21\n", "temp", "row.names=FALSE"));
  CHECK(isRefused("Peak load  Wind speed\n1.5 20.5\n2.5 21.5\n", "load", "and line 1 has 4"));
  CHECK(isRefused("load,temp,\nr1,1.5,20\n", "temp", "line 2 has 3 cell"));
  CHECK(isRefused("id load temp\n1 1.5 20\n2      21\n", "load", "line 3 has 2 cell"));
  CHECK(isRefused("load,temp\n\nid,wind\n1,20\n", "load", "no column 'load'"));
  CHECK(valuesIn("Peak load today\nload temp\n1.5 20\n", "load") == Values{1.5});
}

TEST_CASE("no heading, total or second table is taken for values") {
  const std::string loads = "name,load\na,5\nb,6\nc,7\n";
  CHECK(isRefused(loads + "\nstat,value\nn,3\nvariance,1\n", "load", "line 6 has 'value'"));
  CHECK(isRefused(loads + "\n,18\n", "", "line 6 is the sum"));
  CHECK(isRefused(loads + ",\n,6\n", "", "line 6 is the mean"));
  CHECK(isRefused(loads + "Total,18\nSkew,0\n", "", "line 5 looks like a total"));
  CHECK(isRefused(loads + "North total,18\nd,8\n", "", "line 5 looks like a total"));
  CHECK(isRefused(loads + "Summe,18\n", "", "line 5 is the sum"));
  for (const char* end : {"Total,18\nVariance,1\n", "Avg,6\n", "\nTotal,18\n\nBy hand\n"})
    CHECK(valuesIn(loads + end) == Values{5, 6, 7});
  CHECK(isRefused("site,2019\na,5\nb,7\n", "", "line 1 could be a heading"));
  CHECK(isRefused(",2019,2020\n0,5,6\n1,7,8\n", "2", "line 1 could be a heading"));
  CHECK(isRefused("Loads\n\nsite,2019\na,5\nb,7\n", "", "line 3 could be a heading"));
}

TEST_CASE("empty rows and ordinary names are no obstacle") {
  for (const char* text : {
           "site,speed\nnorth,18\n\nsouth,21\n,\neast,20\n   \nwest,29\n",
           "18\n\n21\n\n20\n\n29\n",
           "name,speed\nMin Li,18\nGrand Rapids,21\nSD,20\nMax,29\n",
           "site,speed\nMinneapolis,18\nMax,21\nCount Basie,20\nMin,29\nTotal,88\nMax,29\n",
       }) {
    CAPTURE(text);
    CHECK(valuesIn(text) == Values{18, 21, 20, 29});
  }
}

TEST_CASE("a row that may be a statistic or a heading is named") {
  const std::string speeds = "site,speed\nnorth,18\nsouth,21\neast,20\nwest,25\ncentre,17\n";
  CHECK(isRefused(speeds + ",20.2\n,3.11\n", "", "line 7 is the mean"));
  CHECK(isRefused(speeds + ",1.39\n", "", "line 7 has no name"));
  CHECK(isRefused(speeds + "Mittelwert,20.2\n", "", "line 7 is the mean"));
  CHECK(isRefused(speeds + "Max,25\n", "", "line 7 is the greatest"));
  CHECK(valuesIn(speeds + "Min,17\nMax,25\n").size() == 5);
  CHECK(isRefused("18\n21\n20\n25\n17\n3.11\n", "", "line 6 is the deviation"));
  CHECK(isRefused("2025\n18\n21\n20\n25\n17\n", "", "line 1 has 2025, which could be a heading"));
  CHECK(isRefused("5\n18\n21\n20\n25\n17\n", "", "line 1 has 5, which could be a heading"));
  CHECK(valuesIn("2025\n1800\n2100\n1950\n").size() == 4);
  CHECK(valuesIn("load\n2025\n18\n21\n").size() == 3);
}

TEST_CASE("a space is never a thousands mark") {
  CHECK(valuesIn("time load\n1 200\n2 350\n", "load") == Values{200, 350});
  CHECK(isRefused("time load\n1 200\n2 350\n", "", "several columns"));
  CHECK(isRefused("load\n1 200\n2 350\n", "", "line 2 has 2 cell"));
}

TEST_CASE("any text at all is read or refused") {
  std::mt19937_64 random(8);
  const mc::Strings pieces = {"1", "20", ".", ",",  ";",     " ", "\"", "\n", "\n",
                              "x", "-",  "#", "NA", "Total", "%", "(",  ")",  "sep="};
  int read = 0;
  for (int round = 0; round < 25000; ++round) {
    std::string text;
    for (uint64_t length = random() % 16; length > 0; --length)
      text += pieces[random() % pieces.size()];
    try {
      read += valuesIn(text, round % 3 == 0 ? "x" : "").empty() ? 0 : 1;
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): only `read` is counted
    }
  }
  CHECK(read > 500);
}
