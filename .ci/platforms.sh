# shellcheck shell=bash disable=SC2154
# The stages for other systems, compilers and drivers. .ci/run reads this file.

# run_tests BUILD_NAME OPTION...
run_tests() {
    meson test -C "$work/$1" --print-errorlogs "${patience[@]}" "${@:2}"
}

# copy_library_headers FOLDER: for a compiler that must not see the rest of /usr/include.
copy_library_headers() {
    python3 src/tools/external/copy_headers.py /usr/include "$1" cglm jsmn.h uthash.h utlist.h GLFW
    cp /usr/include/stb/* "$1"
}

# ---- Windows

# build_for_windows PACKAGE PREFIX CMAKE_OPTION...: from Debian's source of it.
build_for_windows() {
    cmake -S "$2/source/$1" -B "$2/build/$1" -G Ninja -Wno-dev -Wno-deprecated --log-level=WARNING \
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
        -DCMAKE_INSTALL_PREFIX="$2" -DCMAKE_INSTALL_LIBDIR=lib "${@:3}"
    ninja -C "$2/build/$1" install
}

build_windows_libraries() {
    .ci/fetch.sh "$1/source" source glfw3 check
    build_for_windows check "$1" -DBUILD_TESTING=OFF
    build_for_windows glfw3 "$1" -DBUILD_SHARED_LIBS=ON -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF
    cp "$1/lib/libglfw3dll.a" "$1/lib/libglfw3.dll.a" # the name that glfw3.pc gives
    cp "$1/lib/libglfw3dll.a" "$1/lib/glfw3.lib"
}

stop_wine() {
    wineserver --kill || true
    kill "$x_server"
}

# Wine gets a prefix and an X server of its own. It has no use for .NET, Gecko or gamepads, and
# its debugger would wait for a click after a crash.
start_wine() {
    rm -f "$work/display"
    Xvfb -displayfd 3 -noreset -screen 0 1280x1024x24 3>"$work/display" &
    x_server=$!
    export WINEPREFIX=$work/wine WINEDEBUG=-all,err+virtual LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;dinput8,xinput9_1_0=d'
    WINEDLLOVERRIDES+=';winebus.sys,wineusb.sys,xinput1_1,xinput1_2,xinput1_3,xinput1_4=d'
    trap stop_wine EXIT
    until [[ -s $work/display ]]; do
        kill -0 $x_server
        sleep 0.1
    done
    DISPLAY=:$(<"$work/display")
    export DISPLAY
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    wineboot --init
}

build_with_clang_cl() {
    local PATH=$root/.ci/bin:$PATH
    clang-cl /c /Zl "/Fo$work/tls.obj" .ci/windows_tls.c
    export LINK="\"$work/tls.obj\"" # lld-link adds this to its command line
    configure clang-cl --cross-file .ci/clang-cl.ini -Ddebug=false -Doptimization=0 \
        -Dauto_features=disabled -D{examples,cli}=enabled
    ninja -k 0 -C "$work/clang-cl" all tests/windows/program.exe
}

stage_windows() {
    local libraries=$work/windows-libraries threads
    [[ -f $libraries/lib/libglfw3.dll.a ]] || build_windows_libraries "$libraries"
    need_gcc_build pictures
    reuse_compiled_shaders
    start_wine
    # MinGW's own libraries are in these two folders.
    threads=$(x86_64-w64-mingw32-gcc -print-file-name=libwinpthread-1.dll)
    export WINEPATH="$work/windows/src;$libraries/bin;$libraries/lib;${threads%/*}"
    WINEPATH+=";$(dirname "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)")"

    export PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig
    configure windows --cross-file .ci/mingw.ini "${one_copy[@]}" -Doptimization=0 -Dtests=enabled
    # Of the tests, only those that reach the operating system are built.
    ninja -C "$work/windows" -t targets all | grep -o '^examples/[^:]*\.exe:' | tr -d : |
        xargs ninja -k 0 -C "$work/windows" src/cli/tukor.exe tests/windows/program.exe
    local status=0 name
    python3 tests/package/check_symbols.py "$work"/windows/src/libtukor*.dll || status=1
    run_tests windows base asset app || status=1
    for name in 'material files' 'scene files'; do
        CK_RUN_CASE=$name run_tests windows content || status=1
    done
    python3 tests/windows/check_windows.py "$work/gcc" "$work/windows" "${sample_examples[@]}" ||
        status=1

    build_with_clang_cl
    WINEPATH="$work/clang-cl/src;$WINEPATH" python3 tests/windows/check_windows.py \
        "$work/gcc" "$work/clang-cl" city || status=1
    return $status
}

# ---- 64-bit Arm

# Mesa is slow under qemu, so of the GL tests only those run that use the SIMD code on x86.
stage_arm64() {
    local system=$work/arm64-system
    local libraries=$system/usr/lib/aarch64-linux-gnu
    [[ -d $system/usr ]] || .ci/fetch.sh "$system" arm64 \
        libgomp1 libglfw3-dev check libegl-dev libegl-mesa0 libgl1-mesa-dri
    export QEMU_LD_PREFIX=$system GALLIUM_DRIVER=softpipe
    export PKG_CONFIG_LIBDIR=$libraries/pkgconfig:$system/usr/share/pkgconfig
    export PKG_CONFIG_SYSROOT_DIR=$system
    configure arm64 --cross-file .ci/arm64.ini \
        "${one_copy[@]}" -Doptimization=0 -Dtests=enabled -Degl=enabled -D{examples,cli}=disabled \
        -Dc_link_args="-Wl,-rpath-link,$libraries:$system/lib/aarch64-linux-gnu"
    local status=0 name
    run_tests arm64 base asset || status=1
    CK_FORK=no run_tests arm64 world || status=1
    for name in index picking; do
        CK_FORK=no CK_RUN_CASE=$name run_tests arm64 spatial || status=1
    done
    for name in kernels culling; do
        CK_FORK=no CK_RUN_CASE=$name run_tests arm64 render || status=1
    done
    return $status
}

# ---- Today's compilers, libraries and Mesa

# To try other versions, name them in TUKOR_CI_CONDA; "gcc gxx clang" means the newest.
read -ra conda_packages <<<"${TUKOR_CI_CONDA:-gcc=16 gxx=16 clang=23 mesalib=26 imgui=1.92}"

fetch_conda() {
    micromamba create -q -y -p "$1" --override-channels -c conda-forge "${conda_packages[@]}" \
        meson pkg-config libegl-devel glfw assimp meshoptimizer draco libwebp openal-soft check
}

complete_conda() {
    copy_library_headers "$1/headers"
    rm -r "$1/headers/GLFW"
    # Dear ImGui brings no pkg-config file.
    cat >"$1/lib/pkgconfig/imgui.pc" <<EOF
Name: imgui
Description: Dear ImGui
Version: $(sed -n 's/^#define IMGUI_VERSION  *"\([0-9.]*\).*/\1/p' "$1/include/imgui.h")
Cflags: -I$1/include
Libs: -L$1/lib -limgui -lglfw
EOF
}

# Runs the tests that reach the driver or a library. This Mesa has no OpenGL ES.
stage_current() {
    if ! hash micromamba 2>/dev/null; then
        echo "skipped: current, since micromamba is not installed"
        return
    fi
    local prefix=$work/conda status=0
    if [[ ! -f $prefix/lib/pkgconfig/imgui.pc ]]; then
        rm -rf "$prefix"
        if ! fetch_conda "$prefix"; then
            echo "skipped: current, since micromamba could not fetch its packages; the log says why"
            return
        fi
        complete_conda "$prefix"
    fi
    export PATH=$prefix/bin:$PATH __EGL_VENDOR_LIBRARY_DIRS=$prefix/share/glvnd/egl_vendor.d
    export CPPFLAGS="-isystem $prefix/headers -isystem $prefix/include"
    export LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
    export C_INCLUDE_PATH=$prefix/headers CPLUS_INCLUDE_PATH=$prefix/headers
    configure_all current "${one_copy[@]}" -Doptimization=0
    run_tests current asset mixing 'inspector in a window' || status=1
    CK_FORK=no run_tests current --logbase gl glsl-driver uniform gpu inspector shaders || status=1
    run_tests current --logbase examples --suite examples "${sample_examples[@]}" || status=1
    ninja -k 0 -C "$work/current" src/cli/tukor || status=1
    python3 .ci/check_syntax.py "$work/current" clang || status=1
    return $status
}
