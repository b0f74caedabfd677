//! The sentences for what a sound match has none of: faults, desyncs, comings and goings, cheats.

use super::prose::{count, list};
use super::{Mark, Moment, Words};
use crate::games::command_fields;
use crate::log::{Evidence, Log, What};

#[rustfmt::skip]
pub fn words<'a>(log: &Log, moment: &mut Moment<'a>) -> Option<Words> {
    let (entry, is_own) = (moment.entry, moment.other == moment.lane);
    if let What::Compared { difference: text, .. } | What::Stopped(text) | What::Scripted(text) = &entry.what {
        moment.text = text.into();
    }
    let phrase = match entry.what {
        What::Stopped(_) => "{me} {text}.",
        What::Scripted(_) => "By the script, {me} {text}.",
        What::Frozen(time) => {
            moment.a = (time / 1000) as u32;
            "By the script, {me} freezes for {a} ms."
        }
        What::Shunned(_) => "{me} stops listening to {other}, and votes to play on without it.",
        What::Joined { .. } if is_own => "{me} knows that all agree: its commands count from tic {a}.",
        What::Joined { .. } => "{me} knows that all agree: {other} plays from tic {a}.",
        What::Left { .. } => "{me} knows that all agree: {other}'s seat is empty from tic {a}.",
        What::Away { .. } if is_own => "{me} learns that the others have played on without it since tic {a}.",
        What::Away { .. } => "{me} knows that all agree: {other} is away, and stands still from tic {a}.",
        What::Jumped(_) => "{me} loads another's state at tic {a}, in order to catch up.",
        What::Desync { .. } => "{me} finds a desync: its checksums and {other}'s first differ after tic {a}.",
        What::Compared { .. } => compared(log, moment),
        What::Repaired { .. } => repaired(log, moment),
        What::Apart { distance: 0, .. } => "The lab, which sees every machine, finds that {me}'s state and {other}'s differ after tic {a}, though nothing has moved.",
        What::Apart { ref thing, distance, .. } => {
            let (units, decimals) = (f64::from(distance) / 65536.0, if distance >> 16 == 0 { 5 } else { 1 });
            moment.text = format!("{thing} a distance of {units:.decimals$} units").into();
            "The lab, which sees every machine, finds that after tic {a} {me} has {text} from where {other} has it."
        }
        What::Caught { .. } => "{me} catches {other} cheating: the command that it revealed for tic {a} does not match its commitment.",
        _ => return cheat(log, moment).map(|phrase| (Mark::Cheat, phrase)),
    };
    Some((Mark::Alarm, phrase))
}

#[rustfmt::skip]
fn compared(log: &Log, moment: &mut Moment) -> &'static str {
    let Some(Evidence::Differences(fields)) = moment.entry.evidence.as_deref() else {
        return "{me} compares its state with {other}'s, and finds this difference, its own value first: {text}.";
    };
    let [me, other] = [moment.lane, moment.other].map(|lane| &log.lanes[lane]);
    if let Some(it) = fields.first() {
        moment.text = format!("{} is {} for {me} and {} for {other}", it.field, it.ours, it.theirs).into();
    }
    match fields.len() {
        1 => "{me} compares its state with {other}'s, and finds one difference: {text}.",
        _ => "{me} compares its state with {other}'s, and finds several differences. The first: {text}.",
    }
}

#[rustfmt::skip]
fn repaired(log: &Log, moment: &mut Moment) -> &'static str {
    let plain = "{me} loads {other}'s state at tic {a}, and reruns the tics since.";
    let Some(Evidence::Sides { ours, theirs, was_right }) = moment.entry.evidence.as_deref() else { return plain };
    let names = list(theirs.iter().map(|&lane| &log.lanes[lane]));
    let (mine, rivals) = (ours.len(), theirs.len());
    let why = match () {
        () if rivals > mine => format!("is outvoted {rivals} to {mine} by {names}"),
        () if rivals == mine && theirs.first() < ours.first() => format!("is in a tie with {names}, which the lower seat wins"),
        () => return plain,
    };
    moment.text = why.into();
    match was_right {
        true => "{me} {text}, so it loads {other}'s state at tic {a} and reruns the tics since. Its own state was the right one, which no peer can tell.",
        false => "{me} {text}, so it loads {other}'s state at tic {a} and reruns the tics since.",
    }
}

#[rustfmt::skip]
fn cheat(log: &Log, moment: &mut Moment) -> Option<&'static str> {
    Some(match moment.entry.what {
        What::Spied { distance: None, .. } => "{me} searches its own memory for {other}, who is out of sight, and finds nothing.",
        What::Spied { distance: Some(units), .. } => {
            moment.text = count(units as usize, "unit").into();
            "{me} reads from its own memory that {other}, who is out of sight, is {text} away. No packet gives this cheat away."
        }
        What::LookedAhead { saw_commands: false, .. } => "{me} has waited to see the others' commands for tic {a}, but has only their hashes, so it must choose blind.",
        What::LookedAhead { .. } => {
            let own = match moment.entry.evidence.as_deref() {
                Some(Evidence::Commands(commands)) => commands.get(moment.lane),
                _ => None,
            };
            let field = own.and_then(|bytes| command_fields(log.game, bytes).into_iter().next());
            moment.text = field.map_or("the best answer".into(), |(_, value)| value.into());
            "{me} has held its command for tic {a} back until it has seen the others', and answers them with {text}."
        }
        _ => return None,
    })
}
