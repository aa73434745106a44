#!/bin/sh
# Builds the engine into a folder: build.sh [FOLDER [wasm|c]]. The default is both, in target/engine.
# CARGO_BUILD_TARGET names another system for the C libraries.
set -eu
crate=$(cd "$(dirname "$0")" && pwd)
target=${CARGO_TARGET_DIR:-$crate/../../target}
out=${1:-$target/engine}
forms=${2:-wasm c}
profile=${PROFILE:-dist}

run() { cargo "$@" --locked --manifest-path "$crate/Cargo.toml" --target-dir "$target"; }

wasm() {
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    echo "This Rust cannot build WebAssembly; run: rustup target add wasm32-unknown-unknown" >&2
    exit 2
  fi
  cargo rustc --locked --manifest-path "$crate/Cargo.toml" --target-dir "$target" \
    --crate-type cdylib --target wasm32-unknown-unknown --profile small \
    -- -C link-arg=--compress-relocations
  cp "$target/wasm32-unknown-unknown/small/dealvet_engine.wasm" "$crate"/js/dealvet.* "$out"
}

c() (
  case ${CARGO_BUILD_TARGET:-$(rustc -vV | sed -n 's/^host: //p')} in
    # Otherwise the DLL needs Visual C++'s runtime, which does not come with Windows.
    *-windows-*) export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static" ;;
  esac
  # BESIDE names a package that is built next. The two then share one build of their dependencies.
  run build --lib --package dealvet-engine ${BESIDE:+--package "$BESIDE"} --profile "$profile"
  for library in "$target/${CARGO_BUILD_TARGET:-}/$profile"/*dealvet_engine.*; do
    case $library in *.d | *.exp | *.pdb) ;; *) cp "$library" "$out" ;; esac
  done
  cp "$crate/include/dealvet.h" "$out"
)

mkdir -p "$out"
for form in $forms; do
  case $form in
    wasm | c) $form ;;
    *) echo "There is no form called $form; use wasm or c" >&2 && exit 2 ;;
  esac
done
echo "The engine is in $(cd "$out" && pwd)"
