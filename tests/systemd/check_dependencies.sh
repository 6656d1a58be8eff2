#!/bin/sh
# Checks that a 64-bit Pi can install everything without compiling: each locked run-time
# dependency as a wheel, and each of the installer's packages from apt.
#
#     sh tests/systemd/check_dependencies.sh
#
# It needs uv (UV names the program), apt-get and debian-archive-keyring, and installs nothing.
# MIRROR names a Debian mirror.
set -eu
cd "$(dirname "$0")/../.."
packages=$(sed -n 's/^packages="\(.*\)"$/\1/p' systemd/install.sh)
downloads=$(apt-config dump | sed -En '/^Acquire::(Check-|https?::)/p')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
missing=

sources() {
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
        "${MIRROR:-http://deb.debian.org/debian} $1 main"
}

# From here on, apt knows only this suite for arm64, and keeps all its files in the scratch folder.
fetch_lists() {
    apt=$scratch/$1
    mkdir -p "$apt/lists/partial" "$apt/apt.conf.d" "$apt/preferences.d"
    sources "$1" >"$apt/sources.list"
    echo "$downloads" >"$apt/config"
    printf '%s "%s";\n' Dir::State "$apt" Dir::Etc "$apt" Dir::Cache "$apt" \
        Dir::Cache::pkgcache "" Dir::Cache::srcpkgcache "" Dir::State::status /dev/null \
        APT::Architecture arm64 APT::Architectures:: arm64 APT::Sandbox::User root >>"$apt/config"
    export APT_CONFIG="$apt/config"
    apt-get update -qq --error-on=any
}

# check SUITE PYTHON PLATFORM, where the platform is the newest that the suite's glibc can run.
check() {
    "${UV:-uv}" pip compile pyproject.toml --constraint requirements.lock --only-binary :all: \
        --python-version "$2" --python-platform "$3" --quiet --no-header --no-annotate \
        >"$scratch/wheels"
    echo "$1: wheels for Python $2 on $3: $(paste -sd' ' "$scratch/wheels")"

    fetch_lists "$1"
    for package in $packages; do
        version=$(apt-cache show "$package" 2>/dev/null | sed -n 's/^Version: //p' | head -1)
        echo "$1: $package for arm64: ${version:-NOT FOUND}"
        [ "$version" ] || missing=yes
    done
}

check bookworm 3.11 aarch64-manylinux_2_36
check trixie 3.13 aarch64-manylinux_2_40
[ -z "$missing" ]
