//! Choosing which events to present, when rollback runs a tic more than once.

use ticlock_sim::tables::Sound;
use ticlock_sim::{Event, EventKind};

/// A caller that never takes its events loses the oldest, and not its memory.
const MAX_WAITING: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct Presented {
    pub waiting: Vec<Event>,
    /// The sounds played from guesses at tics that are not yet confirmed.
    guessed: Vec<(u32, Sound)>,
}

impl Presented {
    /// From a guess only sounds are taken: they must be prompt, and a wrong one does little harm.
    pub fn take_guess(&mut self, events: &[Event]) {
        let new = self
            .unheard(events)
            .filter(|event| sound_of(event).is_some())
            .cloned()
            .collect::<Vec<_>>();
        self.guessed.extend(new.iter().filter_map(sound_of));
        self.queue(new);
    }

    pub fn take_confirmed(&mut self, tic: u32, events: &[Event]) {
        let new = self.unheard(events).cloned().collect();
        self.guessed.retain(|&(guessed_tic, _)| guessed_tic > tic);
        self.queue(new);
    }

    /// `events`, less one sound for each like it that a guess has played.
    fn unheard<'a>(&self, events: &'a [Event]) -> impl Iterator<Item = &'a Event> + use<'a> {
        let mut played = self.guessed.clone();
        events.iter().filter(move |event| {
            let earlier = played.iter().position(|&sound| Some(sound) == sound_of(event));
            earlier.map(|index| played.swap_remove(index)).is_none()
        })
    }

    fn queue(&mut self, events: Vec<Event>) {
        if self.waiting.len() >= MAX_WAITING {
            self.waiting.drain(..MAX_WAITING / 2);
        }
        self.waiting.extend(events);
    }
}

/// The source is left out, since a thing can get another id when a tic is rerun.
fn sound_of(event: &Event) -> Option<(u32, Sound)> {
    match event.kind {
        EventKind::Sound(sound, _) => Some((event.tic, sound)),
        _ => None,
    }
}
