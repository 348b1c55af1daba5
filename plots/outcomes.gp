# What the graphs of make outcomes share.
load "plots/style.gp"
set title or_else(fact("title"), "The range of outcomes")."\n".study_in(facts)
about(key) = after(key.": ", run."/outcomes.txt")
has_hit = about("has_hit") ne "no"
outcome = or_else(fact("outcome"), "Value")

# Enough digits that ticks between low and high differ, as between 1000000 and 1000001.
digits(low, high) = min(17, 3 + ceil(log10(max(abs(low), abs(high)) / (high - low))))
