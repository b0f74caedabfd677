//! Which seat a player gets, what happens to it when they go, and what they get back.

use crate::wire::roster::{Cut, Member, Roster, StandIn};
use crate::{Departure, Rules, Seat, Tic, text};

/// The seat for somebody who would enter at `tic`: their own if they had one; else, with late join,
/// one never used, or one that is no longer held for anybody.
pub(crate) fn seat_for(
    roster: &Roster,
    rules: &Rules,
    newcomer: &Member,
    tic: Tic,
) -> Option<Seat> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Priority {
        SameProgram,
        SamePerson,
        NeverUsed,
        GivenUp,
        NoLongerHeld,
    }
    let held_until = |cut: Cut| cut.tic + rules.tics_in(rules.seat_hold.max(rules.body_hold));
    let priority = |seat: Seat| {
        let Some(former) = &roster.members[seat] else { return Some(Priority::NeverUsed) };
        let cut = former.left?;
        match cut.why {
            _ if former.is_same_program(newcomer) => Some(Priority::SameProgram),
            _ if former.is_claimed_by(newcomer) => Some(Priority::SamePerson),
            Departure::Quit => Some(Priority::GivenUp),
            Departure::Vanished => (tic > held_until(cut)).then_some(Priority::NoLongerHeld),
        }
    };
    let seats = Seat::all().take(rules.capacity.into());
    let (priority, seat) = seats.filter_map(|seat| Some((priority(seat)?, seat))).min()?;
    (rules.late_join || priority <= Priority::SamePerson).then_some(seat)
}

/// Ends a stay. The body of a player who vanished waits for them, unless it never entered.
pub(crate) fn vacate(roster: &mut Roster, rules: &Rules, seat: Seat, cut: Cut) {
    let Some(member) = &mut roster.members[seat] else { return };
    let entered = cut.tic > member.first || member.returning;
    let waits = cut.why == Departure::Vanished && entered;
    let idle_until = cut.tic + if waits { rules.tics_in(rules.body_hold) } else { 0 };
    (member.left, member.stand_in) = (Some(cut), StandIn { idle_until, entry: None });
    roster.last_departure = roster.last_departure.max(cut.tic);
}

/// Begins a stay, at `newcomer.first` or as soon after as can be.
pub(crate) fn occupy(roster: &mut Roster, rules: &Rules, seat: Seat, mut newcomer: Member) {
    let mut tic = rules.next_command_at(newcomer.first.max(roster.last_departure));
    let former = roster.members[seat].take();
    newcomer.returning = former
        .as_ref()
        .is_some_and(|it| it.is_same_program(&newcomer) || it.is_claimed_by(&newcomer));
    newcomer.stand_in = StandIn::default();
    if let Some(former) = former {
        let idle_until = former.stand_in.idle_until;
        newcomer.stand_in.idle_until = idle_until;
        if !newcomer.returning {
            // The game must see the last player leave before it sees this one come.
            tic = rules.next_command_at(tic.max(idle_until + 1));
        }
        if tic > idle_until {
            newcomer.stand_in.entry = Some((tic, newcomer.returning));
            tic += rules.tics_per_command();
        }
    }
    let remaining = roster.iter().filter(|(_, it)| it.left.is_none() || it.is_away());
    let names = Vec::from_iter(remaining.map(|(_, member)| member.name.as_str()));
    newcomer.name = text::distinct_name(&newcomer.name, &names);
    (newcomer.first, newcomer.left) = (tic, None);
    roster.members[seat] = Some(newcomer);
}
