# shellcheck shell=bash
# The system packages that the other scripts need, under their Debian and Ubuntu names, and the build itself.

build_packages=(build-essential pkg-config libasound2-dev libudev-dev libwayland-dev)
# shellcheck disable=SC2034 # The scripts that source this file use it.
window_packages=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)

# Installs the build's packages and the given ones, where they are missing.
need_to_build() {
    if ! command -v cargo >/dev/null; then
        echo "Rust is missing. Install 1.95 or later from https://rustup.rs." >&2
        exit 1
    fi
    if command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; then
        install_missing "${build_packages[@]}" "$@"
    elif [[ $(uname) == Linux ]]; then
        name_missing "$@"
    fi
}

# Builds the game, and prints where Cargo put it. It needs jq.
build_game() {
    cargo build --locked --message-format=json-render-diagnostics | jq -r '.executable // empty'
}

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep 'ok installed' >/dev/null || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing system packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "The package lists could not all be updated. Trying those at hand." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Other distributions have other package names, so this looks for the programs and libraries themselves.
name_missing() {
    local name programs=(cc pkg-config) missing=()
    for name in "$@"; do
        case $name in
            xvfb) programs+=(Xvfb) ;;
            xdotool | parallel | shellcheck | hyperfine | jq) programs+=("$name") ;;
        esac
    done
    for name in "${programs[@]}"; do
        command -v "$name" >/dev/null || missing+=("$name")
    done
    for name in alsa libudev wayland-client; do
        pkg-config --exists "$name" 2>/dev/null || missing+=("the development files of $name")
    done
    ((${#missing[@]})) || return 0
    echo "Install these with your package manager, then run this again:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    exit 1
}
