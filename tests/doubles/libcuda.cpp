// Stands in for the NVIDIA driver. FAKE_GPUS holds a line for each card: "7.0 Tesla V100".
// FAKE_DRIVER is the CUDA version that it runs, as in 10010. FAKE_DRIVER_ERROR is cuInit's answer.
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Card {
  int slot;
  int major;
  int minor;
  std::string name;
};

std::string setting(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

std::vector<Card> visibleCards() {
  const std::string visible = setting("CUDA_VISIBLE_DEVICES", "0123456789");
  std::istringstream lines(setting("FAKE_GPUS", ""));
  std::vector<Card> cards;
  char point = 0;
  for (Card card = {}; lines >> card.major >> point >> card.minor >> std::ws; ++card.slot) {
    std::getline(lines, card.name);
    if (visible.find(std::to_string(card.slot)) != std::string::npos) cards.push_back(card);
  }
  return cards;
}

template <typename T>
int give(T* to, T value) {
  *to = value;
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" {

int cuInit(unsigned /*flags*/) {
  return std::stoi(setting("FAKE_DRIVER_ERROR", visibleCards().empty() ? "100" : "0"));
}
int cuDriverGetVersion(int* version) {
  return give(version, std::stoi(setting("FAKE_DRIVER", "13000")));
}
int cuDeviceGetCount(int* count) { return give(count, static_cast<int>(visibleCards().size())); }
int cuDeviceGet(int* device, int number) { return give(device, number); }
int cuDeviceTotalMem_v2(size_t* bytes, int /*device*/) { return give(bytes, size_t{6} << 30); }

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const Card card = visibleCards().at(device);
  return give(value, attribute == 75 ? card.major : card.minor);
}

int cuDeviceGetPCIBusId(char* address, int size, int device) {
  std::snprintf(address, size, "0000:A%d:00.0", visibleCards().at(device).slot);
  return 0;
}

int cuDeviceGetName(char* name, int size, int device) {
  std::snprintf(name, size, "%s", visibleCards().at(device).name.c_str());
  return 0;
}
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
