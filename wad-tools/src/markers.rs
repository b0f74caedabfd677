//! Telling sprites and flats from other lumps, by markers that real WADs often get wrong.

use crate::graphics::Flat;
use crate::{Lump, Name};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    General,
    Sprite,
    Flat,
    /// It is among the flats, but may be something else, so it is also found by its name.
    FlatOrGeneral,
}

#[derive(Clone, Copy)]
enum Marker {
    Start(Role),
    End(Role),
}

impl Marker {
    fn of(lump: &Lump) -> Option<Self> {
        match lump.name.as_bytes() {
            b"S_START" | b"SS_START" => Some(Self::Start(Role::Sprite)),
            b"F_START" | b"FF_START" => Some(Self::Start(Role::Flat)),
            b"S_END" | b"SS_END" => Some(Self::End(Role::Sprite)),
            b"F_END" | b"FF_END" => Some(Self::End(Role::Flat)),
            _ => None,
        }
    }
}

/// Each lump's role, going by the last marker before it alone.
pub(crate) fn strict_roles(lumps: &[Lump]) -> Vec<Role> {
    let role = |current: &mut Role, lump| {
        let marker = Marker::of(lump);
        match marker {
            Some(Marker::Start(role)) => *current = role,
            Some(Marker::End(_)) => *current = Role::General,
            None => {}
        }
        Some(if marker.is_some() { Role::General } else { *current })
    };
    lumps.iter().scan(Role::General, role).collect()
}

/// Each lump's role as Doom's `-file` has it. Doom finds any lump by name, whatever markers are
/// around it, and an end marker alone stretches the IWAD's range over what comes before it.
pub(crate) fn roles(lumps: &[Lump]) -> Vec<Role> {
    let (mut roles, mut start) = (strict_roles(lumps), 0);
    for run in lumps.split(|lump| Marker::of(lump).is_some()) {
        let end = start + run.len();
        let closes = match lumps.get(end).and_then(Marker::of) {
            Some(Marker::End(role)) => Some(role),
            _ => None,
        };
        for (role, lump) in roles[start..end].iter_mut().zip(run) {
            *role = match (*role, closes, has_size_of_flat(lump)) {
                (Role::Flat, Some(_), false) => Role::FlatOrGeneral,
                (Role::Flat, None, false) => Role::General,
                (Role::General, Some(Role::Flat), true) => Role::FlatOrGeneral,
                (Role::General, Some(Role::Sprite), _) => Role::Sprite,
                (role, ..) => role,
            };
        }
        start = end + 1;
    }
    roles
}

/// A start marker that no end marker follows.
pub(crate) fn unclosed(lumps: &[Lump]) -> Option<Name> {
    let last = lumps.iter().rfind(|lump| Marker::of(lump).is_some())?;
    matches!(Marker::of(last), Some(Marker::Start(_))).then_some(last.name)
}

/// Some editors save a 65th row, and some flats are for ports that draw larger ones.
fn has_size_of_flat(lump: &Lump) -> bool {
    const SIZE: u32 = size_of::<Flat>() as u32;
    lump.size == SIZE + 64 || lump.size > 0 && lump.size.is_multiple_of(SIZE)
}
