//! The sentences for a server and its clients, where they differ from those for peers.

use super::{Mark, Moment};
use crate::log::{Content, Fate, Log, What};

#[rustfmt::skip]
pub fn words(log: &Log, what: &What, moment: &mut Moment) -> Option<(Mark, &'static str)> {
    use Mark::*;
    let index = match *what {
        What::Sent(index) | What::Received(index) if log.server().is_some() => index,
        What::Served(number) | What::Drew(number) | What::Corrected(number) => {
            moment.a = number;
            return Some(match what {
                What::Served(_) => (Ran, "{me} runs tic {a} on the commands that it has, and waits for nobody."),
                What::Drew(_) => (Guess, "{me} draws a picture that obeys its commands up to number {a}."),
                _ => (Decision, "{me} finds that its prediction was out by {a} in map units, and replays its newer commands from where the server put it."),
            });
        }
        _ => return None,
    };
    let (packet, sends) = (&log.packets[index], matches!(what, What::Sent(_)));
    let phrase = match (&packet.content, sends) {
        (_, false) if packet.fate == Fate::Damaged => return None,
        (Content::Commands { tics, .. }, false) => {
            (moment.a, moment.b) = (tics.start, tics.end);
            (Received, "{me} receives {tics} from {other}, and queues any that are new.")
        }
        (&Content::Snapshot { tic, updates }, _) => {
            (moment.a, moment.b, moment.text) = (tic, updates, packet.bytes.len().to_string().into());
            match sends {
                false => (Received, "{me} receives snapshot {a}, and uses it unless it has a newer one."),
                true if packet.fate.is_loss() => (Lost, "{me} sends {other} snapshot {a}, which does not get through and will never be sent again."),
                true => (Packet, "{me} sends {other} snapshot {a}: {text} bytes, with news of {b} of the level's things."),
            }
        }
        _ => return None,
    };
    (moment.packet, moment.other) = (Some(index), if sends { packet.to } else { packet.from });
    if sends {
        moment.until = packet.due.max(moment.time);
    }
    Some(phrase)
}
