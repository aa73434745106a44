#!/bin/sh
# Builds the engine into a folder: build.sh [FOLDER [wasm|c]]. The default is both, in target/engine.
# CARGO_BUILD_TARGET names another system for the C libraries.
set -eu
crate=$(cd "$(dirname "$0")" && pwd)
target=${CARGO_TARGET_DIR:-$crate/../../target}
out=${1:-$target/engine}
forms=${2:-wasm c}
profile=${PROFILE:-release}

build() { cargo rustc --locked --manifest-path "$crate/Cargo.toml" --target-dir "$target" "$@"; }

wasm() {
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    echo "This Rust cannot build WebAssembly; run: rustup target add wasm32-unknown-unknown" >&2
    exit 2
  fi
  build --target wasm32-unknown-unknown --profile small
  cp "$target/wasm32-unknown-unknown/small/dealvet_engine.wasm" "$crate"/js/dealvet.* "$out"
}

c() {
  # A game must find the shared library wherever it is put, and need nothing else beside it.
  case ${CARGO_BUILD_TARGET:-$(rustc -vV | sed -n 's/^host: //p')} in
    *-apple-*) linking=link-arg=-Wl,-install_name,@rpath/libdealvet_engine.dylib ;;
    *-windows-*) linking='target-feature=+crt-static' ;;
    *) linking=link-arg=-Wl,-soname,libdealvet_engine.so ;;
  esac
  build --crate-type cdylib,staticlib --profile "$profile" -- -C "$linking"
  for library in "$target/${CARGO_BUILD_TARGET:-}/$profile"/*dealvet_engine.*; do
    case $library in *.d | *.exp | *.pdb) ;; *) cp "$library" "$out" ;; esac
  done
  cp "$crate/include/dealvet.h" "$out"
}

mkdir -p "$out"
for form in $forms; do
  case $form in
    wasm | c) $form ;;
    *) echo "There is no form called $form; use wasm or c" >&2 && exit 2 ;;
  esac
done
echo "The engine is in $(cd "$out" && pwd)"
