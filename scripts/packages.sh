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

# download_with_apt deb|deb-src ARCHITECTURE SUITES APT_ARGUMENT...
# Runs an apt-get command that downloads into the working folder. The system's sources and architectures stay as they are.
download_with_apt() {
    local kind=$1 architecture=$2 suites=$3 suite
    shift 3
    mkdir -p lists/partial

    # shellcheck disable=SC2016 # the variable is apt's
    debian_mirror() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p; }
    [[ -n $(debian_mirror) ]] || as_root apt-get update -qq
    for suite in $suites; do
        echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $suite main"
    done >sources.list

    private_apt() {
        apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
            -o Dir::State="$PWD" -o Dir::State::Status=/dev/null \
            -o Dir::Cache="$PWD" -o Dir::Cache::Archives="$PWD" \
            -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
            -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)" "$@"
    }
    { private_apt update && private_apt "$@"; } || fail "could not download from Debian $suites"
}

# Enters a new folder beside this one, which is removed when the calling subshell ends.
enter_scratch_folder_beside() {
    mkdir -p "$(dirname "$1")"
    scratch=$(mktemp -d "$1.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || exit
    mkdir unpacked
}

# unpack_with_apt ARCHITECTURE SUITES FOLDER APT_ARGUMENT...
# Unpacks the packages that an apt-get command downloads into a new folder.
unpack_with_apt() (
    architecture=$1 suites=$2 folder=$3
    shift 3
    say "unpacking $architecture packages of Debian $suites into $folder: apt-get $*"
    enter_scratch_folder_beside "$folder"
    download_with_apt deb "$architecture" "$suites" "$@"
    for archive in *.deb; do dpkg-deb --extract "$archive" unpacked || fail "could not unpack $archive"; done
    mv -T unpacked "$folder"
)

# unpack_source SUITE FOLDER PACKAGE PATH...
# Unpacks these paths of a source package's upstream archive into a new folder.
unpack_source() (
    suite=$1 folder=$2 package=$3
    shift 3
    say "unpacking part of the source package $package of Debian $suite into $folder"
    enter_scratch_folder_beside "$folder"
    download_with_apt deb-src "$(dpkg --print-architecture)" "$suite" source --download-only "$package"
    tar --extract --file ./*.orig.tar.*z --directory unpacked --strip-components 1 --no-same-owner \
        --wildcards --no-wildcards-match-slash "${@/#/*/}" || fail "could not unpack $package"
    mv -T unpacked "$folder"
)

# unpack_packages SUITE FOLDER PACKAGE...
# Unpacks packages of another Debian suite, without those they depend on.
unpack_packages() { unpack_with_apt "$(dpkg --print-architecture)" "$1" "$2" download "${@:3}"; }
