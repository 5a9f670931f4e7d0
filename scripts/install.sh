#!/bin/sh
# Installs what is missing for each job named: build, test, browser, lint, ci or windows. Debian's packages go into the
# system, the rest into .tools/. When nothing is missing it does nothing, so on other systems install the same by hand.
set -eu
cd "$(dirname "$0")/.."
has_updated=

has() {
    command -v "$1" >/dev/null
}

debian_packages() {
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if ! has apt-get; then
        echo "$0: this is not Debian, so install the likes of these by hand:$missing" >&2
        return 0
    fi
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    [ -n "$has_updated" ] || $as_root apt-get update -qq
    has_updated=yes
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

install_for_build() {
    has cc || debian_packages gcc libc6-dev
    has make || debian_packages make
    has cmake || debian_packages cmake
}

# Debian 12's lavapipe has no ray tracing and no mesh shaders, so conda-forge's comes first.
install_for_test() {
    has python3 || debian_packages python3
    has ninja && has pkg-config || debian_packages ninja-build pkg-config
    has llvm-dis || debian_packages llvm
    ! has apt-get || debian_packages musl-dev
    [ ! -x .tools/vulkan/bin/glslang ] || return 0
    rm -rf .tools/vulkan
    for conda in micromamba mamba conda; do
        has $conda || continue
        $conda create --yes --quiet --prefix "$PWD/.tools/vulkan" --override-channels --channel conda-forge \
            'mesa-lavapipe>=26' spirv-tools glslang libvulkan-headers libvulkan-loader yaml && return 0
        rm -rf .tools/vulkan
        echo "$0: $conda failed, so Debian's packages will be used" >&2
        break
    done
    debian_packages mesa-vulkan-drivers spirv-tools glslang-tools libvulkan-dev libyaml-dev
}

# The versions are fixed because each release formats and warns a little differently.
install_for_lint() {
    has clang-format-14 || debian_packages clang-format-14
    has clang-tidy-14 || debian_packages clang-tidy-14
    [ ! -x .tools/python/bin/mypy ] || return 0
    python3 -c 'import ensurepip' 2>/dev/null || debian_packages python3-venv
    python3 -m venv .tools/python
    .tools/python/bin/pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
}

install_for_browser() {
    has chromium || debian_packages chromium
}

install_for_ci() {
    has gcc || debian_packages gcc libc6-dev
    has c++ || debian_packages g++
    has clang || debian_packages clang
    [ -e "$(clang -print-runtime-dir)/libclang_rt.tsan-$(uname -m).a" ] || debian_packages libclang-rt-dev
    [ -e /usr/share/i18n/locales/tr_TR ] || debian_packages locales
}

install_for_windows() {
    has git || debian_packages git
    has x86_64-w64-mingw32-gcc && { has wine64 || [ -x /usr/lib/wine/wine64 ]; } ||
        debian_packages gcc-mingw-w64-x86-64-win32 wine64
}

for job; do
    case $job in
    build | test | browser | lint | ci | windows) "install_for_$job" ;;
    *) echo "usage: $0 [build] [test] [browser] [lint] [ci] [windows]" >&2 && exit 2 ;;
    esac
done
