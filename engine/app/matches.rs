//! A match as this process takes part in it: its own peer, any bots, and the report at the end.

use anyhow::{Result, bail};
use serde_json::json;
use ticlock_net::{ClassicRules, Ending, RollbackRules, SyncMode};

use crate::cli::SyncArg;
use crate::output::{Verdict, clock};
use crate::session::{Bots, Invitation, Outcome, Plan, Session};

/// What is printed when the match ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Report {
    Scores,
    /// The scores, and each bot's checksum beside ours.
    ScoresAndChecksums,
    Json,
}

impl Report {
    pub fn json_if(json: bool) -> Self {
        if json { Self::Json } else { Self::Scores }
    }
}

pub struct Match {
    pub session: Session,
    bots: Option<Bots>,
    report: Report,
}

impl Match {
    pub fn start(plan: Plan, bots: usize, report: Report) -> Result<Self> {
        let invitation = Invitation::of(&plan.role);
        let password = plan.profile.password.clone();
        let session = Session::start(plan)?;
        let mut started = Self {
            bots: invitation.map(|invitation| Bots::new(&session, invitation, password)),
            session,
            report,
        };
        (0..bots).try_for_each(|_| started.add_bot())?;
        Ok(started)
    }

    pub fn is_hosting(&self) -> bool {
        self.session.leads()
    }

    /// Seats another bot in the lobby.
    pub fn add_bot(&mut self) -> Result<()> {
        self.bots.as_mut().map_or(Ok(()), Bots::add)
    }

    /// Waits for the end, and reports it.
    pub fn finish(mut self) -> Result<Verdict> {
        let outcome = self.session.wait()?;
        let bots = match (&outcome.ending, &mut self.bots) {
            (Ending::Finished, Some(bots)) => bots.wait()?,
            _ => Vec::new(),
        };
        match self.report {
            Report::Json => say!("{}", as_json(&outcome))?,
            _ if outcome.stats.tics == 0 => {}
            Report::Scores => print_scores(&outcome, &[])?,
            Report::ScoresAndChecksums => print_scores(&outcome, &bots)?,
        }
        if outcome.ending == Ending::Dropped {
            bail!(
                "the others stopped hearing this machine, and went on without it; check its network"
            );
        }
        Ok(Verdict::passed_if(outcome.stats.desyncs == 0))
    }
}

fn print_scores(outcome: &Outcome, bots: &[Outcome]) -> Result<()> {
    let stats = &outcome.stats;
    say!(
        "Seat  Player            Frags  Kills{}",
        if bots.is_empty() { "" } else { "  Checksum" }
    )?;
    for score in &outcome.scores {
        let own = std::iter::once(outcome)
            .chain(bots)
            .find(|peer| peer.seat == Some(score.seat) && !bots.is_empty());
        let checksum = own.map_or(String::new(), |peer| format!("  {:08x}", peer.stats.checksum));
        say!(
            "{:<4}  {:<16} {:>6} {:>6}{checksum}",
            score.seat,
            score.name,
            score.frags,
            score.kills
        )?;
    }
    let agreement = match stats.desyncs {
        0 => "the peers agreed on every one".to_owned(),
        desyncs => format!("desyncs: {desyncs}"),
    };
    say!(
        "{} tics ({}), ending with checksum {:08x}; {agreement}.",
        stats.tics,
        clock(stats.tics),
        stats.checksum
    )
}

fn as_json(outcome: &Outcome) -> serde_json::Value {
    let stats = &outcome.stats;
    let players = outcome.scores.iter().map(|score| {
        json!({ "seat": score.seat.index() + 1, "name": score.name, "frags": score.frags, "kills": score.kills })
    });
    json!({
        "tics": stats.tics,
        "checksum": format!("{:08x}", stats.checksum),
        "desyncs": stats.desyncs,
        "tics_per_second": stats.tics_per_second,
        "longest_stall_ms": stats.longest_stall.as_millis(),
        "input_delay_tics": stats.input_delay_tics,
        "bytes_sent": stats.bytes_sent,
        "bytes_received": stats.bytes_received,
        "repairs": stats.repairs,
        "retransmits": stats.retransmits,
        "rollbacks": stats.rollbacks,
        "seat": outcome.seat.map(|seat| seat.index() + 1),
        "players": players.collect::<Vec<_>>(),
    })
}

pub fn sync_mode(sync: SyncArg) -> SyncMode {
    match sync {
        SyncArg::Classic => SyncMode::Classic(ClassicRules::default()),
        SyncArg::Lockstep => SyncMode::Lockstep,
        SyncArg::Rollback => SyncMode::Rollback(RollbackRules::default()),
    }
}
