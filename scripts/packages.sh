# shellcheck shell=bash
# Getting Debian packages, installed or merely unpacked. Sourced by setup.sh.

say() { printf 'raygauge: %s\n' "$*" >&2; }

fail() {
    say "$@"
    exit 3
}

has_command() { command -v "$1" >/dev/null; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        has_command sudo || fail "this needs root, and there is no sudo: $*"
        sudo "$@"
    fi
}

is_debian_12() { grep -qsx VERSION_CODENAME=bookworm /etc/os-release; }

# Installs those of the named packages that are missing. Elsewhere than on Debian, they are the user's to provide.
install_packages() {
    has_command apt-get || return 0
    local installed package missing=()
    installed=$(dpkg-query --show --showformat '${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ " $installed" == *" $package=installed "* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "installing with apt-get: ${missing[*]}"
    as_root apt-get update -qq || say "some package lists could not be updated; trying with those at hand"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${missing[@]}" ||
        fail "apt-get could not install: ${missing[*]}"
}

# unpack_with_apt ARCHITECTURE SUITES FOLDER APT_ARGUMENT...
# Unpacks what an apt-get command downloads into a new folder. The system's sources and architectures stay as they are.
unpack_with_apt() (
    architecture=$1 suites=$2 folder=$3
    shift 3
    say "unpacking $architecture packages of Debian $suites into $folder: apt-get $*"
    mkdir -p "$(dirname "$folder")"
    work=$(mktemp -d "$folder.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    mkdir -p lists/partial unpacked

    # shellcheck disable=SC2016 # the variable is apt's
    debian_mirror() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p; }
    [[ -n $(debian_mirror) ]] || as_root apt-get update -qq
    for suite in $suites; do
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $suite main"
    done >sources.list

    private_apt() {
        apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
            -o Dir::State="$work" -o Dir::State::Status=/dev/null \
            -o Dir::Cache="$work" -o Dir::Cache::Archives="$work" \
            -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
            -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)" "$@"
    }
    { private_apt update && private_apt "$@"; } || fail "could not download from Debian $suites"
    for archive in *.deb; do dpkg-deb --extract "$archive" unpacked || fail "could not unpack $archive"; done
    mv -T unpacked "$folder"
)

# unpack_packages SUITE FOLDER PACKAGE...
# Unpacks packages of another Debian suite, without those they depend on.
unpack_packages() { unpack_with_apt "$(dpkg --print-architecture)" "$1" "$2" download "${@:3}"; }
