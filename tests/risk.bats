load helpers

# scenario INPUTS BODY [TYPE]: writes mine.h.
scenario() {
  printf 'namespace scenario {\nconstexpr char kTitle[] = "Mine";\nconstexpr char kOutcome[] = "margin";\nstruct Inputs { %s };\n// A private remark.\nPORTABLE %s outcome(Inputs in) {\n  %s\n}\n}\n' \
    "$1" "${3:-Outcome}" "$2" >mine.h
}

# holds FILE TRUTH [CONDITION]: the interval, made half as wide again, since these are single seeds.
holds() {
  columns "$1" low,high "${3:-}" | tail -n 1 | awk -F , -v "truth=$2" '{ print; slack = ($2 - $1) / 4; held = $1 - slack <= truth && truth <= $2 + slack } END { exit !held }'
}

rarely() { make estimate SCENARIO=mine.h METHOD=importance TOLERANCE=1% "$@"; }

@test "a NaN that the header calls a hit is one, and any other fails every method with one trial's inputs" {
  without gnuplot
  scenario 'INPUT(wall, "mm", normal(3, 1));' 'const float left = sqrt(in.wall) - 0.5F; return {left, !(left > 0)};'
  for method in plain sobol importance; do
    succeeds make estimate SCENARIO=mine.h METHOD=$method TRIALS=1M RUN=a
    says "trials whose value is NaN, which the scenario calls hits"
    holds data/a/estimate.csv 0.00297976
  done
  sed -i 's/!(left > 0)/left < 0/' mine.h
  for method in plain sobol importance; do
    refuses "One such trial has wall = -" make estimate SCENARIO=mine.h METHOD=$method TRIALS=1M RUN=b
    holds data/b/estimate.csv 0.00297976
  done
  refuses "One such trial has wall = -" make estimate RUN=b METHOD=plain SHARD=none
  refuses "One such trial has wall = -" make estimate SCENARIO=mine.h TRIALS=4M RUN=optimised
  refuses "One such trial has wall = -" make outcomes SCENARIO=mine.h TRIALS=1M RUN=b
  same "$(fields data/b/outcomes-summary.csv low,high statistic=mean)" ,
  sed -i 's/const float left/if (in.wall < 0) return Outcome::none(); &/' mine.h
  succeeds make estimate SCENARIO=mine.h TRIALS=1M RUN=c
  holds data/c/estimate.csv 0.00162986
}

@test "an overflow is no hit to be believed" {
  without gnuplot
  scenario 'INPUT(load, "", normal(60, 5));' 'const float damage = exp(in.load) * 1e-22F * 1e-21F; return {damage, damage > 1};'
  refuses "and its value is infinite" rarely RUN=a
  holds data/a/estimate.csv 3.05e-15
}

@test "an overflow that a division hides fails where it could matter, and a harmless one does not" {
  without gnuplot
  scenario 'INPUT(stress, "Pa", normal(4e7, 3e6));' 'const float life = 1e30F / pow(in.stress, 5) * 1e10F; return {life, life < 1};'
  refuses "a later step hides it. One such trial has stress = 5.08" rarely RUN=a
  holds data/a/estimate.csv 0
  refuses "a later step hides it" make outcomes SCENARIO=mine.h TRIALS=1M RUN=b
  succeeds make outcomes SCENARIO=mine.h TRIALS=100 RUN=c
  scenario 'INPUT(x, "", normal(0, 100));' 'const float g = 1 / (1 + exp(in.x)) - 0.5F; return {g, g < 0};'
  succeeds make estimate SCENARIO=mine.h TRIALS=1M RUN=d
  holds data/d/estimate.csv 0.5
}

@test "an event finer than a stratum gets an interval that covers, and no tolerance is claimed for it" {
  without gnuplot
  scenario 'INPUT(u, "", uniform(0, 1));' 'return {in.u, in.u < 7e-7F};'
  succeeds make estimate SCENARIO=mine.h METHOD=sobol TRIALS=64M RUN=a
  says "so its interval is that much wider"
  holds data/a/estimate.csv 7e-7
  refuses "More trials would not help" make estimate SCENARIO=mine.h TOLERANCE=1% RUN=b
}

@test "the intervals allow for an input that has few floats, if the value rests on it" {
  without gnuplot
  scenario 'INPUT(x, "", uniform(1000000, 1000001)); INPUT(y, "", normal(0, 1));' 'return in.x - 1000000;' float
  succeeds make outcomes SCENARIO=mine.h TRIALS=1M RUN=a
  says "The percentiles' intervals are widened. Near 1000000 a float holds the input 'x'"
  for percent in 1 5 10 90 99; do holds data/a/outcomes-summary.csv "${percent}e-2" "statistic=p$percent"; done
  scenario 'INPUT(x, "", normal(20000, 0.01)); INPUT(y, "", normal(0, 1));' 'return in.x - 20000;' float
  succeeds make outcomes SCENARIO=mine.h METHOD=sobol TRIALS=2M PERCENTILES=99.5 RUN=c
  holds data/c/outcomes-summary.csv 0.01 statistic=deviation
  holds data/c/outcomes-summary.csv 0.02891949 statistic=mean_above_p99.5
  sed -i 's/in.x - 20000/in.y/' mine.h
  succeeds make outcomes SCENARIO=mine.h TRIALS=1M RUN=b
  [[ $output != *widened* ]]
}

@test "the search finds inputs that lean together behind another margin, and finishes k out of n" {
  without gnuplot
  scenario 'INPUTS(part, 50, "", exponential(1)); INPUT(load, "", normal(0, 1));' \
    'float sum = 0; for (const float part : in.part) sum += part; const float g = min(sum - 18, (6.3F - in.load) / 1000); return {g, g < 0};'
  succeeds rarely RUN=a
  holds data/a/estimate.csv 5.95452e-10
  scenario 'INPUTS(stuck, 20, "", bernoulli(0.4)); INPUT(load, "", normal(0, 1));' \
    'float n = 0; for (const float one : in.stuck) n += one; return {6 - in.load, in.load > 6 || n == 20};'
  succeeds rarely RUN=b TRIALS=2M
  holds data/b/estimate.csv 1.19817e-8
  scenario 'INPUTS(down, 25, "", bernoulli(1e-4));' 'float n = 0; for (const float one : in.down) n += one; return {n, n >= 3};'
  succeeds rarely RUN=c TRIALS=2M
  says "the others are too many to list"
  holds data/c/estimate.csv 2.29621e-9
}

@test "which indices are given does not rest on the seed, and those asked for are given or refused" {
  without gnuplot
  scenario 'INPUT(flow, "", normal(10, 1)); INPUT(width, "", truncated(normal(4, 1), 0, 1e30));' \
    'const float depth = pow(in.flow / in.width, 0.6F); return {depth, depth > 3};'
  for seed in 1 2 3; do
    succeeds make outcomes SCENARIO=mine.h TRIALS=64K SEED=$seed RUN=a$seed
    grep -qx "sensitivity_of: hit" data/a$seed/outcomes.txt
  done
  refuses "SENSITIVITY=value cannot be given" make outcomes SCENARIO=mine.h TRIALS=64K SENSITIVITY=value RUN=b
  grep -qx "sensitivity_of: none" data/b/outcomes.txt
}

# The percentiles are SciPy's, at 0.1, 50 and 99.99.
@test "the tabled distributions and Pareto's have SciPy's percentiles, in a header or in RANGES" {
  without gnuplot
  scenario 'INPUT(x, "", gamma(2.5, 3));' 'return in.x;' float
  while read -r ranges low middle high; do
    rm -rf data
    succeeds make outcomes SCENARIO=mine.h "RANGES=${ranges#-}" METHOD=sobol TRIALS=1M PERCENTILES=0.1,99.99 RUN=a
    holds data/a/outcomes-summary.csv "$low" statistic=p0.1
    holds data/a/outcomes-summary.csv "$middle" statistic=p50
    holds data/a/outcomes-summary.csv "$high" statistic=p99.99
  done <<'END'
- 0.315318904 6.52719029 38.6172479
x=beta(0.5,3,-1,4) -0.999998578 -0.604836165 3.66097487
x=pert(1,2,7) 1.02626946 2.51172386 6.45019346
x=student(4,10,2) -4.34636444 10 36.0673434
x=pareto(2.5,2) 2.00080056 2.63901582 79.6214341
x=poisson(40) 22 40 66
END
  grep -q '^mean_above_p99.99,' data/a/outcomes-summary.csv
  refuses "input x needs shapes from 0.05" make exact SCENARIO=mine.h "RANGES=x=beta(0,1,0,1)"
  refuses "input x has its mode outside" make exact SCENARIO=mine.h "RANGES=x=pert(0,2,1)"
  refuses "input x needs from 1 to 1e6 degrees" make exact SCENARIO=mine.h "RANGES=x=student(0,0,1)"
  refuses "input x needs a mean of 0, or" make exact SCENARIO=mine.h "RANGES=x=poisson(-1)"
  refuses "PERCENTILES: write numbers" make outcomes SCENARIO=mine.h PERCENTILES=100 RUN=b
  [[ ! -e data/b ]]
}

TABLED=(SCENARIO=mine.h CORRELATIONS=claims:size=0.5)
tabled_scenario() {
  scenario 'INPUT(claims, "", poisson(3)); INPUT(size, "EUR", gamma(2, 100)); INPUT(noise, "", student(9, 0, 1)); INPUT(share, "", truncated(pert(0, 0.8, 1), 0.1, 1e30));' \
    'const float loss = in.claims * in.size * in.share + in.noise; return {loss, loss > 3000};'
}

@test "tabled and correlated inputs give one probability by every method, and a report that a client can read" {
  needs typst gnuplot pdftotext
  tabled_scenario
  succeeds make estimate "${TABLED[@]}" METHOD=sobol TRIALS=2M RUN=a
  for method in plain importance; do
    succeeds make estimate RUN=a METHOD=$method TRIALS=1M
    holds data/a/estimate.csv "$(fields data/a/estimate.csv probability method=sobol)"
  done
  succeeds make outcomes RUN=a TRIALS=256K PERCENTILES=99.5
  rm mine.h
  succeeds make report RUN=a
  run bash -c 'pdftotext -layout data/a/report.pdf - | tr -s " \n" " "'
  for words in "$(date -u +%F)" "A trial is a hit when loss > 3000" "in.claims * in.size" "a Poisson count, with mean 3" \
    "PERT from 0 to 1, most likely 0.8, and never below 0.1" "Mean above P99.5"; do
    says "$words"
  done
  never_says "private remark"
}

@test "a brief job needs no toolkit, and counts what a long one does" {
  without gnuplot
  fake_gpus "7.0 V100"
  succeeds make estimate TRIALS=1M RUN=a
  never_says V100
  succeeds make estimate TRIALS=1M BACKENDS=cuda RUN=b
  says "on: V100"
  same "$(fields data/a/estimate.csv hits)" "$(fields data/b/estimate.csv hits)"
}

@test "a brief job with many inputs gets the optimised worker, which counts the same" {
  without gnuplot
  scenario 'INPUTS(z, 32, "", uniform(0, 1));' 'return {in.z[0] - in.z[31], in.z[0] < in.z[31]};'
  own_build
  optimised() { find "$BUILD_DIR" -name estimate-plain | wc -l; }
  succeeds make estimate SCENARIO=mine.h TRIALS=1M THREADS=2 RUN=a
  same "$(optimised)" 0
  succeeds make estimate SCENARIO=mine.h TRIALS=1M THREADS=1 RUN=b
  same "$(optimised)" 1
  same "$(fields data/a/estimate.csv hits)" "$(fields data/b/estimate.csv hits)"
}

@test "GPU: accidents, tabled inputs and steps are counted as on the CPU" {
  needs_gpu
  alike() {
    rm -rf data
    make estimate "$@" BACKENDS=cuda RUN=gpu &>gpu.log || true
    make estimate "$@" BACKENDS=openmp RUN=cpu &>cpu.log || true
    same "$(fields data/gpu/estimate.csv hits,low,high)" "$(fields data/cpu/estimate.csv hits,low,high)"
    same "$(grep -c "One such trial" gpu.log)" "$(grep -c "One such trial" cpu.log)"
  }
  scenario 'INPUT(x, "", uniform(-0.01, 1)); INPUT(y, "", uniform(0, 1));' 'const float g = sqrt(in.x) - in.y; return {g, g < 0 || in.y < 0.1F};'
  alike SCENARIO=mine.h TRIALS=100000001
  alike SCENARIO=mine.h METHOD=sobol TRIALS=8G
  refuses "One such trial has x = -" make outcomes BACKENDS=cuda SCENARIO=mine.h TRIALS=1M RUN=c
  tabled_scenario
  alike "${TABLED[@]}" TRIALS=100M
  scenario 'INPUTS(down, 25, "", bernoulli(1e-4));' 'float n = 0; for (const float one : in.down) n += one; return {n, n >= 3};'
  alike SCENARIO=mine.h METHOD=importance TRIALS=4M
}
