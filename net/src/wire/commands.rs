//! Commands as bytes.

use super::CRC;
use crate::{Command, Commands, MAX_COMMAND_BYTES, MAX_SEATS, Seat, Seats};

/// The bytes of a command that one change mask stands for.
pub(crate) const GROUP_BYTES: usize = 8;
/// What a datagram has room for after any headers, encryption and relaying.
pub(crate) const MAX_PACKED_BYTES: usize = 1024;
/// The most changes in one lockstep packet.
const MAX_CHANGES_BYTES: usize = 900;

/// How many masks a change has.
pub(crate) const fn groups<C: Command>() -> usize {
    C::SIZE.div_ceil(GROUP_BYTES)
}

/// A row of every seat in which nothing changes.
pub(crate) const fn unchanged_row_bytes<C: Command>() -> usize {
    1 + MAX_SEATS * groups::<C>()
}

/// A row of every seat in which everything changes.
pub(crate) const fn max_row_bytes<C: Command>() -> usize {
    unchanged_row_bytes::<C>() + MAX_SEATS * C::SIZE
}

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

/// As many commands as fit in a packet, each as its change from the one before.
pub(crate) fn pack_changes<C: Command>(
    mut before: C,
    commands: impl Iterator<Item = C>,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    for new in commands {
        let fitted = bytes.len();
        write_change(&mut bytes, std::mem::replace(&mut before, new), new);
        if bytes.len() > MAX_CHANGES_BYTES {
            bytes.truncate(fitted);
            break;
        }
    }
    bytes
}

pub(crate) fn unpack_changes<C: Command>(
    mut command: C,
    mut bytes: &[u8],
) -> impl Iterator<Item = C> {
    std::iter::from_fn(move || {
        command = read_change(&mut bytes, command)?;
        Some(command)
    })
}

/// For each group of eight, a mask of the bytes that differ, then those bytes.
fn write_change<C: Command>(bytes: &mut Vec<u8>, old: C, new: C) {
    let (old, new) = (spread(old), spread(new));
    for (old, new) in old.chunks(GROUP_BYTES).zip(new[..C::SIZE].chunks(GROUP_BYTES)) {
        let changed = || (0..new.len()).filter(|&index| old[index] != new[index]);
        bytes.push(changed().map(|index| 1 << index).sum());
        bytes.extend(changed().map(|index| new[index]));
    }
}

fn read_change<C: Command>(bytes: &mut &[u8], old: C) -> Option<C> {
    let mut command = spread(old);
    for group in command.chunks_mut(GROUP_BYTES).take(groups::<C>()) {
        let mask = *bytes.split_off_first()?;
        for index in (0..GROUP_BYTES).filter(|index| mask >> index & 1 == 1) {
            group[index] = *bytes.split_off_first()?;
        }
    }
    Some(C::read(&command[..C::SIZE]))
}

fn spread<C: Command>(command: C) -> [u8; MAX_COMMAND_BYTES] {
    let mut bytes = [0; MAX_COMMAND_BYTES];
    command.write(&mut bytes[..C::SIZE]);
    bytes
}

/// Whole tics: for each, a mask of the occupied seats, then each one's change from the tic before.
pub(crate) struct RowPacker<C> {
    bytes: Vec<u8>,
    before: Commands<C>,
}

impl<C: Command> Default for RowPacker<C> {
    fn default() -> RowPacker<C> {
        RowPacker { bytes: Vec::new(), before: [None; MAX_SEATS] }
    }
}

impl<C: Command> RowPacker<C> {
    pub fn push(&mut self, row: Commands<C>) {
        self.bytes.push(occupied(&row).bits());
        for (before, command) in self.before.into_iter().zip(row) {
            command.inspect(|&it| write_change(&mut self.bytes, before.unwrap_or_default(), it));
        }
        self.before = row;
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

pub(crate) fn unpack_rows<C: Command>(mut bytes: &[u8]) -> impl Iterator<Item = Commands<C>> {
    let mut before: Commands<C> = [None; MAX_SEATS];
    std::iter::from_fn(move || {
        let mut row = [None; MAX_SEATS];
        for seat in Seats::from_bits(*bytes.split_off_first()?).iter() {
            row[seat] = Some(read_change(&mut bytes, before[seat].unwrap_or_default())?);
        }
        before = row;
        Some(row)
    })
}

/// Folds one tic's commands into the hash of all tics so far.
pub(crate) fn hash_row<C: Command>(so_far: u32, row: &Commands<C>) -> u32 {
    let mut digest = CRC.digest();
    digest.update(&so_far.to_le_bytes());
    digest.update(&[occupied(row).bits()]);
    row.iter().flatten().for_each(|&command| digest.update(&spread(command)[..C::SIZE]));
    digest.finalize()
}

fn occupied<C>(row: &Commands<C>) -> Seats {
    Seat::all().filter(|&seat| row[seat].is_some()).collect()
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

    #[test]
    fn each_eight_bytes_of_a_long_command_have_a_mask() {
        let new = [0, 7, 0, 0, 0, 0, 0, 0, 0, 0, 9];
        assert_eq!(pack_changes([0; 11], [new; 2].into_iter()), [0b010, 7, 0b100, 9, 0, 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn changes_unpack_to_the_commands_packed(before: [u8; 8], commands: Vec<[u8; 8]>) {
            let bytes = pack_changes(before, commands.iter().copied());
            prop_assert_eq!(unpack_changes(before, &bytes).collect::<Vec<_>>(), commands);
        }

        #[test]
        fn long_changes_are_cut_between_commands(before: [u8; 29], commands: Vec<[u8; 29]>) {
            let bytes = pack_changes(before, commands.iter().copied());
            let unpacked = Vec::from_iter(unpack_changes(before, &bytes));
            prop_assert!(bytes.len() <= MAX_CHANGES_BYTES && commands.starts_with(&unpacked));
            prop_assert!(unpacked.len() >= commands.len().min(MAX_CHANGES_BYTES / 33));
        }

        #[test]
        fn rows_unpack_to_the_rows_packed(rows: Vec<Commands<[u8; 2]>>) {
            let mut packer = RowPacker::default();
            rows.iter().for_each(|&row| packer.push(row));
            prop_assert_eq!(unpack_rows(&packer.into_bytes()).collect::<Vec<_>>(), rows);
        }
    }
}
