//! `wad extract`

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ticlock_files::extract;
use ticlock_wad_tools::Wad;

pub fn run(wads: &[Wad], wanted: &[String], folder: &Path, force: bool) -> Result<()> {
    // Nothing is written until every name is known to be free.
    let chosen = extract::choose(wads, wanted)?.into_iter();
    let files = Vec::from_iter(chosen.map(|(name, item)| (folder.join(name), item)));
    if let Some((taken, _)) = files.iter().find(|(path, _)| !force && path.exists()) {
        bail!(
            "{} already exists; choose another folder with --output, or pass --force",
            taken.display()
        );
    }
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for (path, item) in &files {
        fs::write(path, item.bytes()?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    match &files[..] {
        [(only, _)] => note!("Wrote {}.", only.display()),
        _ => note!("Wrote {} files in {}.", files.len(), folder.display()),
    }
    Ok(())
}
