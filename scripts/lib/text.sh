# The one place where a user's bytes become text.

# as_text FILE: prints it as UTF-8. Windows marks the UTF-16 that it writes; all else must be UTF-8.
as_text() {
  local encoding=UTF-8
  [[ -f $1 && -r $1 ]] || die "cannot read '$1'"
  case $(head -c 2 <"$1") in $'\xff\xfe' | $'\xfe\xff') encoding=UTF-16 ;; esac 2>/dev/null
  iconv -f "$encoding" -t UTF-8 <"$1" || die "$1 is not text in $encoding: save it as UTF-8 (from a spreadsheet, as CSV UTF-8)"
}
