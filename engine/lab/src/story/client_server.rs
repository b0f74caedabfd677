//! The sentences for a server and its clients, where they differ from those for peers.

use ticlock_sim::TICS_PER_SECOND;
use ticlock_statesync::{Cause, CourseChange, Omission, Shot};

use super::prose::count;
use super::{Mark, Moment, Words};
use crate::log::{Log, What};

#[rustfmt::skip]
pub fn words(log: &Log, moment: &mut Moment) -> Option<Words> {
    if let What::Served(number) | What::Drew(number) | What::Corrected(number) = moment.entry.what {
        moment.a = number;
    }
    Some(match &moment.entry.what {
        What::Served(_) => (Mark::Ran, "{me} runs tic {a} on the commands that it has, and waits for nobody."),
        What::Drew(_) => (Mark::Guess, "{me} draws a picture that obeys its commands up to number {a}."),
        What::Corrected(_) => (Mark::Decision, "{me} finds that its prediction was out by {a} in map units, and replays its newer commands from where the server put it."),
        What::Judged(shot) => (Mark::Shot, judged(log, shot, moment)),
        What::Steered(change) => (Mark::Course, steered(log, change, moment)),
        What::LeftOut(omission) => (Mark::Omitted, left_out(omission, moment)),
        _ => return None,
    })
}

#[rustfmt::skip]
fn judged(log: &Log, shot: &Shot, moment: &mut Moment) -> &'static str {
    (moment.a, moment.b) = (shot.tic, shot.tic.saturating_sub(shot.behind));
    let outcome = shot.hit.map_or("misses".to_owned(), |hit| {
        let (victim, moved) = (hit.client.map_or("a thing", |lane| &log.lanes[lane]), count(hit.moved as usize, "unit"));
        match hit.moved {
            _ if hit.is_covered => format!("hits {victim}, who has since moved {moved} and is behind cover"),
            0 => format!("hits {victim}"),
            _ => format!("hits {victim}, who has since moved {moved}"),
        }
    });
    moment.text = outcome.into();
    match shot.is_rewound {
        _ if shot.behind >= TICS_PER_SECOND && !shot.is_rewound => "{me} judges {other}'s shot against the targets at tic {a}, though it was aimed at a picture a second old or more. The shot {text}.",
        _ if shot.behind >= TICS_PER_SECOND => "{me} rewinds the targets from tic {a} to tic {b} for {other}, which is as far as it ever goes. The shot {text}.",
        true => "{me} rewinds the targets from tic {a} to tic {b}, which {other} saw as it fired. The shot {text}.",
        false => "{me} judges {other}'s shot against the targets at tic {a}, though it was aimed at a picture of tic {b}. The shot {text}.",
    }
}

fn steered(log: &Log, change: &CourseChange, moment: &mut Moment) -> &'static str {
    let (rival, held) = (&log.lanes[change.rival], count(change.held as usize, "tic"));
    let why = match change.cause {
        Cause::Strayed => format!("it is {} out", count(change.error as usize, "unit")),
        Cause::Turned => format!("{rival} has turned"),
        _ => format!("{rival} is at rest or looks different"),
    };
    moment.text = format!("{rival}. The last held for {held}, but now {why}").into();
    "{me} gives {other} a new course for {text}."
}

#[rustfmt::skip]
fn left_out(omission: &Omission, moment: &mut Moment) -> &'static str {
    (moment.a, moment.b) = (omission.sent, omission.sent.saturating_add(omission.waiting));
    moment.text = count(omission.room as usize, "byte").into();
    match omission.sent {
        0 => "{me} sends {other} no snapshot, because its budget has only {text} saved up.",
        _ => "{me} has {text} to spend on {other}, which hold {a} of the {b} records that are due. The rest wait, and grow more urgent.",
    }
}
