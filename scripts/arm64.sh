# shellcheck shell=bash
# Building for arm64 and running the result under QEMU. Sourced by the scripts that do so.

# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"

preset=arm64
build_folder=$root/build/$preset
sysroot=$deps/arm64

# The host's own release of Debian, so that its C and C++ libraries are those of the cross compiler.
unpack_sysroot() {
    local suites mesa=(mesa-vulkan-drivers mesa-drm-shim) link
    suites=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    if is_debian_12; then
        suites+=" bookworm-backports"
        mesa=({mesa-vulkan-drivers,mesa-drm-shim,libdrm2,libdrm-amdgpu1}/bookworm-backports)
    fi
    rm -rf "$sysroot.part"
    unpack_with_apt arm64 "$suites" "$sysroot.part" install --download-only --no-install-recommends \
        libc6-dev "${libraries[@]}" "${mesa[@]}"

    # Links to absolute paths would lead out of the folder, and Debian 13 takes it that /lib leads to /usr/lib.
    find "$sysroot.part" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$sysroot.part$(readlink "$link")" "$link"
    done
    [[ -e $sysroot.part/lib ]] || ln -s usr/lib "$sysroot.part/lib"
    mv -T "$sysroot.part" "$sysroot"
}

set_up_arm64() {
    has_command apt-get || fail "the arm64 build takes its libraries from Debian, and needs apt-get"
    install_packages "${build_tools[@]}" g++-aarch64-linux-gnu qemu-user
    unpack_missing_sources
    [[ -d $sysroot ]] || unpack_sysroot
}

# emulate DRIVER [QEMU_OPTION...] PROGRAM [ARGUMENT...]
# Runs an arm64 program with one of Mesa's Vulkan drivers, and none of the host's.
emulate() {
    local manifest=("$sysroot/usr/share/vulkan/icd.d/$1"_icd*.json)
    env -u LD_LIBRARY_PATH -u VK_ADD_LAYER_PATH VK_DRIVER_FILES="${manifest[0]}" \
        qemu-aarch64 -cpu cortex-a72 -L "$sysroot" "${@:2}"
}
