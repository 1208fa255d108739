# shellcheck shell=bash
# Runs a command with a toolchain that has TARGET: the usual one if it does, and else conda-forge's
# VERSION. Usage: with TARGET VERSION COMMAND...
with() {
    local target=$1 version=$2 toolchain=$PWD/target/toolchains/$2
    shift 2
    if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
        "$@"
        return
    fi
    if ! command -v micromamba >/dev/null; then
        rustup target add "$target"
        "$@"
        return
    fi
    if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
        local verb=create
        [ ! -d "$toolchain/conda-meta" ] || verb=install
        micromamba "$verb" -q -y -p "$toolchain" -c conda-forge "rust=$version" "rust-std-$target=$version"
    fi
    PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=target/$version "$@"
}
