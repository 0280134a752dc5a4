# What tools/run, tools/test and .ci/run share. It reads nothing from standard input and writes
# nothing to standard output: both belong to strata.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
preset=${STRATA_PRESET:-release}
build=$root/build/$preset

product_packages=(g++ cmake ninja-build libtbb-dev libxxhash-dev libhwy-dev libfmt-dev libgmp-dev
  libnauty2-dev libtomlplusplus-dev libcli11-dev nlohmann-json3-dev zlib1g-dev)
test_packages=(catch2 python3)

say() { echo "strata: $*" >&2; }

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1 </dev/null) && return
  echo "$log" >&2
  say "this failed: $*"
  return 1
}

# Where there is no apt, CMake will name whatever is missing.
install_missing() {
  command -v apt-get >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f ' ${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true)
  for package; do
    [[ $installed == *" installed:$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "packages are missing. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
  quietly "${apt[@]}" update || true # one broken source need not stop the installation
  quietly "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

cache_has() { grep -qsxF -- "$1" "$build/CMakeCache.txt"; }

# Configures only if it must. Once the tests are on, they stay on.
configure() {
  local testing=$1 flags=()
  if [[ ! -f $build/build.ninja ]] || ! cache_has "CMAKE_HOME_DIRECTORY:INTERNAL=$root"; then
    flags=(--fresh)
  elif [[ $testing == OFF ]] || cache_has BUILD_TESTING:BOOL=ON; then
    return
  fi
  quietly cmake -S "$root" --preset "$preset" -DBUILD_TESTING:BOOL="$testing" "${flags[@]}"
}

# prepare ON|OFF TARGET PACKAGE...
# The lock lets `tools/run generate ... | tools/run solve ...` build once.
prepare() {
  local testing=$1 target=$2
  shift 2
  mkdir -p "$build"
  {
    flock 9
    install_missing "$@"
    configure "$testing"
    if [[ $(ninja -C "$build" -n "$target" 2>&1) != *"no work to do"* ]]; then
      say "building in ${build#"$PWD"/}; the first build takes a few minutes"
      if [[ -t 2 ]]; then
        ninja -C "$build" "$target" >&2 </dev/null
      else
        quietly ninja -C "$build" "$target"
      fi
    fi
  } 9>"$build/lock"
}
