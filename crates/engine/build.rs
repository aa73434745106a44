//! Names the shared library, so that a game finds it wherever it is put and not where it was built.

fn main() {
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.contains("-apple-") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libdealvet_engine.dylib");
    } else if target.contains("-linux-") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libdealvet_engine.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
