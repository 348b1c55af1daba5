# speedup.csv as points for pivot.awk: a curve for each setting of the axes that do not count workers.

BEGIN {
  read_facts(VIEW_DIR "/speedup.txt", fit)
  about["speedup", "label"] = "Speedup over " fit["axis"] "=" fit["fewest"]
  print points_header()
}

{
  curve = shown_setting(setting_beside(fit["axis"]))
  list_graph("speedup", "speedup", fact["program"], fit["axis"], "", "speedup")
  print point("curves/speedup", fit["axis"], get(fit["axis"]), curve == "" ? "measured" : curve, "speedup", get("speedup"), "")
}
