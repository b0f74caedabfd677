//! Players' commands, each sent as what changed since the one before.

use ticlock_sim::{Buttons, BySeat, TicCommand};

use super::Turning;
use super::bytes::{Reader, Writer};

/// One player's command, with the two bytes that travel beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Input {
    pub command: TicCommand,
    pub consistency: u8,
    pub chat: Option<u8>,
}

/// The fields of an [`Input`] that changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Diff {
    forward: Option<i8>,
    side: Option<i8>,
    turn: Option<i16>,
    buttons: Option<u8>,
    consistency: Option<u8>,
    chat: Option<u8>,
}

impl Diff {
    pub fn between(old: &Input, new: &Input) -> Self {
        fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
            (old != new).then_some(new)
        }
        Self {
            forward: changed(old.command.forward, new.command.forward),
            side: changed(old.command.side, new.command.side),
            turn: changed(old.command.turn, new.command.turn),
            buttons: changed(old.command.buttons.0, new.command.buttons.0),
            consistency: changed(old.consistency, new.consistency),
            chat: new.chat,
        }
    }

    pub fn applied_to(&self, old: &Input) -> Input {
        Input {
            command: TicCommand {
                forward: self.forward.unwrap_or(old.command.forward),
                side: self.side.unwrap_or(old.command.side),
                turn: self.turn.unwrap_or(old.command.turn),
                buttons: self.buttons.map_or(old.command.buttons, Buttons),
                cheat: None,
            },
            consistency: self.consistency.unwrap_or(old.consistency),
            chat: self.chat,
        }
    }

    fn read(reader: &mut Reader, turning: Turning) -> Option<Self> {
        let mask = reader.u8()?;
        let [forward, side, turn, buttons, consistency, chat, raven, strife] =
            std::array::from_fn(|bit| mask >> bit & 1 != 0);
        let mut byte = |present: bool| if present { reader.u8().map(Some) } else { Some(None) };
        let (forward, side) = (byte(forward)?, byte(side)?);
        let (high, low) = (byte(turn)?, byte(turn && turning == Turning::Fine)?);
        let diff = Self {
            forward: forward.map(u8::cast_signed),
            side: side.map(u8::cast_signed),
            turn: high.map(|high| i16::from_be_bytes([high, low.unwrap_or(0)])),
            buttons: byte(buttons)?,
            consistency: byte(consistency)?,
            chat: byte(chat)?,
        };
        // The fields of other games are skipped.
        for present in [raven, raven, strife, strife, strife] {
            byte(present)?;
        }
        Some(diff)
    }

    fn write(&self, writer: &mut Writer, turning: Turning) {
        let [forward, side] = [self.forward, self.side].map(|thrust| thrust.map(i8::cast_unsigned));
        let high = self.turn.map(|turn| turn.to_be_bytes()[0]);
        let low = self.turn.filter(|_| turning == Turning::Fine).map(|turn| turn as u8);
        let Self { buttons, consistency, chat, .. } = *self;
        writer.0.push(mask_of(&[forward, side, high, buttons, consistency, chat]));
        writer.0.extend([forward, side, high, low, buttons, consistency, chat].iter().flatten());
    }
}

fn mask_of<T>(fields: &[Option<T>]) -> u8 {
    fields.iter().zip(0..).map(|(field, bit)| u8::from(field.is_some()) << bit).sum()
}

/// A tic as its player sends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OwnTic {
    /// How many milliseconds the player last waited for the others.
    pub latency: i16,
    pub diff: Diff,
}

impl OwnTic {
    pub(super) fn read(reader: &mut Reader, turning: Turning) -> Option<Self> {
        Some(Self { latency: reader.i16()?, diff: Diff::read(reader, turning)? })
    }

    pub(super) fn write(&self, writer: &mut Writer, turning: Turning) {
        self.diff.write(writer.bytes(&self.latency.to_be_bytes()), turning);
    }
}

/// A tic as the server relays it: without the recipient, and without whoever has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RelayedTic {
    /// The longest of those players' latencies.
    pub latency: i16,
    pub diffs: BySeat<Option<Diff>>,
}

impl RelayedTic {
    pub(super) fn read(reader: &mut Reader, turning: Turning) -> Option<Self> {
        let (latency, mask) = (reader.i16()?, reader.u8()?);
        let mut diffs = BySeat::default();
        for (_, diff) in diffs.iter_mut().enumerate().filter(|(bit, _)| mask >> bit & 1 != 0) {
            *diff = Some(Diff::read(reader, turning)?);
        }
        Some(Self { latency, diffs })
    }

    pub(super) fn write(&self, writer: &mut Writer, turning: Turning) {
        writer.bytes(&self.latency.to_be_bytes()).bytes(&[mask_of(&self.diffs)]);
        self.diffs.iter().flatten().for_each(|diff| diff.write(writer, turning));
    }
}
