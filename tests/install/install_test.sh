#!/usr/bin/env bash
# install_test.sh SOURCE_FOLDER BUILD_FOLDER: installs Raygauge, moves it, and uses it as a stranger would.
set -euo pipefail
source_folder=$1 build_folder=$2

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

is_between() { awk -v low="$1" -v value="$2" -v high="$3" 'BEGIN { exit !(low < value && value < high) }'; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$build_folder/test-cache

prefix="$scratch/moved prefix"
cmake --install "$build_folder" --prefix "$scratch/prefix" >/dev/null
mv prefix "$prefix"
if grep -rF --include='*.cmake' -e "$source_folder/" -e "$build_folder/" "$prefix"; then
    fail "the CMake package leads back to the checkout"
fi

mean_flip() { "$prefix/bin/raygauge" flip "$1" "$2" | awk '{ last = $NF } END { print last }'; }

"$prefix/bin/raygauge" compare builtin:hall -o out --techniques full-compute,hybrid-compute --size 64x36 --frames 2
for file in report.json report.html; do [[ -s out/$file ]] || fail "compare wrote no $file"; done
error=$(mean_flip out/full-compute.png out/hybrid-compute.png)
is_between -1 "$error" 0.015 || fail "two techniques' pictures differ by $error"

# A stand-in for ssh, which runs the command here.
mkdir stand-in
# shellcheck disable=SC2016 # the variable is the script's
printf '#!/bin/sh\nexec sh -c "$4"\n' >stand-in/ssh
chmod +x stand-in/ssh
PATH=$scratch/stand-in:$PATH "$prefix/bin/raygauge" devices --on ssh:here | grep -F "at ssh:here" ||
    fail "the installed program did not find its runner"

cp -r "$source_folder/examples/minimal" example
cmake -S example -B example/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
grep -qF "raygauge_DIR:PATH=$prefix/" example/build/CMakeCache.txt || fail "the example found another Raygauge"
cmake --build example/build

cmake -S "$source_folder/tests/install/client_of_0.1.0" -B client -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build client
client/client || fail "a program written against 0.1.0 no longer works"

output=$(example/build/minimal)
if [[ ! $output =~ ^hybrid-compute:\ (.+)\ ms$ ]] || ! is_between 0 "${BASH_REMATCH[1]}" 1e9; then
    fail "the example printed no time: $output"
fi
change=$(mean_flip left.png right.png)
is_between 0.05 "$change" 1 || fail "moving the lamp changed the picture by only $change"

if message=$(example/build/minimal missing.glb 2>&1) || [[ $message != *missing.glb* ]]; then
    fail "the example did not report a missing file: $message"
fi
