#include "framework.h"

#include "../../bench/figures.h"
#include "../../src/timing/row.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

TEST_CASE("the bench sets a kernel's copies beside the link's limit for its bytes") {
  Result result;
  result.kernel = "classic";
  result.trials = 14000000;
  result.bytesPerTrial = 28;
  result.timing = {1e-4, 0.01, 51};
  result.withTransfersSeconds = 0.07;
  const auto rates = [&](const Table& limits) -> std::string {
    Strings words;
    for (const Row& row : transferRows({rowOf(result)}, limits))
      words.push_back(format("%s=%.0f", row["name"].c_str(), rateOf(row)));
    return join(words, " ");
  };
  CHECK(rates({}) == "classic-pageable=200");
  result.withPinnedTransfersSeconds = 0.01;
  CHECK(rates({{{"name", "pinned_upload_bytes_per_second"}, {"value", "5.6e10"}}}) ==
        "classic-pinned=1400 classic-pageable=200 classic-link-limit=2000");
}
