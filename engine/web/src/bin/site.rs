//! `cargo site [FOLDER]` builds the static site, by default in `target/site`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use ticlock_lab::Page;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const SAMPLE: &str = "deathmatch.lmp";

fn main() -> Result<()> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR"));
    let program = env::current_exe()?;
    let built = program.ancestors().nth(2).context("run this as `cargo site`")?;
    let site = env::args_os().nth(1).map_or(built.join("site"), PathBuf::from);
    ensure!(!site.to_string_lossy().starts_with('-'), "usage: cargo site [FOLDER]");

    let compiled = Command::new(env!("CARGO"))
        .args(["build", "--package=ticlock-web", "--lib", "--profile=web", "--target", TARGET])
        .arg("--target-dir")
        .arg(built)
        .current_dir(source)
        .status()?;
    ensure!(compiled.success(), "the build failed; have you run `rustup target add {TARGET}`?");
    Bindgen::new()
        .input_path(built.join(TARGET).join("web/ticlock_web.wasm"))
        .out_name("ticlock")
        .remove_name_section(true)
        .web(true)?
        .generate(&site)
        .with_context(|| format!("cannot write {}", site.display()))?;

    let part = |name: &str| fs::read_to_string(source.join("site/parts").join(name));
    let page = Page {
        sources: "'self' 'wasm-unsafe-eval'",
        head: &part("head.html")?,
        navigation: &part("navigation.html")?,
        controls: &part("controls.html")?,
        screens: &part("screens.html")?,
        end: &part("dialogs.html")?,
    };
    fs::write(site.join("index.html"), page.html())?;
    fs::copy(source.join("../../demos/samples").join(SAMPLE), site.join(SAMPLE))?;
    for entry in fs::read_dir(source.join("site"))? {
        let entry = entry?;
        if entry.path().is_file() {
            fs::copy(entry.path(), site.join(entry.file_name()))?;
        }
    }
    println!("{}", site.display());
    Ok(())
}
