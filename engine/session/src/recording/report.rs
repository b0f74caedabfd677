//! Saying what became of a recording.

use std::fs;

use ticlock_demos::{DemoError, Recorder, Recording, clock};
use ticlock_files::Warning;

use crate::event::Event;

/// A full disk fails every second, and once is enough to hear of it.
#[derive(Default)]
pub(crate) struct FirstFault {
    is_told: bool,
}

impl FirstFault {
    pub fn warning(&mut self, fault: DemoError) -> Option<Event> {
        let is_first = !std::mem::replace(&mut self.is_told, true);
        is_first.then(|| Event::Warning(Warning::Other(fault.to_string())))
    }
}

/// Says where a finished recording is. One that could not be written is put somewhere else.
pub(crate) fn report(recorder: &Recorder, fault: Option<DemoError>) -> Option<Event> {
    let length = clock(recorder.recording().script.len());
    Some(match (recorder.paths(), fault) {
        (_, Some(fault)) => Event::Warning(rescue(recorder.recording(), &fault)),
        ([lmp, .., whole], None) => Event::Recorded(format!(
            "Recorded {length} in {}. {} ends early, as a .lmp cannot hold joins, leaves or cheats.",
            whole.display(),
            lmp.display()
        )),
        ([only], None) => {
            let why = recorder.why_no_lmp().map(|what| format!(" A .lmp cannot hold {what}."));
            Event::Recorded(format!(
                "Recorded {length} in {}.{}",
                only.display(),
                why.unwrap_or_default()
            ))
        }
        ([], None) => return None,
    })
}

fn rescue(recording: &Recording, fault: &DemoError) -> Warning {
    let spare = tempfile::Builder::new().prefix("ticlock-").suffix(".tlm").tempfile();
    let kept = spare.and_then(|file| {
        fs::write(file.path(), recording.to_match_file())?;
        Ok(file.keep()?.1)
    });
    Warning::Other(match kept {
        Ok(path) => format!("{fault}. The whole recording is in {} instead.", path.display()),
        Err(_) => format!("{fault}. It holds the game up to where that happened."),
    })
}
