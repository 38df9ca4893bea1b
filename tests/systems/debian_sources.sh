# shellcheck shell=bash
# Gives CMake the pinned releases with no download from GitHub. Debian 13's source packages hold the
# same versions. It is sourced.

# source_options FOLDER LIBRARY... unpacks each there, and prints the CMake option that points at it.
source_options() {
    local folder=$1 mirror library package uri file hash
    local -A packages=([box2d]=box2d [catch2]=catch2 [cli11]=cli11 [fmt]=fmtlib [imgui]=imgui
        [json]=nlohmann-json3 [stb]=libstb [tomlplusplus]=tomlplusplus)
    local apt=(-o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache" -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$folder/lists/partial" "$folder/cache"
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | sed -n 1p)
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" \
        >"$folder/sources.list"
    apt-get "${apt[@]}" update -qq >&2

    for library in "${@:2}"; do
        package=${packages[$library]}
        read -r uri file _ hash < <(apt-get "${apt[@]}" source -qq --print-uris "$package" |
            grep '\.orig\.tar\.[a-z]* ')
        /usr/lib/apt/apt-helper "${apt[@]}" -qq download-file "${uri//\'/}" "$folder/$file" "$hash" >&2
        mkdir -p "$folder/$library"
        tar -xf "$folder/$file" -C "$folder/$library" --strip-components=1
        echo "-DFETCHCONTENT_SOURCE_DIR_${library^^}=$folder/$library"
    done
}
