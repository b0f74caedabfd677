//! `--log` and `--report`: watching a real peer for the lab.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use ticlock_lab::{Story, Witness};
use ticlock_net::{Event, Peer, Time};
use ticlock_netplay::NetCommand;
use ticlock_session::Observer;
use ticlock_sim::Content;

use crate::cli::TapArgs;
use crate::disk::{create_file, write_file};

struct LabLog {
    args: TapArgs,
    witness: Witness,
}

/// Makes every file now, so that a bad name does not cost a whole match's log.
pub fn open(args: &TapArgs) -> Result<Option<Box<dyn Observer>>> {
    let paths = args.report.iter().chain(&args.log);
    paths.clone().try_for_each(|path| create_file(path).map(drop))?;
    let log = || Box::new(LabLog { args: args.clone(), witness: Witness::default() }) as _;
    Ok((paths.count() > 0).then(log))
}

impl Observer for LabLog {
    fn loaded(&mut self, content: &Arc<Content>) {
        self.witness.set_content(content.clone());
    }

    fn worked(&mut self, peer: &mut Peer<NetCommand>) {
        self.witness.take_notes(peer);
    }

    fn event(&mut self, now: Time, peer: &Peer<NetCommand>, event: &Event) {
        self.witness.event(now, peer, event);
    }

    fn sent(&mut self, now: Time, peer: &Peer<NetCommand>, bytes: &[u8]) {
        self.witness.sent(now, peer, bytes);
    }

    fn received(&mut self, now: Time, peer: &Peer<NetCommand>, bytes: &[u8]) {
        self.witness.received(now, peer, bytes);
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let Some(log) = self.witness.finish() else {
            note!("warning: the log and report are empty: this peer never had a seat");
            return Ok(());
        };
        let logged = self.args.log.iter().try_for_each(|path| write_file(path, &log.to_json()));
        let report = |path: &PathBuf| write_file(path, Story::of(&log).report().as_bytes());
        let reported = self.args.report.iter().try_for_each(report);
        logged.and(reported)
    }
}
