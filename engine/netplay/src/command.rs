use ticlock_sim::{Cheat, TicCommand};

/// A [`TicCommand`] as the netcode carries it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NetCommand(pub TicCommand);

impl ticlock_net::Command for NetCommand {
    const SIZE: usize = TicCommand::SIZE;

    fn write(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0.to_bytes());
    }

    fn read(bytes: &[u8]) -> Self {
        Self(TicCommand::from_bytes(std::array::from_fn(|index| bytes[index])))
    }

    fn repeated(self) -> Self {
        Self(self.0.repeated())
    }

    fn entering(returning: bool) -> Self {
        let cheat = Some(if returning { Cheat::Return } else { Cheat::TakeOver });
        Self(TicCommand { cheat, ..TicCommand::default() })
    }
}
