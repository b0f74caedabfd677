//! Commands as bytes.

use crate::{Command, Commands, MAX_SEATS, Seat, Seats};

/// One bit of a change mask stands for each.
pub(crate) const MAX_COMMAND_BYTES: usize = 8;

pub(crate) fn pack<C: Command>(commands: impl IntoIterator<Item = C>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for command in commands {
        let start = bytes.len();
        bytes.resize(start + C::SIZE, 0);
        command.write(&mut bytes[start..]);
    }
    bytes
}

pub(crate) fn unpack<C: Command>(bytes: &[u8]) -> impl Iterator<Item = C> {
    bytes.chunks_exact(C::SIZE).map(C::read)
}

/// Each command as a mask of the bytes that differ from the one before, then those bytes.
pub(crate) fn pack_changes<C: Command>(before: C, commands: impl Iterator<Item = C>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut old = spread(before);
    for new in commands.map(spread) {
        let changed = || (0..C::SIZE).filter(|&index| old[index] != new[index]);
        bytes.push(changed().map(|index| 1 << index).sum());
        bytes.extend(changed().map(|index| new[index]));
        old = new;
    }
    bytes
}

pub(crate) fn unpack_changes<C: Command>(before: C, bytes: &[u8]) -> impl Iterator<Item = C> {
    let mut bytes = bytes.iter().copied();
    let mut command = spread(before);
    std::iter::from_fn(move || {
        let mask = bytes.next()?;
        for index in (0..MAX_COMMAND_BYTES).filter(|index| mask >> index & 1 == 1) {
            command[index] = bytes.next()?;
        }
        Some(C::read(&command[..C::SIZE]))
    })
}

fn spread<C: Command>(command: C) -> [u8; MAX_COMMAND_BYTES] {
    let mut bytes = [0; MAX_COMMAND_BYTES];
    command.write(&mut bytes[..C::SIZE]);
    bytes
}

/// A mask of the occupied seats, then their commands.
pub(crate) fn pack_row<C: Command>(bytes: &mut Vec<u8>, row: Commands<C>) {
    bytes.push(Seat::all().filter(|&seat| row[seat].is_some()).collect::<Seats>().bits());
    bytes.extend(pack(row.into_iter().flatten()));
}

pub(crate) fn unpack_rows<C: Command>(mut bytes: &[u8]) -> impl Iterator<Item = Commands<C>> {
    std::iter::from_fn(move || {
        let mut row = [None; MAX_SEATS];
        for seat in Seats::from_bits(*bytes.split_off_first()?).iter() {
            row[seat] = Some(C::read(bytes.split_off(..C::SIZE)?));
        }
        Some(row)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_unchanged_command_costs_one_byte() {
        assert_eq!(pack_changes([1, 2, 3], [[1, 2, 3], [1, 9, 3]].into_iter()), [0, 0b010, 9]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn changes_unpack_to_the_commands_packed(before: [u8; 8], commands: Vec<[u8; 8]>) {
            let bytes = pack_changes(before, commands.iter().copied());
            prop_assert_eq!(unpack_changes(before, &bytes).collect::<Vec<_>>(), commands);
        }
    }
}
