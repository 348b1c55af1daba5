# One of the two required graphs for the series `wanted`: `along` the trials or along the size.

# A key has room for 24 curves. Of more, take every second or third, ending on the largest.
function is_drawn(at, count) { return (count - at) % int((count + 23) / 24) == 0 }

END {
  for (s = 1; s <= size_count[wanted]; s++) {
    for (t = 1; t <= trials_count[wanted]; t++) {
      size = size_at[wanted, s]
      trials = trials_at[wanted, t]
      if (along == "size" ? !is_drawn(t, trials_count[wanted]) : !is_drawn(s, size_count[wanted])) continue
      if (along == "size" && s == 1) add_curve(short_count(trials))
      if (!((wanted, size, trials) in rate)) continue
      if (along == "size") add_point(short_count(trials), size, size, rate[wanted, size, trials])
      else add_point(size, trials, short_count(trials), rate[wanted, size, trials])
    }
  }
  print_chart()
}
