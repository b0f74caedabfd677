//! A whole run in a few sentences. Each says nothing unless the log holds what it is about.

use std::collections::BTreeMap;

use ticlock_statesync::Tally;

use super::Story;
use super::prose::{count, list, spread, times};
use crate::log::{Evidence, Fate, Log, Subject, What};
use crate::measure::{Figures, mean};

struct Run<'a> {
    log: &'a Log,
    /// Those of the players.
    players: Vec<Figures>,
    server: Option<Figures>,
}

impl Story<'_> {
    /// What happened in this run, in a few sentences.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let (log, mut players) = (self.log, self.log.figures());
        let hub = log.server().or(log.relay()).and_then(|_| players.pop());
        let run = Run { log, players, server: hub.filter(|_| log.server().is_some()) };
        let sentences = [
            Run::pace,
            Run::slow_machines,
            Run::losses,
            Run::stalls,
            Run::clocks,
            Run::rollbacks,
            Run::missed_turns,
            Run::absences,
            Run::traffic,
            Run::pictures,
            Run::shots,
            Run::courses,
            Run::omissions,
            Run::spying,
            Run::looking_ahead,
            Run::score,
            Run::agreement,
        ];
        Vec::from_iter(sentences.iter().filter_map(|sentence| sentence(&run))).join(" ")
    }
}

impl Run<'_> {
    fn number(&self, test: impl Fn(&What) -> bool) -> usize {
        self.log.entries.iter().filter(|entry| test(&entry.what)).count()
    }

    fn total(&self, read: fn(&Figures) -> u32) -> usize {
        self.players.iter().map(|it| read(it) as usize).sum()
    }

    fn clients(&self, read: fn(&Tally) -> f64) -> f64 {
        mean(self.log.clients.iter().map(read)).unwrap_or_default()
    }

    fn is_about(&self, subject: Subject) -> bool {
        self.log.subject == Some(subject)
    }

    fn pace(&self) -> Option<String> {
        let playing = self.players.iter().filter(|it| it.tics > 0);
        if playing.clone().next().is_none() {
            return Some("No player ever saw a tic.".to_owned());
        }
        let speed = match &self.server {
            Some(server) => format!("{:.0}", server.tics_per_second),
            None => spread(playing.clone().map(|it| it.tics_per_second), 0),
        };
        let verdict = if speed == "35" { "which is full speed" } else { "where 35 is full speed" };
        let lag = match spread(playing.map(|it| it.input_delay_ms), 0).as_str() {
            "0" => "did not lag".to_owned(),
            ms => format!("lagged by {ms} ms"),
        };
        Some(format!("The game ran at {speed} tics a second, {verdict}, and the controls {lag}."))
    }

    fn slow_machines(&self) -> Option<String> {
        let names = self.log.slow.iter().map(|&lane| &self.log.lanes[lane]);
        (!self.log.slow.is_empty()).then(|| format!("{} could not keep up.", list(names)))
    }

    fn losses(&self) -> Option<String> {
        let fated =
            |test: fn(Fate) -> bool| self.log.packets.iter().filter(|it| test(it.fate)).count();
        let (lost, resent) = (fated(Fate::is_loss), fated(|fate| fate == Fate::Resent));
        let network = match (lost, resent) {
            (0, 0) => "No packet was lost".to_owned(),
            (_, 0) => format!("The network lost {}", count(lost, "packet")),
            _ => {
                let (resent, held) = (count(resent, "lost packet"), fated(|it| it == Fate::HeldUp));
                format!("TCP had to resend {resent}, and held {held} more back meanwhile")
            }
        };
        Some(match self.total(|it| it.retransmits) {
            0 if lost + resent == 0 && !self.is_about(Subject::Loss) => return None,
            0 if lost > 0 && self.log.backup_tics.is_some() => {
                network + ", and nobody retransmitted."
            }
            0 => network + ".",
            // A real peer cannot see a loss.
            some if self.log.witness.is_some() => {
                format!("This peer made {}.", count(some, "retransmit"))
            }
            some => format!("{network}, and the peers made {}.", count(some, "retransmit")),
        })
    }

    fn stalls(&self) -> Option<String> {
        if self.server.is_some() || self.total(|it| it.tics) == 0 {
            return None;
        }
        let stalled = self.players.iter().filter(|it| it.stalls > 0);
        let Some(worst) = stalled.clone().map(|it| it.longest_stall_ms).reduce(f64::max) else {
            return Some("Nobody stalled.".to_owned());
        };
        let each = stalled.map(|it| format!("{} stalled {}", it.name, times(it.stalls as usize)));
        Some(format!("{}, for {worst:.0} ms at worst.", list(each)))
    }

    fn clocks(&self) -> Option<String> {
        let steps = |kind: What| self.number(|what| *what == kind);
        let (full, skipped, extra) =
            (steps(What::WindowFull), steps(What::SlowedDown), steps(What::SpedUp));
        if self.is_about(Subject::Clock) && skipped + extra > 0 {
            let skipped = count(skipped, "clock step");
            return Some(format!(
                "To follow the key player, the others skipped {skipped} and took {extra} extra."
            ));
        }
        (full > 0).then(|| format!("A full window held a command back {}.", times(full)))
    }

    fn rollbacks(&self) -> Option<String> {
        let rollbacks = self.total(|it| it.rollbacks);
        let rerun: f64 =
            self.players.iter().map(|it| it.mean_rollback_depth * f64::from(it.rollbacks)).sum();
        let depth = rerun / rollbacks as f64;
        (rollbacks > 0).then(|| {
            format!("The peers rolled back {}, by {depth:.1} tics on average.", times(rollbacks))
        })
    }

    fn missed_turns(&self) -> Option<String> {
        self.log.relay()?;
        let missed = self.players.iter().enumerate().filter_map(|(lane, player)| {
            let turns =
                self.number(|what| matches!(what, What::Missed { who, .. } if *who == lane));
            (turns > 0).then(|| format!("{} missed {}", player.name, count(turns, "turn")))
        });
        let missed = list(missed);
        Some(if missed.is_empty() {
            "No command missed its turn.".to_owned()
        } else {
            missed + "."
        })
    }

    fn absences(&self) -> Option<String> {
        let mut first = BTreeMap::new();
        for entry in &self.log.entries {
            match entry.what {
                What::Away { who, tic } | What::Left { who, tic } if who != entry.lane => {
                    first.entry(who).or_insert((entry.lane, tic, None));
                }
                What::Joined { who, tic } => {
                    first.get_mut(&who).into_iter().for_each(|it| _ = it.2.get_or_insert(tic))
                }
                _ => {}
            }
        }
        let sentences = first.into_iter().map(|(who, (witness, tic, back))| {
            let [who, witness] = [who, witness].map(|lane| &self.log.lanes[lane]);
            let back = back.map_or(String::new(), |tic| format!(", who was back from tic {tic}"));
            format!("From tic {tic}, {witness} played on without {who}{back}.")
        });
        Some(Vec::from_iter(sentences).join(" ")).filter(|text| !text.is_empty())
    }

    fn traffic(&self) -> Option<String> {
        let each =
            |read: fn(&Figures) -> f64| mean(self.players.iter().map(read)).unwrap_or_default();
        if self.server.is_none() {
            let bytes = each(|it| it.bytes_per_second);
            return self
                .is_about(Subject::Command)
                .then(|| format!("A player sent {bytes:.0} bytes a second, on average."));
        }
        let (bytes, updates) = (
            each(|it| it.bytes_received_per_second),
            each(|it| it.updates_per_second.unwrap_or_default()),
        );
        Some(format!(
            "A client was sent {bytes:.0} bytes and {updates:.0} records of things a second, on average."
        ))
    }

    fn pictures(&self) -> Option<String> {
        self.server.as_ref()?;
        let (late, jerk) =
            (self.clients(|it| it.view_delay_ms.mean()), self.clients(|it| it.jerk.mean()));
        let error = self.clients(|it| it.position_error.mean());
        let drawn = format!(
            "It drew its rivals {late:.0} ms late and {error:.1} units out, with a jerk of {jerk:.1}."
        );
        Some(match self.log.clients.iter().map(|it| it.corrections.count as usize).sum() {
            _ if !self.is_about(Subject::Correction) => drawn,
            0 => "No prediction was corrected.".to_owned(),
            fixes => format!("The server corrected a prediction {}.", times(fixes)),
        })
    }

    fn shots(&self) -> Option<String> {
        self.server.as_ref().filter(|_| self.is_about(Subject::Shot))?;
        let sum = |read: fn(&Tally) -> u32| {
            self.log.clients.iter().map(|it| read(it) as usize).sum::<usize>()
        };
        let (shots, hits, covered) =
            (count(sum(|it| it.shots), "shot"), sum(|it| it.hits), sum(|it| it.hits_behind_cover));
        Some(format!(
            "Of {shots}, {hits} hit, and {covered} of those hit somebody who had reached cover."
        ))
    }

    fn courses(&self) -> Option<String> {
        let held = self.log.entries.iter().filter_map(|entry| match &entry.what {
            What::Steered(change) => Some(f64::from(change.held)),
            _ => None,
        });
        mean(held).map(|tics| format!("A course held for {tics:.1} tics, on average."))
    }

    fn omissions(&self) -> Option<String> {
        let cut = self.number(|what| matches!(what, What::LeftOut(it) if it.sent > 0));
        let skipped = self.number(|what| matches!(what, What::LeftOut(it) if it.sent == 0));
        let cut_short = count(cut, "snapshot");
        (cut + skipped > 0).then(|| {
            format!("The budget cut {cut_short} short, and allowed {skipped} no room at all.")
        })
    }

    fn spying(&self) -> Option<String> {
        let searches = self.number(|what| matches!(what, What::Spied { .. }));
        let found = self.number(|what| matches!(what, What::Spied { distance: Some(_), .. }));
        (searches > 0).then(|| {
            format!(
                "A cheater searched its memory for a hidden rival {}, with success in {found}.",
                times(searches)
            )
        })
    }

    fn looking_ahead(&self) -> Option<String> {
        if let Some((entry, other, tic)) =
            self.log.entries.iter().find_map(|entry| match entry.what {
                What::Caught { other, tic } => Some((entry, other, tic)),
                _ => None,
            })
        {
            let [me, other] = [entry.lane, other].map(|lane| &self.log.lanes[lane]);
            return Some(format!(
                "{me} caught {other} changing its command for tic {tic}, and stopped playing."
            ));
        }
        let tries = self.number(|what| matches!(what, What::LookedAhead { .. }));
        let seen = self.number(|what| matches!(what, What::LookedAhead { saw_commands: true, .. }));
        (tries > 0).then(|| {
            format!(
                "A cheater waited for the others' commands {}, and saw them first in {seen}.",
                times(tries)
            )
        })
    }

    fn score(&self) -> Option<String> {
        let score = self.log.score.as_ref()?;
        let points = self
            .log
            .lanes
            .iter()
            .zip(&score.points)
            .map(|(name, points)| format!("{name} {points}"));
        Some(format!(
            "After {}, the score was {}.",
            count(score.rounds as usize, "round"),
            list(points)
        ))
    }

    fn agreement(&self) -> Option<String> {
        let (desyncs, repairs) = (self.total(|it| it.desyncs), self.total(|it| it.repairs));
        let response = match (desyncs, repairs) {
            (0, 0) => "no peer found a desync".to_owned(),
            (_, 0) => "the peers found a desync, but nobody loaded another's state".to_owned(),
            _ => format!("a peer loaded another's state {}", times(repairs)),
        };
        let Some(audit) = self.log.audit.filter(|audit| audit.tics > 0) else {
            return (desyncs + repairs > 0)
                .then(|| format!("The states differed, and {response}."));
        };
        let Some(tic) = audit.first_difference else {
            let tics = count(audit.tics as usize, "tic");
            return Some(format!(
                "The peers' states had the same checksum after every one of {tics}."
            ));
        };
        let is_unjust = |it: &Evidence| matches!(it, Evidence::Sides { was_right: true, .. });
        let lost_truth =
            self.log.entries.iter().filter_map(|it| it.evidence.as_deref()).any(is_unjust);
        let ending = match audit.differs_at_end {
            false if lost_truth => {
                "In the end all agreed, but a right state had been given up for a wrong one"
            }
            false => "In the end all agreed",
            true => "In the end they still differed",
        };
        let apart = match audit.furthest_apart as usize {
            0 => String::new(),
            units => format!(" Two screens had one thing up to {} apart.", count(units, "unit")),
        };
        Some(format!("The states first differed after tic {tic}, and {response}.{apart} {ending}."))
    }
}
