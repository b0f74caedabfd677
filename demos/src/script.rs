use ticlock_sim::{BySeat, TicCommand, TicCommands};

/// The commands of a game, tic by tic. Empty seats take no room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    commands: Vec<TicCommand>,
    stretches: Vec<Stretch>,
    tics: u32,
}

/// A run of tics with the same seats taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    first_tic: u32,
    first_command: usize,
    seats: BySeat<bool>,
}

impl Script {
    /// How many tics it has.
    pub fn len(&self) -> u32 {
        self.tics
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.tics == 0
    }

    /// How often the set of players changes.
    pub(crate) fn seat_changes(&self) -> usize {
        self.stretches.len().saturating_sub(1)
    }

    /// Adds a tic.
    pub fn push(&mut self, commands: &TicCommands) {
        let seats = commands.map(|command| command.is_some());
        if self.stretches.last().is_none_or(|stretch| stretch.seats != seats) {
            self.stretches.push(Stretch {
                first_tic: self.tics,
                first_command: self.commands.len(),
                seats,
            });
        }
        self.commands.extend(commands.iter().flatten());
        self.tics += 1;
    }

    /// The commands for `tic`, unless it is past the end.
    pub fn get(&self, tic: u32) -> Option<TicCommands> {
        let (stretch, start) = self.locate(tic)?;
        let mut row = self.commands[start..].iter().copied();
        Some(stretch.seats.map(|taken| if taken { row.next() } else { None }))
    }

    /// Every tic's commands, in order.
    pub fn iter(&self) -> impl Iterator<Item = TicCommands> + Clone {
        (0..self.tics).filter_map(|tic| self.get(tic))
    }

    /// Keeps only the first `tics` tics.
    pub fn truncate(&mut self, tics: u32) {
        if let Some((_, start)) = self.locate(tics) {
            self.commands.truncate(start);
            self.stretches.retain(|stretch| stretch.first_tic < tics);
            self.tics = tics;
        }
    }

    /// The stretch that holds `tic`, and where its commands start.
    fn locate(&self, tic: u32) -> Option<(Stretch, usize)> {
        let later = self.stretches.partition_point(|stretch| stretch.first_tic <= tic);
        let stretch = *self.stretches[..later].last().filter(|_| tic < self.tics)?;
        let players = stretch.seats.iter().filter(|&&taken| taken).count();
        Some((stretch, stretch.first_command + (tic - stretch.first_tic) as usize * players))
    }
}

impl FromIterator<TicCommands> for Script {
    fn from_iter<I: IntoIterator<Item = TicCommands>>(tics: I) -> Self {
        let mut script = Self::default();
        tics.into_iter().for_each(|commands| script.push(&commands));
        script
    }
}
