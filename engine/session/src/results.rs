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
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A JSON file of how each map went.
pub struct Results {
    path: PathBuf,
    file: File,
    is_empty: bool,
    /// Just past the last object, or the opening bracket.
    end: u64,
}

impl Results {
    /// A file that holds results already is added to, so that a server can be restarted.
    pub fn open(path: &Path) -> Result<Self> {
        let cannot = || format!("cannot write {}", path.display());
        let opened =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        let (mut file, mut text) = (opened.with_context(cannot)?, Vec::new());
        ensure!(
            file.metadata()?.is_file(),
            "{} is no ordinary file; name one for --results",
            path.display()
        );
        (&file).take(MAX_BYTES).read_to_end(&mut text).with_context(cannot)?;
        if text.trim_ascii().is_empty() {
            text = b"[]\n".into();
            file.rewind().and_then(|()| file.write_all(&text)).with_context(cannot)?;
        }
        let json = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text);
        let earlier: Vec<IgnoredAny> = serde_json::from_slice(json).ok().with_context(|| {
            format!("{} already exists, and holds no results; choose another name", path.display())
        })?;
        let closed = text.trim_ascii_end();
        let end = closed[..closed.len() - 1].trim_ascii_end().len() as u64;
        Ok(Self { path: path.into(), file, is_empty: earlier.is_empty(), end })
    }

    /// Writes one more.
    pub fn add(&mut self, result: &MapResult) -> Result<()> {
        let entry = format!("{}\n{}", if self.is_empty { "" } else { "," }, as_json(result));
        let mut write = |text: &str| {
            self.file.seek(SeekFrom::Start(self.end))?;
            self.file.write_all(text.as_bytes())?;
            self.file.set_len(self.end + text.len() as u64)
        };
        // After a full disk, the earlier results must still be an array.
        let written = write(&format!("{entry}\n]\n")).inspect_err(|_| _ = write("]\n"));
        written.with_context(|| format!("cannot write {}", self.path.display()))?;
        (self.end, self.is_empty) = (self.end + entry.len() as u64, false);
        Ok(())
    }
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
