# Loads the run's machine.txt into fact[].

BEGIN {
  while ((getline fact_line < (ENVIRON["RUN_DIR"] "/machine.txt")) > 0) {
    sub(/\r$/, "", fact_line)
    fact_end = index(fact_line, ": ")
    if (fact_end) fact[substr(fact_line, 1, fact_end - 1)] = substr(fact_line, fact_end + 2)
  }
}
