//! One client's commands, waiting at the server.

use std::collections::VecDeque;

use ticlock_sim::{TICS_PER_SECOND, TicCommand};

use crate::wire::{ClientCommand, Commands};

/// This many waiting commands absorb jitter. More, for a whole second, are only delay.
const CUSHION: usize = 3;

#[derive(Default)]
pub struct CommandQueue {
    pub obeyed: u32,
    queue: VecDeque<ClientCommand>,
    last: ClientCommand,
    crowded_for: u32,
}

impl CommandQueue {
    pub fn queued(&self) -> u32 {
        self.queue.len() as u32
    }

    pub fn receive(&mut self, commands: &Commands) {
        if let Some(known) = (self.obeyed + self.queued()).checked_sub(commands.first) {
            self.queue.extend(commands.batch.iter().skip(known as usize));
        }
    }

    /// The order for this tic. A server waits for nobody: if none has come, it repeats the last,
    /// without the turn.
    pub fn take(&mut self) -> ClientCommand {
        self.crowded_for = if self.queue.len() > CUSHION { self.crowded_for + 1 } else { 0 };
        let skipped = (self.crowded_for > TICS_PER_SECOND).then(|| self.pop()).flatten();
        let command = TicCommand { turn: 0, ..self.last.command.repeated() };
        self.last =
            self.pop().unwrap_or(ClientCommand { command, view_tic: self.last.view_tic + 1 });
        if let Some(skipped) = skipped {
            self.last.command.turn = self.last.command.turn.wrapping_add(skipped.command.turn);
        }
        self.last
    }

    fn pop(&mut self) -> Option<ClientCommand> {
        self.queue.pop_front().inspect(|_| self.obeyed += 1)
    }
}
