# For the report: one row a cell, by rising size and trials.

END {
  print header
  for (i = 1; i <= series_count; i++) {
    series = series_at[i]
    for (s = 1; s <= size_count[series]; s++)
      for (t = 1; t <= trials_count[series]; t++)
        if ((cell = series SUBSEP size_at[series, s] SUBSEP trials_at[series, t]) in row) print row[cell]
  }
}
