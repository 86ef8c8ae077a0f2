# Sourced by scripts/play and scripts/test: makes .venv, and installs what is missing.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv="$root/.venv"

# install_system PACKAGE...: on Debian and Ubuntu, installs those that are missing. Asks first, unless root.
install_system() {
    command -v dpkg-query >/dev/null 2>&1 && command -v apt-get >/dev/null 2>&1 || return 0
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        answer=n
        if [ -t 0 ] && command -v sudo >/dev/null 2>&1; then
            printf 'Cardwright needs these system packages:%s\nInstall them with sudo? [Y/n] ' "$missing" >&2
            read -r answer || answer=n
        fi
        case $answer in
            '' | [Yy]*) as_root=sudo ;;
            *)
                echo "Going on without them. To install them, run as root: apt-get install$missing" >&2
                return 0
                ;;
        esac
    fi
    echo "Installing:$missing" >&2
    $as_root apt-get update -qq </dev/null >&2 || true
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing </dev/null >&2 ||
        echo "They could not be installed. Going on without:$missing" >&2
}

install_graphics() {
    install_system libgl1 libgl1-mesa-dri libegl1 libfontconfig1 libopenal1 libx11-6 libxrender1 \
        fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core "$@"
}

find_python() {
    for python in "${PYTHON:-python3}" python3 python3.14 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return 0
    done
    echo 'Cardwright needs Python 3.11 or later. Install it, or set PYTHON to its path.' >&2
    return 1
}

# make_environment [EXTRA]: installs the checkout in .venv, and again only after it moves or pyproject.toml changes.
make_environment() {
    stamp="$venv/installed${1:+-$1}"
    wanted="$(cksum <"$root/pyproject.toml") $root"
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || ! "$venv/bin/python" -c '' 2>/dev/null || return 0
    echo "Setting up $venv" >&2
    if [ "$(cat "$venv/checkout" 2>/dev/null)" != "$root" ] || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        find_python
        "$python" -c 'import ensurepip' 2>/dev/null ||
            install_system "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
        "$python" -m venv --clear "$venv" >&2
        echo "$root" >"$venv/checkout"
    fi
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}") </dev/null >&2
    echo "$wanted" >"$stamp"
}
