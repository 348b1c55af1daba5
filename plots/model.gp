# What the two graphs of model.csv share.
load "plots/style.gp"
data = opened("model")
limit = column_named("limit")
limit_number(text) = position("launch dispatch occupancy memory", text)
