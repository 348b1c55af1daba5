# Prints bench.csv. Ours and baselines alike are tried at several block sizes, and keep their best.
# Rows of an `earlier` bench.csv stay unless they were measured again.

BEGIN { FS = "," }
earlier && (FNR == 1 || $1 in best) { next }
!($1 in best) { order[++count] = $1 }
$3 + 0 > best[$1] + 0 { best[$1] = $3; line[$1] = $0 }

END {
  print "name,numtrials,megatrials_per_second,spread,blocksize,threads,probability"
  for (i = 1; i <= count; i++) print line[order[i]]
}
