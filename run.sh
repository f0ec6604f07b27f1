#!/usr/bin/env bash
# Installs what is missing, builds, and passes its arguments to raygauge. With none, it compares the techniques on the
# built-in hall.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/scripts/setup.sh"

# Only a command that draws on another machine needs the runner.
programs=(raygauge)
for argument in "$@"; do
    if [[ $argument == --on || $argument == --on=* ]]; then programs+=(raygauge-runner); fi
done

# Standard input and output belong to raygauge.
{
    set_up_libraries
    set_up_driver
    build "${programs[@]}"
} </dev/null >&2
use_unpacked_vulkan

if (($# == 0)); then set -- compare builtin:hall -o raygauge-out; fi
exec "$build_folder/raygauge" "$@"
