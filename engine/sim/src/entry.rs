//! What is carried into a level: the little that a saved game needs besides its commands.

use std::sync::Arc;

use ticlock_fixed::Fixed;
use ticlock_wad_tools::MapName;

use crate::state::{StaleGlobals, Transition};
use crate::tables::Weapon;
use crate::*;

/// All that a level inherits from the game before it, as a list of numbers.
///
/// Unlike a [`State`], it is safe to store: the order of the numbers is fixed for good. A later
/// release may add to the end of the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelEntry {
    words: Vec<i32>,
}

impl LevelEntry {
    /// The tic in which the level was loaded.
    pub fn tic(&self) -> u32 {
        self.words[0].cast_unsigned()
    }

    /// The numbers, each as four little-endian bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// The reverse of [`LevelEntry::to_bytes`]; `None` if there are no numbers.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
        (!words.is_empty()).then_some(Self { words })
    }

    pub(crate) fn of(state: &mut State, mut map: MapName) -> Self {
        let mut words = Vec::new();
        visit(state, &mut map, &mut |word| {
            words.push(word);
            word
        });
        Self { words }
    }
}

impl Game {
    /// A game whose next tic loads the level that `entry` leads into, and goes on as the original
    /// did.
    pub fn enter(
        content: Arc<Content>,
        settings: Settings,
        entry: &LevelEntry,
    ) -> Result<Self, GameError> {
        let mut game = Self::new(content, settings)?;
        let (mut words, mut map) = (entry.words.iter().copied(), settings.map);
        visit(&mut game.state, &mut map, &mut |old| words.next().unwrap_or(old));
        game.state.phase = Phase::Finale(Finale::new(map, Some(map)));
        game.state.pending = Some(Transition::Load(map));
        Ok(game)
    }
}

/// Something that is stored as one number.
trait Word: Copy {
    fn to_word(self) -> i32;
    fn from_word(word: i32) -> Self;
}

macro_rules! words {
    ($($type:ty: |$value:ident| $to:expr, |$word:ident| $from:expr;)*) => {$(
        impl Word for $type {
            fn to_word(self) -> i32 {
                let $value = self;
                $to
            }

            fn from_word($word: i32) -> Self {
                $from
            }
        }
    )*};
}

words! {
    i32: |value| value, |word| word;
    i16: |value| value.into(), |word| word as i16;
    u32: |value| value.cast_signed(), |word| word.cast_unsigned();
    bool: |value| value.into(), |word| word != 0;
    Fixed: |value| value.to_bits(), |word| Fixed::from_bits(word);
    Buttons: |value| value.0.into(), |word| Buttons(word as u8);
    u8: |value| value.into(), |word| word as u8;
    Life: |value| value as i32, |word| Life::from_number(word as usize).unwrap_or(Life::Respawning);
    Weapon: |value| value as i32, |word| Weapon::from_number(word as usize).unwrap_or(Weapon::Fist);
    Option<MapName>: |value| value.map_or(0, Word::to_word), |word| (word != 0).then(|| Word::from_word(word));
    MapName: |value| match value {
        MapName::Numbered(map) => map.into(),
        MapName::Episodic { episode, map } => i32::from(episode) << 8 | i32::from(map),
    }, |word| match (word >> 8) as u8 {
        0 => MapName::Numbered(word as u8),
        episode => MapName::Episodic { episode, map: word as u8 },
    };
}

/// Passes each carried value through `exchange`. One list thus serves for writing and for reading.
fn visit(state: &mut State, map: &mut MapName, exchange: &mut impl FnMut(i32) -> i32) {
    macro_rules! carry {
        ($($place:expr),*) => { $($place = Word::from_word(exchange($place.to_word()));)* };
    }
    carry!(
        state.tic,
        *map,
        *state.random.parts().0,
        state.settings.netgame,
        state.settings.extra_seats
    );
    let StaleGlobals {
        attack_range,
        opening,
        on_ground,
        boss_throws,
        starts,
        next_map,
        coop_frags,
        found_secret_level,
        base_tic,
        total_seconds,
    } = &mut state.stale_globals;
    carry!(*attack_range, opening.top, opening.bottom, opening.height, opening.lower_floor);
    carry!(*on_ground, *boss_throws, *next_map, *coop_frags, *found_secret_level);
    for start in starts {
        let mut options = i32::from(start.options.bits());
        carry!(start.x, start.y, start.angle, start.kind, options);
        start.options = ticlock_wad_tools::map::ThingOptions::from_bits_retain(options as u16);
    }
    for player in &mut state.players {
        carry!(
            player.present,
            player.life,
            player.health,
            player.armor,
            player.armor_class,
            player.weapon
        );
        carry!(
            player.has_backpack,
            player.god_mode,
            player.no_clip,
            player.fire_held,
            player.use_held
        );
        carry!(player.view_z, player.view_height_change, player.bob, player.weapon_sprite.offset.x);
        for count in player.ammo.iter_mut().chain(&mut player.max_ammo).chain(&mut player.powers) {
            carry!(*count);
        }
        for held in player.weapons.iter_mut().chain(&mut player.keys) {
            carry!(*held);
        }
    }
    // Vanilla quirk (`F_Ticker`): a button that a leaver was holding turns every page of story.
    for player in &mut state.players {
        carry!(player.command.buttons);
    }
    let (_, generators) = state.random.parts();
    if !generators.is_empty() {
        carry!(*base_tic, *total_seconds);
        for value in generators {
            carry!(*value);
        }
    }
}
