# Sourced after environment.sh, by the scripts that run Windows programs. For Debian on x86-64.

install_graphics binutils graphicsmagick wine wine64 x11-utils xauth xvfb
export WINEPREFIX="${XDG_CACHE_HOME:-$HOME/.cache}/cardwright-wine" WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export ALSA_CONFIG_PATH="$WINEPREFIX/silence.conf"

make_wine_prefix() {
    [ ! -e "$ALSA_CONFIG_PATH" ] || return 0
    mkdir -p "$WINEPREFIX"
    xvfb-run -a sh -c 'wineboot --init && wine winecfg -v win10 && wineserver --wait' </dev/null
    # Extensions written in Rust need this library, which Wine 8 lacks.
    library="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    if [ ! -e "$library" ]; then
        printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$WINEPREFIX/forward.def"
        ld -m i386pep --shared -e 0 -o "$library" "$WINEPREFIX/forward.def"
    fi
    echo 'pcm.default { type null }' >"$ALSA_CONFIG_PATH"  # a sound device for Wine
}
