#!/bin/sh
# Builds the engine into a folder: build.sh [FOLDER [wasm|c]]. The default is both, in target/engine.
set -eu
crate=$(cd "$(dirname "$0")" && pwd)
target=${CARGO_TARGET_DIR:-$crate/../../target}
out=${1:-$target/engine}
forms=${2:-wasm c}

# A profile of its own, so that this and `cargo build --release` do not undo each other's work.
build() {
  cargo rustc --locked --manifest-path "$crate/Cargo.toml" --target-dir "$target" \
    --profile embedded --config 'profile.embedded.inherits="release"' "$@"
}

wasm() {
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    echo "This Rust cannot build WebAssembly; run: rustup target add wasm32-unknown-unknown" >&2
    exit 2
  fi
  # Small is enough: the searches' hot code is inlined whatever the level.
  build --target wasm32-unknown-unknown \
    --config 'profile.embedded.strip=true' \
    --config 'profile.embedded.opt-level="s"'
  cp "$target/wasm32-unknown-unknown/embedded/dealvet_engine.wasm" "$crate"/js/dealvet.* "$out"
}

c() {
  build --crate-type cdylib,staticlib
  for library in "$target"/embedded/*dealvet_engine.*; do
    case $library in *.d) ;; *) cp "$library" "$out" ;; esac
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
