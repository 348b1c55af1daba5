# After the rows, reads planned cells and prints each with the kernels that it lacks.

planned {
  lacking = ""
  split("classic tuned fused", kernels, " ")
  for (i = 1; i <= 3; i++)
    if (!(($1 " " kernels[i], $2, $3) in rate)) lacking = lacking "," kernels[i]
  if (lacking != "") print $0 " " substr(lacking, 2)
}
