# A row of results.csv as a row of bench.csv, under `name`.

FNR > 1 {
  print name "," $column["numtrials"] "," $column["megatrials_per_second"] "," $column["spread"] "," \
    $column["blocksize"] "," $column["threads"] "," $column["probability"]
}
