# shellcheck shell=bash
# A throwaway Windows, for the scripts that try the Windows build.

# shellcheck disable=SC2034 # The scripts that source this file use it.
wine_packages=(gcc-mingw-w64-x86-64-win32 wine wine64)

# Makes a Wine prefix in the given folder, which every later `wine` uses.
start_wine() {
    export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
    env -u DISPLAY wine wineboot --init >/dev/null 2>&1
    wineserver --wait
    local dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $dll ]] || x86_64-w64-mingw32-gcc -shared -o "$dll" tests/wine/bcryptprimitives.c -ladvapi32
}
