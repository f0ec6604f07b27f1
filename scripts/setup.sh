# shellcheck shell=bash
# The steps that run.sh, test.sh and scripts/lint share. Each does nothing, quickly and silently, once it is done.
# What Debian lacks goes under .deps; delete that folder to start afresh.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
preset=default
build_folder=$root/build/$preset
deps=$root/.deps
driver_manifest=$deps/vulkan/driver.json
layer_folder=$deps/vulkan/layer
layer_manifest=$layer_folder/validation.json

# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

build_tools=(g++ cmake ninja-build pkg-config mold ccache glslc spirv-tools)
# What the headless program and the tests are built from.
libraries=(
    libvulkan-dev libembree-dev libdraco-dev libmeshoptimizer-dev libstb-dev libwebp-dev libtinyexr-dev libzstd-dev
    libpng-dev libglm-dev libcli11-dev nlohmann-json3-dev libfmt-dev libtomlplusplus-dev libgtest-dev libgmock-dev
)
# Debian 12 lacks the first, and its version of the second refuses Draco files. Both are single headers.
from_debian_13=(libvulkan-memory-allocator-dev libtinygltf-dev)
is_debian_12 || libraries+=("${from_debian_13[@]}")

unpack_missing_sources() {
    if is_debian_12 && [[ ! -d $deps/trixie ]]; then unpack_packages trixie "$deps/trixie" "${from_debian_13[@]}"; fi
    unpack_transcoder
}

# Basis Universal's transcoder, for KTX2 textures. Debian packages it only from 14 (forky) on, and only as a program.
# All else works without it, so a failure leaves an empty folder, and is not tried again at every run.
unpack_transcoder() {
    has_command apt-get && [[ ! -d $deps/basisu ]] || return 0
    unpack_source forky "$deps/basisu" basis-universal transcoder LICENSE && return 0
    say "KTX2 textures will not be read; to try again, delete $deps/basisu and $build_folder"
    mkdir -p "$deps/basisu"
}

set_up_libraries() {
    local desktop=(
        vulkan-tools libepoxy-dev libegl-dev libegl-mesa0 libgl1-mesa-dri libopengl0
        libsdl2-dev libimgui-dev fonts-dejavu-core
    )
    install_packages "${build_tools[@]}" "${libraries[@]}" "${desktop[@]}"
    unpack_missing_sources
}

# Whether some device has descriptor indexing and buffer addresses, which take Vulkan 1.1 at least.
has_adequate_driver() {
    { vulkaninfo 2>/dev/null || true; } | awk '
        /^GPU[0-9]+:/                    { addresses = indexing = 0 }
        /bufferDeviceAddress += true/    { addresses = 1 }
        /runtimeDescriptorArray += true/ { indexing = 1 }
        addresses && indexing            { found = 1 }
        END                              { exit !found }'
}

# Fails if there is no conda to do it with.
create_conda_mesa() (
    [[ ! -d $deps/mesa ]] || return 0
    conda=$(type -P micromamba mamba conda | sed -n 1p)
    [[ -n $conda ]] || return 1
    say "installing Mesa's software driver and the validation layer from conda-forge into $deps/mesa"
    trap 'rm -rf "$deps/mesa"' EXIT
    "$conda" create --yes --quiet --prefix "$deps/mesa" --override-channels --channel conda-forge \
        mesa-lavapipe vulkan-validation-layers && trap - EXIT
)

# adopt_manifest SOURCE DESTINATION LIBRARY
# The packaged manifests expect their library on the system's search path.
adopt_manifest() {
    mkdir -p "$(dirname "$2")"
    local library
    library=$(realpath --relative-to "$(dirname "$2")" "$3")
    sed -E "s|(\"library_path\": *)\"[^\"]*\"|\1\"$library\"|" "$1" >"$2.part"
    mv "$2.part" "$2"
}

unpack_software_driver() {
    if create_conda_mesa; then
        adopt_manifest "$deps"/mesa/share/vulkan/icd.d/lvp_icd*.json "$driver_manifest" "$deps/mesa/lib/libvulkan_lvp.so"
    elif is_debian_12; then
        [[ -d $deps/backports ]] || unpack_packages bookworm-backports "$deps/backports" mesa-vulkan-drivers
        adopt_manifest "$deps"/backports/usr/share/vulkan/icd.d/lvp_icd*.json "$driver_manifest" \
            "$deps"/backports/usr/lib/*/libvulkan_lvp.so
    else
        install_packages mesa-vulkan-drivers
    fi
}

set_up_driver() {
    [[ ! -e $deps/vulkan/checked && -z ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || return 0
    # A GPU that only lacks its driver comes before software.
    if ! has_adequate_driver && compgen -G '/dev/dri/renderD*' >/dev/null; then install_packages mesa-vulkan-drivers; fi
    if ! has_adequate_driver; then
        say "no Vulkan driver here is adequate, so a software driver will stand in"
        unpack_software_driver
        (use_unpacked_vulkan && has_adequate_driver) || fail "the software driver does not start; delete $deps to fetch it again"
    fi
    mkdir -p "$deps/vulkan"
    touch "$deps/vulkan/checked"
}

set_up_validation_layer() {
    [[ ! -e $layer_manifest ]] || return 0
    # Debian 12's own layer is years older than the drivers. The newer one needs a C++ runtime to match.
    if is_debian_12 && create_conda_mesa; then
        mkdir -p "$layer_folder"
        ln -sfr "$deps/mesa/lib/libstdc++.so.6" "$layer_folder/libstdc++.so.6"
        adopt_manifest "$deps/mesa/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json" "$layer_manifest" \
            "$deps/mesa/lib/libVkLayer_khronos_validation.so"
    else
        install_packages vulkan-validationlayers
    fi
}

# For the tests of --on. The servers are only unpacked, since installing them would start them, open to the network.
set_up_servers() {
    has_command apt-get || return 0
    local suites adbd=(adbd android-lib{base,boringssl,cutils,log}) linked=(libprotobuf32t64 libwtmpdb0)
    suites=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    if is_debian_12; then
        suites+=" bookworm-backports"
        adbd=("${adbd[@]/%//bookworm-backports}")
        linked=(libprotobuf32)
    fi
    install_packages openssh-client adb libnss-wrapper python3-seccomp iproute2 libwrap0 "${linked[@]}"
    [[ ! -d $deps/servers ]] || return 0
    unpack_with_apt "$(dpkg --print-architecture)" "$suites" "$deps/servers" download openssh-server "${adbd[@]}"
}

# Adds to the system's drivers rather than replacing them, so a real GPU comes first even if it is installed later.
use_unpacked_vulkan() {
    if [[ -e $driver_manifest ]]; then
        export VK_ADD_DRIVER_FILES=${VK_ADD_DRIVER_FILES:+$VK_ADD_DRIVER_FILES:}$driver_manifest
    fi
    if [[ -e $layer_manifest ]]; then
        export VK_ADD_LAYER_PATH=${VK_ADD_LAYER_PATH:+$VK_ADD_LAYER_PATH:}$layer_folder
        export LD_LIBRARY_PATH=$layer_folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    fi
}

# Configures if need be, and builds these targets. Two scripts started together take turns.
build() (
    mkdir -p "$build_folder"
    exec {lock}>"$build_folder/.lock"
    flock "$lock"
    export CCACHE_BASEDIR=$root CCACHE_SLOPPINESS=pch_defines,time_macros
    if [[ ! -e $build_folder/build.ninja ]]; then
        if has_command ccache; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
        if [[ $preset == default ]] && has_command mold; then export LDFLAGS="-fuse-ld=mold ${LDFLAGS:-}"; fi
        cmake -S "$root" --preset "$preset" || fail "CMake could not configure the build"
    fi
    ninja -C "$build_folder" "$@" | sed -u -E '/Entering directory|Re-checking globbed|no work to do/d' ||
        fail "the build failed"
)
