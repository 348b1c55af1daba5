// Starts a program that runs the scenario's trials, twice for each cell, and makes its rows.
#include <cmath>
#include <deque>

#include "../scenario/reference.h"
#include "../timing/row.h"
#include "cell_program.h"
#include "measure.h"

namespace mc {
namespace {

// A start in a turn needs a lead of 1. This leaves room for the next cell's to be shorter.
constexpr double kLeadToStartTogether = 1.5;

// For a start that uses one stream. CUDA's usual eight queues double the time that it needs to make
// and end a context.
Row withOneQueue() {
  const char* name = "CUDA_DEVICE_MAX_CONNECTIONS";
  return environmentValue(name).empty() ? Row{{name, "1"}} : Row();
}

void requireAsBuilt(const char* verb, const std::string& seen, const char* name,
                    const std::string& given) {
  if (seen.empty() || seen == given) return;
  throw CellFailure{Status::Wrong,
                    format("it was built with -D%s=%s and %s %s, so it ignores or redefines %s",
                           name, given.c_str(), verb, seen.c_str(), name)};
}

void noteObstacle(const Row& seen, const Cell& cell, const Sweep& sweep) {
  const std::string obstacle =
      seen.empty() ? "launches no kernel that could be seen" : seen["obstacle"];
  if (obstacle.empty()) return;
  sweep.run.noteOnce(
      cell.subject->stem() + ' ' + obstacle +
      ", so its rates are those that it printed, which may include a slow first launch");
}

// A program prints its numbers in one order. So a cell whose line has two readings waits for a cell
// whose line has one, or else for the end, when all that wait are held to the reference together.
class TrialsOfProgram {
 public:
  explicit TrialsOfProgram(Sweep& sweep) : sweep_(sweep) {}

  void measure(const std::vector<Cell>& cells) {
    std::deque<CellProgram> programs;
    for (const Cell& cell : cells) programs.emplace_back(cell, sweep_.settings);
    const std::vector<Started> begun = makeFirstStarts(cells, programs);
    const auto secondStart = [](const Started& started) -> Command {
      Row environment = started.program->toTimeLaunches(started.seen);
      environment.set(withOneQueue());  // our timer uses one
      return started.program->commandWith(environment);
    };
    const std::vector<Finished> seconds = runBeside(mapped(begun, secondStart));
    for (size_t at = 0; at < begun.size(); ++at)
      sweep_.attempt(begun[at].cell, [&] { timeAndKeep(begun[at], seconds[at]); });
  }

  void finish() {
    if (waiting_.empty()) return;
    const std::vector<Answer> pair = waiting_.front().answers;
    if (allFit(pair[0]) != allFit(pair[1])) position_ = positionIn(pair[allFit(pair[0]) ? 0 : 1]);
    keepThoseRead();
    for (const Started& started : waiting_) {
      sweep_.attempt(started.cell, [&] {
        outputOf(started).ask(
            "either of two numbers with no labels could be its rate, and the other its probability",
            {started.answers[0].bareRate, started.answers[1].bareRate});
      });
    }
  }

 private:
  struct Started {
    Cell cell;
    const CellProgram* program;  // until its second start is over
    std::string output;
    Row seen;
    Table timed;
    std::vector<Answer> answers;
  };

  static size_t positionIn(const Answer& answer) { return answer.bareRate.quantity.position; }

  Output outputOf(const Started& started) const {
    const Cell& cell = started.cell;
    return {started.output,
            {{cell.subject->columnOf(cell.subject->sizeName()), cell.size()},
             {"numtrials", cell.trials()}},
            sweep_.settings.decimalMark};
  }

  std::vector<Finished> runBeside(const std::vector<Command>& commands) const {
    return runTogether(commands, Errors::InOutput, sweep_.settings.timeLimit,
                       sweep_.settings.scratch);
  }

  // The printed rate is of a first launch, whose time depends on what came just before. So these
  // are made alone, until one shows a long copy before its timer starts. After that copy a program
  // that has waited for its turn is as one that has not, and the rest are made together.
  std::vector<Started> makeFirstStarts(const std::vector<Cell>& cells,
                                       const std::deque<CellProgram>& programs) {
    std::vector<Started> begun;
    std::vector<Finished> together;  // of the last cells
    for (size_t at = 0; at < cells.size(); ++at) {
      const size_t left = cells.size() - at;
      if (together.empty() && lead_ > kLeadToStartTogether) {
        Row environment = withOneQueue();
        environment.set("MONTECARLO_TURN_AT_COPY", seen_["copies"]);
        std::vector<Command> commands;
        for (size_t next = at; next < cells.size(); ++next)
          commands.push_back(programs[next].commandWith(environment));
        together = runBeside(commands);
      }
      const Finished* beside = together.empty() ? nullptr : &together[together.size() - left];
      sweep_.attempt(cells[at],
                     [&] { begun.push_back(startFirst(cells[at], programs[at], beside)); });
    }
    return begun;
  }

  // Of the three ways, the quickest that cannot have changed its rate.
  Started startFirst(const Cell& cell, const CellProgram& program, const Finished* together) {
    Started started = {cell, &program, {}, {}, {}, {}};
    const auto read = [&](const Finished& finished) {
      lead_ = 0;  // it stays so if there is no rate to read
      started.output = finished.output;
      started.seen = seen_ = program.seen();
      started.answers = readAnswers(outputOf(started), sweep_.settings.measures.front());
      lead_ = leadOf(seen_, started.answers, std::stod(cell.trials()));
    };
    const auto stands = [&](const Finished& finished) -> bool {
      try {
        read(finished);
      } catch (const Unclear&) {
        return false;  // it may have lacked room, and said so with a status of 0
      }
      return lead_ > 1;
    };
    if (together != nullptr && program.failureIn(*together).empty() && stands(*together))
      return started;
    if (seen_["in_streams"] == "no") {
      read(program.run(withOneQueue()));
      if (seen_["in_streams"] == "no") return started;
    }
    read(program.run());
    return started;
  }

  void timeAndKeep(Started started, const Finished& together) {
    const CellProgram& program = *started.program;
    if (started.cell.subject->backend == Backend::Cuda)
      noteObstacle(started.seen, started.cell, sweep_);
    if (!started.seen["launches"].empty()) {
      if (!program.failureIn(together).empty()) program.run(program.toTimeLaunches(started.seen));
      started.timed = withResourcesOfLongest(readTable(program.pathOf("timed")),
                                             readTable(program.pathOf("kernels")));
    }
    if (started.answers.size() == 1 && started.answers[0].bareRate.line)
      position_ = positionIn(started.answers[0]);
    waiting_.push_back(started);
    if (started.answers.size() == 1 || position_ > 0) keepThoseRead();
  }

  bool allFit(const Answer& like) const {
    const Expectation expected =
        expectationForPrograms(sweep_.run.facts(), waiting_.front().cell.subject->backend);
    return allOf(waiting_, [&](const Started& started) {
      const Answer& answer =
          started.answers[positionIn(started.answers[0]) == positionIn(like) ? 0 : 1];
      return answer.fits(std::stoull(started.cell.trials()), expected);
    });
  }

  void keepThoseRead() {
    std::vector<Started> still;
    for (const Started& started : waiting_) {
      const auto isMeant = [&](const Answer& answer) {
        return started.answers.size() == 1 || positionIn(answer) == position_;
      };
      const auto answer = findIf(started.answers, isMeant);
      if (answer == started.answers.end()) {
        still.push_back(started);
      } else {
        sweep_.attempt(started.cell, [&] { keep(started, *answer); });
      }
    }
    waiting_ = still;
  }

  void keep(const Started& started, const Answer& answer) {
    const Cell& cell = started.cell;
    if (!answer.unit.empty()) {
      sweep_.run.noteOnce(
          cell.subject->stem() + " prints its rate in " + answer.unit +
          ". The tables have it in millions a second, though what it counts may not be trials");
    }
    const Row row = programRow(cell, answer, started.timed, sweep_.run.facts());
    if (rateOf(row) > 0) return sweep_.keep(*cell.subject, row);
    sweep_.run.noteOnce(cell.label() +
                        " has no row: its rate was printed as zero or is not a number, as happens "
                        "with too few trials to time");
  }

  Sweep& sweep_;
  Row seen_;  // in the latest first start
  double lead_ = 0;
  std::vector<Started> waiting_;
  size_t position_ = 0;  // of the rate on its line, once that is known
};

}  // namespace

void measureTrialsOfProgram(Sweep& sweep, const std::vector<Cell>& cells) {
  TrialsOfProgram trials(sweep);
  for (size_t done = 0; done < cells.size();) {
    const std::vector<Cell> next =
        nextToStartTogether({cells.data() + done, cells.data() + cells.size()}, sweep);
    sweep.begin(next);
    trials.measure(next);
    done += next.size();
  }
  trials.finish();
}

double leadOf(const Row& seen, const std::vector<Answer>& answers, double trials) {
  if (seen["in_streams"] != "no") return 0;
  double lead = INFINITY;
  for (const Answer& answer : answers) {
    // A rate in another unit may not be of trials, and one timer may be around all the launches.
    if (!answer.unit.empty() || !std::isfinite(answer.rate) || answer.rate <= 0) return 0;
    const double printedSeconds = seen.number("launches") * trials / (answer.rate * 1e6);
    lead = std::min(lead, seen.number("last_copy_seconds") / printedSeconds);
  }
  return lead;
}

Row programRow(const Cell& cell, const Answer& answer, const Table& timed, const Row& facts) {
  const Subject& subject = *cell.subject;
  requireAsBuilt("printed", answer.counts[subject.columnOf(subject.sizeName())], subject.sizeName(),
                 cell.size());
  requireAsBuilt("printed", answer.counts["numtrials"], "NUMTRIALS", cell.trials());
  const std::string printedRate =
      answer.rate > 0 && std::isfinite(answer.rate) ? format("%.12g", answer.rate) : "";

  Row row = timed.empty() ? rowOf({}) : timed.front();
  if (timed.empty() || row["timer"] == nameOf(Timer::Printed)) {
    row.set({{"megatrials_per_second", printedRate}, {"timer", nameOf(Timer::Printed)}});
  } else {
    requireAsBuilt("launched blocks of", row["blocksize"], "BLOCKSIZE", cell.size());
  }
  row.set(cell.key());
  const Expectation expected = expectationForPrograms(facts, subject.backend);
  const Check check = !answer.hasProbability                           ? Check::None
                      : !answer.fits(row.count("numtrials"), expected) ? Check::Failed
                      : expected.basis == Basis::None                  ? Check::None
                                                                       : Check::Probability;
  const bool isShare = answer.hasProbability && answer.probability >= 0 && answer.probability <= 1;
  row.set(
      {{"scenario", facts["scenario"]},
       {"backend", nameOf(subject.backend)},
       {"kernel", subject.stem()},
       {"seed", ""},  // it takes its own, from the clock
       {"hits", ""},
       // The digits keep how finely it was printed: 22.50% stays 0.2250.
       {"probability", isShare ? format("%.*f", answer.decimals, answer.probability) : ""},
       {"first_launch_megatrials_per_second", subject.backend == Backend::Cuda ? printedRate : ""},
       {"check", nameOf(check)}});
  return row;
}

Table withResourcesOfLongest(Table timed, const Table& kernels) {
  const Row longest = rowWithMost(kernels, "gpu_seconds");
  for (Row& row : timed) {
    if (row["registers"].empty())
      row.set(longest.restrictedTo({"registers", "local_bytes", "shared_bytes"}));
  }
  return timed;
}

Expectation expectationForPrograms(const Row& facts, Backend backend) {
  if (backend == Backend::OpenMp && !facts["openmp_reference"].empty())
    return {Basis::Stated, facts.number("openmp_reference"),
            facts.number("openmp_reference_tolerance")};
  if (facts["counted_trials"].empty()) return expectationIn(facts);
  const HitCount count(facts.count("counted_hits"), facts.count("counted_trials"));
  return {Basis::Stated, count.proportion(), 3 * count.halfWidth()};  // some six standard errors
}

Table profileProgram(const Sweep& sweep, const Cell& cell) {
  return CellProgram(cell, sweep.settings).profile();
}

}  // namespace mc
