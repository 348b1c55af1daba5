# The series `wanted` as a rectangle for a spreadsheet: MegaTrials/s, a row a size.

END {
  printf "%s", size_name(wanted)
  for (t = 1; t <= trials_count[wanted]; t++) printf ",%s", trials_at[wanted, t]
  print ""
  for (s = 1; s <= size_count[wanted]; s++) {
    printf "%s", size_at[wanted, s]
    for (t = 1; t <= trials_count[wanted]; t++) {
      cell = wanted SUBSEP size_at[wanted, s] SUBSEP trials_at[wanted, t]
      printf ",%s", (cell in row ? field(row[cell], "megatrials_per_second") : "")
    }
    print ""
  }
}
