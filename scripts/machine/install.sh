# Installs packages, with apt or from conda-forge.

MICROMAMBA_RELEASES=https://github.com/mamba-org/micromamba-releases/releases/latest/download
NEEDS=()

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

# Prints the conda client to use, after fetching micromamba if the machine has none.
conda_client() {
  local platform=linux-64
  type -p micromamba || type -p mamba || type -p conda && return
  if [[ ! -x .tools/micromamba ]]; then
    [[ $(uname -m) != aarch64 ]] || platform=linux-aarch64
    mkdir -p .tools
    if ! write_file .tools/micromamba curl -fsSL --connect-timeout 20 "$MICROMAMBA_RELEASES/micromamba-$platform"; then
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
  packages=$(paste -d / <(missing_packages 1) <(missing_packages 2) | sed 's|^-/||; s|/.*||' | paste -sd ' ' -)
  [[ $packages ]] || return 0
  warn "could not install: $packages"
  return 1
}
