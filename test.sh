#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. --all adds the slow ones; other arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/scripts/setup.sh"

ctest_arguments=()
for argument in "$@"; do
    if [[ $argument == --all ]]; then export RAYGAUGE_ALL_TESTS=1; else ctest_arguments+=("$argument"); fi
done

set_up_libraries
set_up_driver
set_up_validation_layer
install_packages python3-pytest python3-selenium chromium chromium-driver # for tests/cli
install_packages xvfb xdotool xclip python3-xlib                          # and its test of the viewer
set_up_servers
build all
use_unpacked_vulkan

cd "$root"
exec ctest --preset default --parallel "$(nproc)" --no-tests=error "${ctest_arguments[@]}"
