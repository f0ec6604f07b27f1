#!/usr/bin/env bash
# dpkg-shlibdeps without the runners. They run on other machines, so what they link to is no dependency of the package.
arguments=()
for argument in "$@"; do
    [[ $argument == */libexec/raygauge/* ]] || arguments+=("$argument")
done
exec dpkg-shlibdeps "${arguments[@]}"
