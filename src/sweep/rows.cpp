#include "sweep.h"

#include <cmath>
#include <utility>

namespace mc {
namespace {

const char* notationOf(const Axis& axis) {
  if (!axis.hasOnlyCounts()) return "words";
  const auto isShort = [](const std::string& count) {
    return std::stod(count) < 1024 || std::fmod(std::stod(count), 1024) == 0;
  };
  return allOf(axis.values, isShort) ? "short" : "";
}

}  // namespace

const char* nameOf(Status status) {
  const char* const names[] = {"ok", "wrong", "compile", "runtime", "timeout", "unread"};
  return names[static_cast<int>(status)];
}

Table describeOwnColumns(const Matrix& matrix, const Settings& settings, const Table& saved) {
  Table columns;
  const auto add = [&](const std::string& name, const char* role, const Row& more) {
    columns.push_back({{"name", name}, {"role", role}});
    for (const char* key : {"label", "unit", "backend", "notation", "better", "sound"})
      columns.back().set(key, "");
    for (const Row& earlier : rowsWhere(saved, {{"name", name}})) columns.back().set(earlier);
    columns.back().set(more);
  };
  for (const Axis& axis : matrix.axes())
    add(axis.name, columns.size() < 2 ? "axis" : "knob", {{"notation", notationOf(axis)}});
  add("value", "measure", {{"notation", "figures"}});
  if (settings.best != Better::Unknown) columns.back().set("better", nameOf(settings.best));
  add("unit", "extra", {});
  for (size_t at = 1; at < settings.measures.size(); ++at)
    add(settings.measures[at].column(), "measure", {{"notation", "figures"}});
  add("spread", "extra", {});
  add("samples", "extra", {});
  add("status", "status", {{"sound", nameOf(Status::Ok)}});
  add("program", "series", {});
  return columns;
}

Row headingOf(const Table& columns) { return Row().restrictedTo(columnOf(columns, "name")); }

Rows::Rows(const RunFolder& run, std::string file, const Table& columns)
    : run_(run),
      file_(std::move(file)),
      heading_(headingOf(columns)),
      statusColumns_(rowsWhere(columns, {{"role", "status"}})) {
  for (const Row& column : columns) {
    if (isAmong(column["role"], {"series", "axis", "knob"})) keyColumns_.push_back(column["name"]);
  }
  if (hasOwnForm()) take(run_.table(file_));
}

void Rows::open() const {
  if (readFile(run_.pathOf(file_)).empty()) run_.write(file_, csvOf({}, heading_));
  if (hasOwnForm()) return;
  fail("another program has rewritten %s. It can be drawn but not added to: choose another RUN.",
       run_.pathOf(file_).c_str());
}

bool Rows::isSound(const Row& row) const {
  return allOf(statusColumns_, [&](const Row& column) {
    const std::string& status = row[column["name"]];
    return status.empty() || contains(' ' + column["sound"] + ' ', ' ' + status + ' ');
  });
}

void Rows::put(const Row& row) {
  const auto place = places_.emplace(keyOf(row), rows_.size());
  if (place.second) {
    run_.append(file_, {row}, heading_);
    rows_.push_back(row);
  } else {
    rows_[place.first->second] = row;
    run_.write(file_, csvOf(rows_, heading_));
  }
}

}  // namespace mc
