# For tests of what a graph shows. gnuplot itself says which points it drew.

# watch GRAPH...: from now on gnuplot draws only those graphs, and keeps their points for `plotted`.
watch() {
  needs gnuplot
  export WATCHED=" $* " PLOTTED=$BATS_TEST_TMPDIR/plotted REAL_GNUPLOT=${REAL_GNUPLOT:-$(readlink -f "$(command -v gnuplot)")}
  mkdir -p "$PLOTTED"
  stand_in gnuplot <<'END'
[[ $3 =~ name=\'([^\']*)\' ]] || exec "$REAL_GNUPLOT" "$@"
name=${BASH_REMATCH[1]}
[[ $WATCHED == *" $name "* ]] || exit 0
exec "$REAL_GNUPLOT" "${@:1:4}" -e "set format xy '%.10g'; set table '$PLOTTED/$name'; replot; unset table" "${@:5}"
END
}

# Prints TITLE|X Y for each point of the graph that lies within its axes.
all_plotted() {
  awk '/^# Curve [0-9]+ of/ { title = "" }
    /^# Curve title: / { title = $0; sub(/^[^"]*"/, "", title); sub(/"$/, "", title) }
    !/^#/ && $NF == "i" && $2 != "NaN" { print title "|" $1 " " $2 }' "$PLOTTED/$1"
}

# plotted GRAPH CURVE: that curve's points, as "X Y; X Y".
plotted() { all_plotted "$1" | awk -F '|' -v curve="$2" '$1 == curve { printf "%s%s", count++ ? "; " : "", $2 }'; }

curves_of() { all_plotted "$1" | cut -d '|' -f 1 | uniq | grep . | paste -sd ';' -; }

# The words on a picture, a line for each piece.
lettering() { sed 's/<[^>]*>/\n/g' "$1" | sed -n 's/^[[:space:]]*//; s/&lt;/</g; s/&amp;/\&/g; /./p'; }

# shows PICTURE TEXT...
shows() {
  local text
  for text in "${@:2}"; do
    lettering "$1" | grep -F -- "$text" >/dev/null || { echo "$1 lacks: $text" && return 1; }
  done
}

# old_run KIND [NAME]: a copy of that run of the first release.
old_run() { mkdir -p data && cp -R "tests/format1/$1" "data/${2:-$1}"; }
