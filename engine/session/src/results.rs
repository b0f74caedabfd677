//! A file of results: a JSON array that gains an object at each map's end, and is whole after each.

use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::room::standings::MapResult;

/// Hundreds of thousands of maps.
const MAX_BYTES: u64 = 256 << 20;
const TAIL_BYTES: u64 = 4096;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A JSON file of how each map went.
pub struct Results {
    path: PathBuf,
}

impl Results {
    /// A file that holds results already is added to, so that a server can be restarted.
    pub fn open(path: &Path) -> Result<Self> {
        let (results, mut text) = (Self { path: path.into() }, Vec::new());
        let read =
            results.lock().and_then(|file| Ok(file.take(MAX_BYTES).read_to_end(&mut text)?));
        read.with_context(|| format!("cannot write {}", path.display()))?;
        let json = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text);
        ensure!(
            serde_json::from_slice::<Vec<IgnoredAny>>(json).is_ok(),
            "{} already exists, and holds no results; choose another name",
            path.display()
        );
        Ok(results)
    }

    /// Writes one more.
    pub fn add(&self, result: &MapResult) -> Result<()> {
        let added = self.lock().and_then(|file| append(file, &as_json(result)));
        added.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Opens it for this program alone, since another may share it or have moved it away.
    fn lock(&self) -> Result<File> {
        let mut file = OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&self.path)?;
        ensure!(file.metadata()?.is_file(), "it is no ordinary file");
        file.lock()?;
        if file.metadata()?.len() == 0 {
            file.write_all(b"[]\n")?;
            file.rewind()?;
        }
        Ok(file)
    }
}

/// Writes over the array's closing bracket, so that the cost does not grow with the file.
fn append(mut file: File, entry: &Value) -> Result<()> {
    let (start, mut tail) = (file.metadata()?.len().saturating_sub(TAIL_BYTES), Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut tail)?;
    let unclosed =
        tail.trim_ascii_end().strip_suffix(b"]").context("it no longer holds results")?;
    let unclosed = unclosed.trim_ascii_end();
    let end = start + unclosed.len() as u64;
    let mut write = |text: &str| {
        file.seek(SeekFrom::Start(end))?;
        file.write_all(text.as_bytes())?;
        file.set_len(end + text.len() as u64)
    };
    let comma = if unclosed.ends_with(b"[") { "" } else { "," };
    // After a full disk, the earlier results must still be an array.
    Ok(write(&format!("{comma}\n{entry}\n]\n")).inspect_err(|_| _ = write("]\n"))?)
}

fn as_json(result: &MapResult) -> Value {
    let players = result.players.iter().map(|player| {
        json!({
            "seat": player.seat.index() + 1,
            "name": player.name,
            "team": player.team.map(|team| team.to_string()),
            "frags": player.frags,
            "deaths": player.deaths,
            "kills": player.kills,
        })
    });
    json!({
        "map": result.map.to_string(),
        "mode": result.mode.to_string(),
        "tics": result.tics,
        "finished": result.is_finished,
        "winner": result.winner,
        "players": Vec::from_iter(players),
    })
}
