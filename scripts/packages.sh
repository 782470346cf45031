# shellcheck shell=bash
# The system packages that the other scripts need, under their Debian and Ubuntu names, and the builds themselves.

# A failed step stops a function also inside $(…). The bash of macOS is too old for this.
shopt -s inherit_errexit 2>/dev/null || true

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

# Builds the game, and prints where Cargo put it. Options go to `cargo build`. It needs jq.
build_game() {
    cargo build --locked --message-format=json-render-diagnostics "$@" | jq -r '.executable // empty'
}

# Installs Rust's standard library for another platform, if it is missing.
need_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" >&2 || {
        echo "Rust's library for $1 is missing. Install it with: rustup target add $1" >&2
        return 1
    }
}

# Prints the path of a wasm-bindgen of the lock file's version, and installs one in the user's cache if there is none.
wasm_bindgen() {
    local version root program
    version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
    root=${XDG_CACHE_HOME:-$HOME/.cache}/headlong/tools
    for program in wasm-bindgen "$root/bin/wasm-bindgen"; do
        [[ $("$program" --version 2>/dev/null) != "wasm-bindgen $version" ]] || { echo "$program" && return; }
    done
    env -u CARGO_TARGET_DIR cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$root" >&2
    echo "$root/bin/wasm-bindgen"
}

# Builds the page in the given folder, ready to be served.
build_page() {
    local bindgen program
    need_target wasm32-unknown-unknown
    bindgen=$(wasm_bindgen)
    program=$(build_game --target wasm32-unknown-unknown --profile web)
    mkdir -p "$1/assets"
    "$bindgen" --target web --no-typescript --remove-name-section --out-name headlong --out-dir "$1" "$program"
    cp web/{main.js,page.js,files.js,sound.js,style.css,icon.svg} "$1"
    sed "s/PROGRAM_BYTES/$(($(wc -c <"$1/headlong_bg.wasm")))/" web/index.html >"$1/index.html"
    cp -R assets/balance "$1/assets"
    {
        echo "# A page cannot look into a folder. Name each file in balance's subfolders here, a line each, as weapons/blades.ron."
        (cd assets/balance && find . -mindepth 2 -maxdepth 2 -iname '*.ron' | cut -c3- | sort)
    } >"$1/assets/parts.txt"
}

# Installs the page's linters and its tests' browser driver, unless they are as new as their lock file.
need_node_modules() {
    command -v npm >/dev/null || need_to_build nodejs npm
    [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] || npm ci --prefix web --no-audit --no-fund >&2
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
            gcc-mingw-w64-x86-64-win32) programs+=(x86_64-w64-mingw32-gcc) ;;
            gcc-aarch64-linux-gnu) programs+=(aarch64-linux-gnu-gcc) ;;
            qemu-user) programs+=(qemu-aarch64) ;;
            xdotool | parallel | shellcheck | hyperfine | jq | zip | unzip | python3 | npm) programs+=("$name") ;;
            wine | chromium | openbox | pulseaudio | xclip) programs+=("$name") ;;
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
