# shellcheck shell=bash
# Mesa's drivers for phones' GPUs, with its stand-ins for their kernel drivers. They report a GPU's features and compile
# for it, and execute nothing. Sourced after setup.sh by adreno-shaders and mali-shaders.

# unpack_phone_drivers ARCHITECTURE
# From Debian 14 (forky), the first whose stand-ins serve Mali's Vulkan driver, and that builds Adreno's for x86-64.
unpack_phone_drivers() {
    has_command apt-get || fail "the drivers come from Debian, and need apt-get"
    drivers=${deps:?}/phone-drivers-$1
    [[ -d $drivers ]] || unpack_with_apt "$1" forky "$drivers" install --download-only --no-install-recommends \
        mesa-vulkan-drivers mesa-drm-shim
}

# with_phone_driver DRIVER MORE_LIBRARY_FOLDERS [EMULATOR...] -- PROGRAM [ARGUMENT...]
# The drivers need a newer C library than the system's, so their own dynamic linker starts the program.
with_phone_driver() {
    local driver=$1 more=$2 emulator=() folder=("$drivers"/usr/lib/*-linux-gnu)
    local linker=("${folder[0]}"/ld-linux*)
    shift 2
    while [[ $1 != -- ]]; do
        emulator+=("$1")
        shift
    done
    # A stand-in remarks on every question that it cannot answer, and the drivers have defaults for them all.
    env -u LD_LIBRARY_PATH -u VK_ADD_LAYER_PATH VK_DRIVER_FILES="$drivers/usr/share/vulkan/icd.d/${driver}_icd.json" \
        "${emulator[@]}" "${linker[0]}" --library-path "${folder[0]}${more:+:$more}" \
        --preload "${folder[0]}/lib${driver}_noop_drm_shim.so" "${@:2}" \
        2> >(grep --line-buffered -v '^Unknown DRM_IOCTL' >&2)
}
