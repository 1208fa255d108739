//! Builds the browser page into `target/site`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let target = std::path::absolute(web.join("../../target"))?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&web).args(["build", "--locked", "--profile", "web", "--target", TARGET]);
    cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Ctarget-feature=+simd128");
    let built = cargo.arg("--target-dir").arg(&target).status()?;
    ensure!(built.success(), "the build failed; it needs `rustup target add {TARGET}`");

    let site = target.join("site");
    Bindgen::new()
        .input_path(target.join(TARGET).join("web/frogbit_web.wasm"))
        .web(true)?
        .remove_name_section(true)
        .generate(&site)?;
    for file in fs::read_dir(web.join("page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    println!("{}", site.canonicalize()?.display());
    Ok(())
}
