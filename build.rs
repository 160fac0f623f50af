//! Builds the command line again when the site that it holds has changed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_FEATURE_SITE").is_some() {
        println!("cargo::rerun-if-changed=dist");
    }
}
