//! Turning changes to the roster into events, alike for a peer that voted on them and one that
//! only sees the results.

use crate::io::Io;
use crate::key::Key;
use crate::wire::roster::{Member, Roster};
use crate::{Event, MAX_SEATS, Presence, Seat, Tic};

pub(crate) struct Announcer {
    identity: Key,
    /// As the caller was last told; `None` until play begins.
    seats: Option<[Occupant; MAX_SEATS]>,
    presence: Option<Presence>,
}

#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Nobody,
    /// Since this tic.
    Playing(Tic),
    Away,
}

impl Occupant {
    fn at(member: Option<&Member>, tic: Tic) -> Occupant {
        match member {
            Some(member) if member.left.is_none() => Occupant::Playing(member.first),
            Some(member) if member.is_present(tic) => Occupant::Away,
            _ => Occupant::Nobody,
        }
    }
}

impl Announcer {
    pub fn new(identity: Key) -> Announcer {
        Announcer { identity, seats: None, presence: None }
    }

    /// The match has reached `tic` of `end`, and this peer plays in `seat`.
    pub fn roster(
        &mut self,
        io: &mut Io,
        roster: &Roster,
        seat: Option<Seat>,
        [tic, end]: [Tic; 2],
    ) {
        let now = std::array::from_fn(|index| Occupant::at(roster.members[index].as_ref(), tic));
        let Some(before) = self.seats.replace(now) else {
            return io.emit(Event::Started { seat, players: roster.describe(tic) });
        };
        for (seat, member) in roster.iter().filter(|&(seat, _)| now[seat] != before[seat]) {
            let (name, gone_at) = (member.name.clone(), member.stand_in.idle_until);
            match member.left {
                None => io.emit(Event::Joined {
                    player: member.describe(seat),
                    tic: member.stand_in.entry.map_or(member.first, |(tic, _)| tic),
                    returning: member.returning,
                }),
                // Our own absence is told as a presence, and goodbyes at the end are no news.
                Some(cut) if member.identity == self.identity || cut.tic.max(tic) >= end => {}
                Some(cut) if now[seat] == Occupant::Away => {
                    io.emit(Event::Away { seat, name, tic: cut.tic })
                }
                Some(cut) => io.emit(Event::Left { seat, name, tic: gone_at, why: cut.why }),
            }
        }
    }

    pub fn presence(&mut self, io: &mut Io, presence: Presence) {
        if self.seats.is_some()
            && self.presence.replace(presence).is_some_and(|old| old != presence)
        {
            io.emit(Event::PresenceChanged(presence));
        }
    }
}
