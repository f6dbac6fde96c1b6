#!/usr/bin/env bash
# Uses the last commit as a dependency in each way that doc/building.md describes, from a folder
# outside the checkout, and checks what each program draws: check_consumers.sh BUILD_FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix
strict=(-Wall -Wextra -Wpedantic -Werror)

step() {
    echo "==== $*"
}

# ask_pkg_config ARGUMENT...: sets `flags`.
ask_pkg_config() {
    local answer
    answer=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config "$@")
    read -ra flags <<<"$answer"
}

check_picture() {
    python3 "$root/tests/examples/check_example.py" "$1" expected.txt ./decode .
}

install_from_archive() {
    step "an install of the archive from meson dist"
    rm -rf "$build/meson-dist"
    meson dist -C "$build" --no-tests --allow-dirty --formats gztar
    mkdir source
    tar -xzf "$build"/meson-dist/*.tar.gz -C source --strip-components 1
    meson setup source/build source --prefix "$prefix" --libdir lib --buildtype plain \
        -Ddefault_library=both -Dexamples=disabled -Dtests=disabled
    meson install -C source/build --quiet
    rm -rf source
    python3 "$root/tests/package/check_symbols.py" "$prefix"/lib/libtukor*.{so,a}
}

use_shared() {
    step "pkg-config, shared"
    ask_pkg_config --cflags --libs tukor
    cc -std=c11 "${strict[@]}" main.c -o shared "${flags[@]}"
    objdump -p shared | grep -E 'NEEDED +libtukor\.so\.[0-9]+$'
    LD_LIBRARY_PATH=$prefix/lib check_picture ./shared

    for standard in 11 20; do
        step "C++$standard"
        c++ -std=c++$standard "${strict[@]}" main.cpp -o cpp "${flags[@]}"
        LD_LIBRARY_PATH=$prefix/lib check_picture ./cpp
    done
}

use_cmake() {
    step "CMake"
    cmake -S . -B cmake-build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build cmake-build
    check_picture cmake-build/consumer
}

use_static() {
    step "pkg-config, static"
    rm "$prefix"/lib/libtukor*.so*
    ask_pkg_config --static --cflags --libs tukor
    cc -std=c11 "${strict[@]}" main.c -o static "${flags[@]}"
    check_picture ./static

    step "the application's own window and glad"
    glad --quiet --reproducible --api gl:core=3.3 --extensions= --out-path glad c
    ask_pkg_config --static --cflags --libs tukor glfw3
    cc -O2 -march=native -Iglad/include own_window.c glad/src/gl.c -o own_window "${flags[@]}"
    TUKOR_STRICT=1 xvfb-run -a -s -noreset ./own_window
}

# Compiling the library for the web once more would take a minute, so that is only planned.
publish_to_web() {
    step "tukor web, with the source gone"
    mkdir empty
    "$prefix/bin/tukor" web empty 2>web.log && return 1
    grep 'neither a meson.build nor a C file' web.log
    hash emcc 2>/dev/null || return 0
    PYTHONPATH=$prefix/share/tukor/source/src/tools/web python3 -B -c \
        'import pathlib, toolchain; toolchain.configure_tukor(pathlib.Path("web").resolve())'
    ninja -C web/tukor -n src/libtukor.a src/tools/web/check-file.js | tail -n 1
}

# With no optional package, so this also shows that the required ones are enough.
use_subproject() {
    step "a Meson subproject"
    mkdir subprojects
    cat >subprojects/tukor.wrap <<EOF
[wrap-git]
url = file://$root
revision = HEAD

[provide]
dependency_names = tukor
EOF
    local feature options=(--force-fallback-for tukor --buildtype plain -Dtukor:werror=true)
    for feature in egl assimp meshoptimizer draco webp openal openmp inspector; do
        options+=("-Dtukor:$feature=disabled")
    done
    meson setup meson-build "${options[@]}"
    ninja -C meson-build
    if grep -E '^build subprojects/tukor/(examples|tests|src/cli)/' meson-build/build.ninja; then
        echo "the subproject builds more than the library" >&2
        return 1
    fi
    # Without EGL, headless means a hidden window.
    xvfb-run -a -s -noreset \
        python3 "$root/tests/examples/check_example.py" meson-build/consumer expected.txt ./decode .
}

cd "$scratch"
cp "$root"/tests/package/consumer/* .
ask_pkg_config --cflags stb
cc "${flags[@]}" "$root/tests/examples/decode.c" -o decode -lm

install_from_archive
use_shared
use_cmake
use_static
publish_to_web
use_subproject
