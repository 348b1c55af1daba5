# Installs packages, with apt or from conda-forge.

MICROMAMBA_RELEASE=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0
MICROMAMBA_X86_SHA256=9496f94a8b78c536573c93d946ec9bba74bd9ff79ee55aaa4b546e30db8f511b

# The oldest release of each tool that will do.
declare -A OLDEST=([gnuplot]=4.6 [typst]=0.13 [bats]=1.5 [shellcheck]=0.8)
NEEDS=()

is_recent() {
  local version
  version=$("$1" --version 2>/dev/null | grep -oE '[0-9]+\.[0-9]+' | sed -n 1p) || return
  [[ $(printf '%s\n' "${OLDEST[$1]}" "$version" | sort -V | sed -n 1p) == "${OLDEST[$1]}" ]]
}

# .tools/env/bin comes last on PATH, so that its packages' many programs hide none of the machine's.
# Only a tool that is too old here gets a link in the folder that comes first.
prefer_newer_tools() {
  local tool
  for tool in "${!OLDEST[@]}"; do
    if [[ ! -x .tools/env/bin/$tool ]] || is_recent "$tool"; then continue; fi
    mkdir -p .tools/newer && ln -sf "../env/bin/$tool" .tools/newer/
  done
  hash -r
}

# need TEST DEBIAN_PACKAGE CONDA_PACKAGE: a dash means that there is no such package.
need() { NEEDS+=("$2 $3 $1"); }

# missing_packages 1|2: the Debian or the conda-forge names of what still fails its test.
missing_packages() {
  local entry names=()
  for entry in "${NEEDS[@]}"; do
    read -r 'names[1]' 'names[2]' 'names[0]' <<<"$entry"
    eval "${names[0]}" || say "${names[$1]}"
  done
}

can_use_apt() { ((EUID == 0)) && have apt-get; }

apt_install() {
  say "Installing with apt: $*"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

download() { curl -fsSL --connect-timeout 20 "$MICROMAMBA_RELEASE/$1"; }

# Prints micromamba's bytes, and fails unless they have the checksum. Arm's is the one published with it.
checked_micromamba() {
  local file sum
  case $(uname -m) in
    x86_64) file=micromamba-linux-64 sum=$MICROMAMBA_X86_SHA256 ;;
    aarch64) file=micromamba-linux-aarch64 sum=$(download "$file.sha256") || return ;;
    *) return 1 ;;
  esac
  download "$file" >"$SCRATCH/micromamba" || return
  [[ $(sha256sum <"$SCRATCH/micromamba") == "${sum:0:64}  -" ]] || { warn "the download has the wrong checksum" && return 1; }
  cat "$SCRATCH/micromamba"
}

# Prints the conda client to use, after fetching micromamba if the machine has none.
conda_client() {
  type -p micromamba || type -p mamba || type -p conda && return
  if [[ ! -x .tools/micromamba ]]; then
    mkdir -p .tools
    if ! write_file .tools/micromamba checked_micromamba; then
      warn "cannot download micromamba. Put it, mamba or conda on PATH, and run this again."
      return 1
    fi
    chmod +x .tools/micromamba
  fi
  say .tools/micromamba
}

# conda_install FOLDER PACKAGE...
conda_install() {
  local client verb=create
  client=$(conda_client) || return
  [[ ! -d $1/conda-meta ]] || verb=install
  say "Installing from conda-forge into $1: ${*:2}"
  MAMBA_ROOT_PREFIX=$PWD/.tools/cache CONDA_PKGS_DIRS=$PWD/.tools/cache/pkgs \
    "$client" "$verb" --yes --quiet --prefix "$(readlink -m "$1")" --override-channels --channel conda-forge "${@:2}" >/dev/null
}

# shellcheck disable=SC2086 # lists of package names
install_needs() {
  local packages
  packages=$(missing_packages 1 | grep -vx -- -) || true
  if [[ $packages ]] && can_use_apt; then apt_install $packages || true; fi
  packages=$(missing_packages 2 | grep -vx -- -) || true
  if [[ $packages ]]; then conda_install .tools/env $packages || true; fi
  prefer_newer_tools
  packages=$(paste -d / <(missing_packages 1) <(missing_packages 2) | sed 's|^-/||; s|/.*||' | paste -sd ' ' -)
  [[ $packages ]] || return 0
  warn "could not install: $packages"
  return 1
}
