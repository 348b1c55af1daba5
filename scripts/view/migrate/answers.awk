# Prints the file $WANTED as format 2 has it, from what format 1 kept in its place.

function interval(p, trials) { return sprintf("%.12g,%.12g", wilson_end(p, trials, -1), wilson_end(p, trials, 1)) }

BEGIN {
  wanted = ENVIRON["WANTED"]
  header["probability.csv"] = "probability,low,high,trials"
  header["estimate-error.csv"] = "method,trials,half_width,error"
  header["outcomes-convergence.csv"] = "trials,hits,low,high"
  header["bench.csv"] = "name,numtrials,megatrials_per_second,spread,blocksize,threads,probability,side"
  print header[wanted]
}

wanted == "probability.csv" && get("probability") != "" && get("numtrials") + 0 > most_trials + 0 {
  most_trials = get("numtrials")
  p = get("probability") + 0
}

wanted == "estimate-error.csv" {
  printf "%s,%s,%.6g,%s\n", (get("method") == "" ? "plain" : get("method")), get("trials"), (get("high") - get("low")) / 2,
    (get("reference") == "" ? "" : sprintf("%.6g", get("probability") - get("reference")))
}

# With a reference, the band is where 95% of estimates fall; without, the estimate's own interval.
wanted == "outcomes-convergence.csv" {
  centre = fact["reference"] == "" ? get("hits") / get("trials") : fact["reference"] + 0
  print get("trials"), get("hits"), interval(centre, get("trials"))
}

wanted == "bench.csv" { print $0, (get("name") ~ /^(tuned|fused|openmp)/ ? "ours" : "baseline") }

END { if (most_trials) print sprintf("%.12g", p), interval(p, most_trials), most_trials }
