//! Telling the terminal what happens in a game, and how it ends.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use serde_json::json;
use ticlock_client::Output;
use ticlock_files::Folders;
use ticlock_net::JoinError;
use ticlock_netplay::DesyncReport;
use ticlock_session::{Event, Match, Order, Results};

use crate::output::Verdict;
use crate::scores::{self, Report};
use crate::{interrupt, progress};

const LINES_AT_ONCE: usize = 4;

pub struct Console {
    /// For the game that the command line asked for. Any begun from the menus get plain scores.
    report: Report,
    fetching: Option<ProgressBar>,
    pub verdict: Verdict,
    pub results: Option<Results>,
    /// Commands for the room of a match that is followed.
    pub operator: Option<Receiver<String>>,
}

impl Console {
    pub fn new(report: Report) -> Self {
        Self { report, fetching: None, verdict: Verdict::Passed, results: None, operator: None }
    }

    pub fn print(&mut self, output: Output) -> Result<()> {
        match output {
            Output::Note(text) => note!("{text}"),
            Output::Event(event) => self.print_event(event),
            Output::MatchEnded(outcome) => {
                self.verdict = self.verdict.and(Verdict::passed_if(outcome.stats.desyncs == 0));
                scores::print(&outcome, std::mem::take(&mut self.report))?;
            }
            Output::SoloEnded { tics, checksum } => {
                if std::mem::take(&mut self.report) == Report::Json {
                    say!("{}", json!({ "tics": tics, "checksum": format!("{checksum:08x}") }))?;
                }
            }
        }
        Ok(())
    }

    pub fn print_events(&mut self, events: Vec<Event>) {
        events.into_iter().for_each(|event| self.print_event(event));
    }

    fn print_event(&mut self, event: Event) {
        if let &Event::Fetching { ref name, received, total } = &event {
            if received < total {
                let bar = || progress::bar(format!("Fetching {name}"), total);
                return self.fetching.get_or_insert_with(bar).set_position(received);
            }
            self.fetching = None;
        }
        note!("{event}");
        if let (Event::MapEnded(result), Some(results)) = (&event, &self.results)
            && let Err(error) = results.add(result)
        {
            note!("warning: {error:#}");
        }
        if let Event::DesyncReport { report, file_stem } = &event {
            match save(report, file_stem) {
                Ok(path) => note!("Wrote {}.", path.display()),
                Err(error) => note!("warning: {error:#}"),
            }
        }
    }

    /// Follows a match with no window to its end. Ctrl-C leaves it.
    pub fn follow(mut self, mut running: Match) -> Result<Verdict> {
        interrupt::wait_until(|| {
            let lines = self.operator.iter().flat_map(|lines| lines.try_iter().take(LINES_AT_ONCE));
            lines.for_each(|line| running.order(Order::Line(line)));
            running.update();
            self.print_events(running.take_events());
            running.is_over()
        });
        let outcome = running.finish();
        self.print_events(running.take_events());
        let outcome = outcome.map_err(|error| match error.downcast_ref() {
            Some(JoinError::Full | JoinError::AlreadyStarted) => {
                anyhow!("{error:#}. With --wait you watch until then")
            }
            _ => error,
        })?;
        let checked = outcome.check();
        self.print(Output::MatchEnded(Box::new(outcome)))?;
        checked.map(|()| self.verdict)
    }
}

/// Writes a report in the current folder, under a name that is free.
fn save(report: &DesyncReport, stem: &str) -> Result<PathBuf> {
    let path = Folders::of_user().unused_name(stem, "json");
    let json = serde_json::to_vec_pretty(report)?;
    File::create_new(&path)
        .and_then(|mut file| file.write_all(&json))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
