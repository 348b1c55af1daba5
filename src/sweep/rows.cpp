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

Row headingOf(const Table& columns) { return {columnOf(columns, "name"), Strings(columns.size())}; }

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

bool Rows::hasOwnForm() const {
  const std::string text = readFile(run_.pathOf(file_));
  return startsWith(text, csvHeader(heading_) + '\n') && text.back() == '\n' &&
         !contains(text, "\r");
}

void Rows::open() const {
  if (readFile(run_.pathOf(file_)).empty()) run_.write(file_, csvOf({}, heading_));
  if (hasOwnForm()) return;
  fail("another program has rewritten %s. It can be drawn but not added to: choose another RUN.",
       run_.pathOf(file_).c_str());
}

std::string Rows::keyOf(const Row& row) const {
  std::string key;
  for (const std::string& column : keyColumns_) key += row[column] + ',';
  return key;
}

const Row* Rows::findLike(const Row& row) const {
  const auto place = places_.find(keyOf(row));
  return place == places_.end() ? nullptr : &rows_[place->second];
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

void Rows::replaceAll(const Table& rows) {
  run_.write(file_, csvOf(rows, heading_));
  take(rows);
}

void Rows::take(const Table& rows) {
  rows_ = rows;
  places_.clear();
  for (size_t at = 0; at < rows_.size(); ++at) places_[keyOf(rows_[at])] = at;
}

}  // namespace mc
