# Reading a run's files. Their text arrives as values, so a quote in it is only a character.
if (!exists("run")) { run = "data/h100" }

before(text, mark) = strstrt(text, mark) == 0 ? text : strstrt(text, mark) == 1 ? "" : text[1:strstrt(text, mark) - 1]
past(text, mark) = text[strstrt(text, mark) + strlen(mark):*]
replaced(text, old, new) = strstrt(text, old) == 0 ? text : before(text, old).new.replaced(past(text, old), old, new)
quoted(path) = "'".replaced(path, "'", "'\\''")."'"
or_else(text, other) = text ne "" ? text : other

# A report may take its CPU from another run.
facts = run."/machine.txt"
if (!exists("cpu_facts")) { cpu_facts = facts }

# Every line of the run's text files, each after its file's path. One that is not there has none.
paths = quoted(facts)." ".quoted(cpu_facts)
do for [file in "outcomes speedup curves/graphs curves/labels curves/A curves/B"] { paths = paths." ".quoted(run."/".file.".txt") }
if (!exists("known")) { known = "\n".system("grep -aHs '' ".paths." | tr -d '\\000-\\011\\013-\\037\\177'")."\n" }

# What follows the start of a line in one of those.
following(mark) = strstrt(known, mark) == 0 ? "" : before(past(known, mark), "\n")
after(start, path) = following("\n".path.":".start)
fact(key) = after(key.": ", facts)

gpu_in(path) = or_else(after("gpu: ", path), "an unnamed GPU")
cpu_in(path) = or_else(after("cpu: ", path), "an unnamed CPU")
study_in(path) = (after("origin: ", path) eq "imported" ? "imported, " : ""). \
  or_else(after("scenario: ", path), "unnamed scenario").", range table: ".or_else(after("table: ", path), "not recorded")

# A script sets data = opened("bench") for bench.csv, and then finds each column by name. 0 means that there is none.
headings_of(path) = system("exec sed 's/[[:cntrl:]]//g; y/ ,/~ /; q' ".quoted(path))
opened(stem) = (headings = headings_of(run."/".stem.".csv"), run."/".stem.".csv")
heading_at(place) = replaced(word(headings, place), "~", " ")
position(list, text) = int(sum [w = 1:words(list)] (word(list, w) eq text ? w : 0))
column_named(text) = position(headings, text)

# Commands that print a file's rows, and one column of data. A list has a command's lines as its words.
rows_of(path) = "sed '1d; s/[[:cntrl:]]//g' ".quoted(path)
cells_at(place) = rows_of(data).sprintf(" | cut -d , -f %d", place)
list_of(command) = system(command." | tr '\\n' ' '")
has_numbers(place) = place > 0 && system(cells_at(place)." | tr -cd 1-9") ne ""

# Counts are reals, because before 5.4 gnuplot's integers have 32 bits.
count_of(text) = real(text.".0")

# 4194304 is 4M.
is_whole(number) = sprintf("%.4f", number) eq sprintf("%.0f.0000", number)
scaled(count, unit) = unit < 4 && count >= 1024 && is_whole(count / 1024) ? scaled(count / 1024, unit + 1) : \
  sprintf("%.0f", count).(unit > 0 ? word("K M G T", unit) : "")
short_count(count) = scaled(real(count), 0)
