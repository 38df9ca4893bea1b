# shellcheck shell=bash
# Installs the system packages that ./run needs, with apt, dnf, pacman or brew. It is sourced, and
# keeps to what macOS's bash 3.2 has.
#
# A library that a list leaves out is one that CMake fetches (cmake/Dependencies.cmake).

package_manager() {
    local manager
    for manager in apt-get dnf pacman brew; do
        # Other systems can have apt-get too, for building Debian's packages.
        [[ $manager != apt-get ]] || dpkg-query -W libc6 >/dev/null 2>&1 || continue
        command -v $manager >/dev/null && echo $manager && return
    done
    echo none
}

# packages_for MANAGER PURPOSE. A purpose with no row is taken to be the name of a Debian package.
packages_for() {
    case $1:$2 in
    apt-get:toolchain) echo g++ cmake ninja-build ;;
    dnf:toolchain) echo gcc-c++ cmake ninja-build ;;
    pacman:toolchain) echo gcc cmake ninja ;;
    brew:toolchain) echo cmake ninja ;;

    apt-get:game)
        echo pkg-config libsdl2-dev libsdl2-mixer-dev zlib1g-dev libbox2d-dev libcli11-dev libfmt-dev \
            libimgui-dev libstb-dev libtomlplusplus-dev nlohmann-json3-dev flite1-dev
        # Debian 12 has the first and 13 the second. Either would remove a Boost that is installed.
        [[ -d /usr/include/boost ]] || echo libboost1.81-dev libboost1.83-dev
        ;;
    dnf:game)
        echo pkgconf-pkg-config 'pkgconfig(sdl2)' SDL2_mixer-devel 'pkgconfig(zlib)' cli11-devel \
            fmt-devel tomlplusplus-devel json-devel flite-devel boost-devel
        ;;
    pacman:game) echo pkgconf sdl2 sdl2_mixer zlib cli11 fmt tomlplusplus nlohmann-json flite boost ;;
    brew:game) echo pkgconf sdl2 sdl2_mixer cli11 fmt tomlplusplus nlohmann-json boost ;;

    dnf:tests) echo ccache catch-devel ;;
    *:tests) echo ccache catch2 ;;

    apt-get:window) echo xvfb xdotool x11-xkb-utils libgl1-mesa-dri locales git desktop-file-utils ;;
    dnf:window)
        echo xorg-x11-server-Xvfb xdotool setxkbmap mesa-dri-drivers glibc-locale-source git \
            desktop-file-utils diffutils
        ;;
    pacman:window) echo xorg-server-xvfb xdotool xorg-setxkbmap mesa git desktop-file-utils diffutils ;;

    apt-get:python | dnf:python) echo python3 ;;
    *:python) echo python ;;

    *:docs) echo doxygen ;;

    apt-get:windows) echo g++-mingw-w64-x86-64-posix icoutils librsvg2-bin ;;
    # What debian_sources.sh needs.
    apt-get:sources)
        echo xz-utils
        [[ -d /usr/include/boost ]] || echo libboost1.81-dev libboost1.83-dev
        ;;
    apt-get:deb) echo dpkg-dev file ;;
    apt-get:*) echo "$2" ;;
    esac
}

is_installed() {
    case $1 in
    apt-get) [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$2" 2>/dev/null) =~ (^|$'\n')installed ]] ;;
    dnf) rpm --query --whatprovides "$2" >/dev/null 2>&1 ;;
    pacman) pacman --deptest "$2" >/dev/null ;;
    brew) brew list "$2" >/dev/null 2>&1 ;;
    esac
}

# Asking for a package that this release lacks would stop the others from being installed. Until
# apt has its lists, it knows of no package at all. For a name that only appears in another
# package's Conflicts, apt-cache succeeds and prints nothing.
is_unknown_to_apt() {
    [[ -n $(apt-cache show hello 2>/dev/null) && -z $(apt-cache show "$1" 2>/dev/null) ]]
}

missing_packages() {
    local manager=$1 purpose package
    for purpose in "${@:2}"; do
        for package in $(packages_for "$manager" "$purpose"); do
            is_installed "$manager" "$package" && continue
            [[ $manager == apt-get ]] && is_unknown_to_apt "$package" && continue
            printf '%s ' "$package"
        done
    done
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages PURPOSE...
install_packages() {
    local manager missing
    manager=$(package_manager)
    if [[ $manager == none ]]; then
        echo "run: found none of apt, dnf, pacman and brew. Trying the build, which needs a C++20" \
            "compiler, CMake, Ninja, pkg-config, SDL2, SDL2_mixer and zlib." >&2
        return
    fi
    [[ -n $(missing_packages "$manager" "$@") ]] || return 0
    if [[ $manager == apt-get ]]; then
        as_root apt-get update -qq >&2 || echo "run: using the package lists already here" >&2
    fi
    read -r -a missing <<<"$(missing_packages "$manager" "$@")"
    ((${#missing[@]})) || return 0
    echo "run: installing ${missing[*]}" >&2
    case $manager in
    apt-get)
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}"
        ;;
    dnf) as_root dnf install -y "${missing[@]}" ;;
    pacman) as_root pacman --sync --needed --noconfirm "${missing[@]}" ;;
    brew) brew install "${missing[@]}" ;;
    esac >&2
}
