# shellcheck shell=bash
# Gives CMake the libraries' sources with no download from GitHub. Debian 13's source packages hold
# the pinned releases. It is sourced.

# unpack_source FOLDER LIBRARY
unpack_source() {
    local folder=$1 library=$2 mirror uri file hash
    local -A packages=([box2d]=box2d [catch2]=catch2 [cli11]=cli11 [flite]=flite [fmt]=fmtlib
        [imgui]=imgui [json]=nlohmann-json3 [sdl2]=libsdl2 [sdl2_mixer]=libsdl2-mixer [stb]=libstb
        [tomlplusplus]=tomlplusplus [zlib]=zlib)
    local apt=(-o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache" -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$folder/lists/partial" "$folder/cache"
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | sed -n 1p)
    [[ -n $mirror ]] ||
        { echo "run: apt knows no Debian mirror. This needs Debian, after apt-get update." && exit 1; }
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" \
        >"$folder/sources.list"
    apt-get "${apt[@]}" update -qq
    read -r uri file _ hash < <(apt-get "${apt[@]}" source -qq --print-uris "${packages[$library]}" |
        grep '\.orig\.tar\.[a-z]* ')
    /usr/lib/apt/apt-helper "${apt[@]}" -qq download-file "${uri//\'/}" "$folder/$file" "$hash"
    mkdir -p "$folder/$library.new"
    tar -xf "$folder/$file" -C "$folder/$library.new" --strip-components=1
}

# Debian has no source package of PFR alone, so this takes it from the installed Boost.
copy_pfr() {
    mkdir -p "$1/pfr.new/include/boost"
    cp -r /usr/include/boost/pfr* "$1/pfr.new/include/boost"
}

# source_options FOLDER LIBRARY... unpacks each there unless it already is, and prints the CMake
# option that points at it.
source_options() {
    local folder=$1 library
    for library in "${@:2}"; do
        if [[ ! -d $folder/$library ]]; then
            if [[ $library == pfr ]]; then copy_pfr "$folder"; else unpack_source "$folder" "$library"; fi >&2
            mv "$folder/$library.new" "$folder/$library"
        fi
        echo "-DFETCHCONTENT_SOURCE_DIR_${library^^}=$folder/$library"
    done
}

# Prints the options for every library that the browser's build and the Windows build compile.
port_source_options() {
    source_options "$PWD/build/sources" box2d cli11 flite fmt imgui json pfr sdl2 sdl2_mixer stb \
        tomlplusplus zlib
}
