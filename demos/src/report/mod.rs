//! What the `demo` commands print about recordings, as text, JSON and CSV.

mod comparison;
mod frags;
pub mod info;
mod json;
pub mod listing;
mod run;
mod splits;
mod text;

use serde_json::{Value, json};

pub use comparison::{Comparison, Side, list_differences};
pub use run::{DemoText, Run, Sources};

use crate::judge::{Rule, Signature};
use crate::{Divergence, Edit, FileNote, clock};

/// The rules that only a tool can break, and what breaking each is called.
const TOOL_RULES: [(Rule, &str); 2] =
    [(Rule::NoTurbo, "turbo"), (Rule::NoSr50OnTurns, "SR50 on turns")];
const BROKEN_SIGNATURE: &str = "changed after dsda-doom signed it";

/// Says where a playback left its checkpoints.
pub fn out_of_sync(Divergence { first_tic, last_tic }: Divergence) -> String {
    let time = clock(last_tic);
    format!(
        "out of sync between tics {first_tic} and {last_tic} ({time}); it was altered, or needs other files"
    )
}

fn files_as_json(files: &[FileNote]) -> Value {
    let describe = |file: &FileNote| {
        let sha1 = file.sha1.map(|sha1| sha1.to_string());
        json!({ "role": file.role.to_string(), "name": file.name, "sha1": sha1 })
    };
    files.iter().map(describe).collect()
}

fn signature_as_json(signature: Signature) -> Option<&'static str> {
    match signature {
        Signature::Absent => None,
        Signature::Valid => Some("valid"),
        Signature::Broken => Some("broken"),
    }
}

fn text_as_json(DemoText { name, claims }: &DemoText) -> Value {
    json!({
        "name": name,
        "files": Vec::from_iter(claims.files.iter().map(|file| &file.name)),
        "time": claims.time.map(|time| time.to_string()),
        "category": claims.category.map(|category| category.to_string()),
    })
}

fn edits_as_json(edits: &[Edit]) -> Value {
    edits.iter().map(|edit| json!({ "tic": edit.tic, "kind": edit.kind.key() })).collect()
}

/// The first few edits, and how many more there are.
fn edits_in_words(edits: &[Edit], most: usize) -> Option<String> {
    let mut words = Vec::from_iter(edits.iter().take(most).map(Edit::to_string));
    words.extend((edits.len() > most).then(|| format!("and {} more edits", edits.len() - most)));
    (!words.is_empty()).then(|| words.join(", "))
}
