// The standard algorithms, on a whole container. C++11 has no std::ranges.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace mc {

template <typename Items, typename Test>
bool anyOf(const Items& items, Test test) {
  return std::any_of(items.begin(), items.end(), test);
}

template <typename Items, typename Test>
bool allOf(const Items& items, Test test) {
  return std::all_of(items.begin(), items.end(), test);
}

template <typename Items, typename Test>
std::size_t countIf(const Items& items, Test test) {
  return std::count_if(items.begin(), items.end(), test);
}

template <typename Items, typename Test>
auto findIf(Items& items, Test test) -> decltype(items.begin()) {
  return std::find_if(items.begin(), items.end(), test);
}

template <typename Items, typename Test>
Items without(Items items, Test test) {
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
  return items;
}

template <typename Items, typename Test>
Items only(const Items& items, Test test) {
  return without(items, [&](const typename Items::value_type& item) { return !test(item); });
}

// What the function gives for each item.
template <typename Items, typename Function>
auto mapped(const Items& items, Function f) -> std::vector<decltype(f(*items.begin()))> {
  std::vector<decltype(f(*items.begin()))> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(f(item));
  return results;
}

// By rising key. Items with equal keys keep their order.
template <typename Items, typename Key>
void sortBy(Items& items, Key key) {
  using Item = typename Items::value_type;
  std::stable_sort(items.begin(), items.end(),
                   [&](const Item& a, const Item& b) { return key(a) < key(b); });
}

template <typename Items, typename More = Items>
void append(Items& items, const More& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace mc
