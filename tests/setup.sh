# shellcheck shell=bash
# Sourced by scripts that need more than Rust. Installs what is missing, sets $root, and puts the tools on PATH.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Usage: need_debian PACKAGE...
need_debian() {
  local as_root=()
  # Not a pipe: dpkg-query fails on a package that was never installed, and pipefail would take that for "none missing".
  if grep -qvx installed <(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1); then
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
  fi
}

# Usage: need_command COMMAND PACKAGE...
need_command() {
  command -v "$1" >/dev/null || need_debian "${@:2}"
}

# Usage: need_npm FOLDER, which holds a package-lock.json.
need_npm() {
  need_command npm nodejs npm
  local installed=$1/node_modules/.installed-lock
  if ! cmp -s "$1/package-lock.json" "$installed"; then
    (cd "$1" && npm ci --no-audit --no-fund >&2)
    cp "$1/package-lock.json" "$installed"
  fi
  PATH=$1/node_modules/.bin:$PATH
}

# Usage: need_pip REQUIREMENTS_FILE
need_pip() {
  local venv=$root/target/venv
  if [[ ! -x $venv/bin/pip ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
    python3 -m venv "$venv"
  fi
  "$venv/bin/pip" install -q --disable-pip-version-check -r "$1" >&2
  PATH=$venv/bin:$PATH
}

# Usage: need_conda NAME PACKAGE..., which installs them from conda-forge in target/NAME.
need_conda() {
  local prefix=$root/target/$1
  if [[ $(cat "$prefix/.installed" 2>/dev/null) != "${*:2}" ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "This needs micromamba, to install from conda-forge: ${*:2}" >&2
      exit 1
    fi
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}" >&2
    echo "${*:2}" >"$prefix/.installed"
  fi
}

need_kotlin() {
  need_conda kotlin kotlin=2.3.20 ktlint=1.8.0 openjdk=21
  # The launchers find their files through these.
  export CONDA_PREFIX=$root/target/kotlin JAVA_HOME=$root/target/kotlin/lib/jvm
  PATH=$root/target/kotlin/bin:$PATH
}

need_shader_compilers() {
  need_command glslangValidator glslang-tools
  need_command spirv-opt spirv-tools
}

need_skia_python() {
  need_debian libegl1 libgl1 libexpat1 libfontconfig1
  need_pip "$root/tests/requirements.txt"
}

need_mesa() {
  need_debian libegl1 libgl1 libgles2 libegl-mesa0 libgl1-mesa-dri
}

need_firefox() {
  need_command firefox-esr firefox-esr
  # Without libpci, Firefox's probe of the driver fails and it offers no WebGL.
  need_debian xvfb xauth libpci3
}

need_consumers() {
  need_command chromium chromium
  need_mesa
  need_firefox
  need_npm "$root/tests"
  need_skia_python
}
