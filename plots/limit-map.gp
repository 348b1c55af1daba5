# A tile for each cell of model.csv: the limit that binds it, and how far the predicted time is off.
load "plots/model.gp"
set title "What binds each cell: CUDA classic on ".gpu_in(facts)."\n".study_in(facts)
unset key
unset grid
set tics scale 0
set xlabel "NUMTRIALS (trials); each tile gives the predicted time's error"
set ylabel "BLOCKSIZE (threads per block)"

size = column_named("blocksize")
trials = column_named("numtrials")
error = column_named("error")
rising(place) = list_of(cells_at(place)." | sort -nu")
sizes = rising(size)
counts = rising(trials)
rank(list, text) = 1 + words(list[1:strstrt(" ".list, " ".text." ") - 1])
across(row) = rank(counts, strcol(trials))
up(row) = rank(sizes, strcol(size))
tint(which) = which == 1 ? 0xDDDDDD : which == 2 ? 0xFFCCCC : which == 3 ? 0xEEEEBB : 0xBBCCEE
percent(share) = abs(share) < 0.005 ? "0%" : sprintf("%+.0f%%", 100 * share)
set xrange [0.5 : words(counts) + 0.5]
set yrange [0.5 : words(sizes) + 0.5]
lettering = canvas_width < 900 ? ",9" : ",11"

plot data every ::1 using (across($0)):(up($0)):(0.48):(0.46):(tint(limit_number(strcol(limit)))): \
    xticlabels(short_count(column(trials))):yticlabels(strcol(size)) with boxxyerrorbars linecolor rgb variable, \
  data every ::1 using (across($0)):(up($0) + 0.16):(strcol(limit)) with labels font lettering, \
  data every ::1 using (across($0)):(up($0) - 0.18):(percent(column(error))) with labels font lettering
