//! What is printed when a match ends.

use anyhow::Result;
use serde_json::json;
use ticlock_demos::clock;
use ticlock_session::Outcome;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Report {
    #[default]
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

pub fn print(outcome: &Outcome, report: Report) -> Result<()> {
    match report {
        Report::Json => return say!("{}", as_json(outcome)),
        _ if outcome.stats.tics == 0 => {}
        Report::Scores => print_table(outcome, &[])?,
        Report::ScoresAndChecksums => print_table(outcome, &outcome.bots)?,
    }
    let rows = &outcome.room_standings;
    if rows.iter().any(|row| row.maps > 1) {
        say!("Over all maps:")?;
        rows.iter().try_for_each(|row| say!("  {row}"))?;
    }
    Ok(())
}

fn print_table(outcome: &Outcome, bots: &[Outcome]) -> Result<()> {
    let stats = &outcome.stats;
    say!(
        "Seat  Player            Frags  Kills{}",
        if bots.is_empty() { "" } else { "  Checksum" }
    )?;
    for score in outcome.standings.by_seat() {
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
    let players = outcome.standings.by_seat().iter().map(|score| {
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
