# Succeeds if the threads of an OpenMP cell must have waited for a core. Starting and joining threads
# takes microseconds, so nothing else makes several a millisecond and twice slower than one.

END {
  for (cell in rate) {
    split(cell, key, SUBSEP)
    if (is_cuda(key[1]) || !((key[1], 1, key[3]) in rate)) continue
    alone = key[3] / rate[key[1], 1, key[3]] / 1e6
    waited += key[3] / rate[cell] / 1e6 > 2 * alone + 0.001
  }
  exit !waited
}
