# The one place where a user's bytes become text.

# as_text FILE: prints it as UTF-8, less any bytes that are not text. Windows marks the UTF-16 that it writes.
as_text() {
  local encoding=UTF-8 text=$SCRATCH/as-text.$BASHPID difference
  [[ -f $1 && -r $1 ]] || die "cannot read '$1'"
  case $(head -c 2 <"$1") in $'\xff\xfe' | $'\xfe\xff') encoding=UTF-16 ;; esac 2>/dev/null
  iconv -c -f "$encoding" -t UTF-8 <"$1" >"$text" 2>/dev/null || true # its status says only that it dropped some
  if [[ $encoding == UTF-8 ]] && ! difference=$(cmp -- "$1" "$text" 2>&1); then
    [[ $difference =~ line\ ([0-9]+)$ ]] || true
    warn "$1, line ${BASH_REMATCH[1]:-1}: left out bytes that are not UTF-8. To keep them, save it as UTF-8."
  fi
  cat "$text"
}
