//! The figures that define Doom's things, animations and weapons. Patches can change them.
//!
//! From Boom on, patches can lengthen them too. [`FrameId`], [`ThingKind`], [`Sprite`] and [`Sound`]
//! name Doom's own rows, and [`StateId`], [`KindId`], [`SpriteId`] and [`SoundId`] number any row.

mod action;
mod added_rows;
mod frame_rows;
mod ids;
mod rules;
mod sound;
mod sprite;
pub(crate) mod surfaces;
mod thing_info;
mod thing_rows;
mod traits;
mod weapon;

use std::ops::{Index, IndexMut};

pub use action::{Action, CodePointer, Mbf21Action, MbfAction};
pub(crate) use added_rows::{DOG_NUMBER, PULLER_NUMBER, PUSHER_NUMBER};
pub use frame_rows::FrameId;
pub use ids::{KindId, SoundId, SpriteId, StateId};
pub use rules::Rules;
pub use rules::par_seconds;
pub(crate) use rules::par_under;
pub use sound::Sound;
pub use sprite::Sprite;
pub use thing_info::{ThingFlags, ThingInfo};
pub use thing_rows::ThingKind;
pub(crate) use traits::{Mbf21Flags, ProjectileGroup, ThingTraits, WeaponFlags, WeaponTraits};
pub use weapon::{Ammo, AmmoUse, Weapon, WeaponInfo};

/// A [`Frame`] that can refer to any row.
pub type StateRow = Frame<StateId, SpriteId, CodePointer>;
/// A [`ThingInfo`] that can refer to any row.
pub type KindRow = ThingInfo<StateId, SoundId>;
/// A [`WeaponInfo`] that can refer to any row.
pub type WeaponRow = WeaponInfo<StateId>;

/// One step of an animation (`state_t`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "state_t")]
pub struct Frame<F = FrameId, S = Sprite, A = Action> {
    /// The set of pictures to draw from.
    pub sprite: S,
    /// Which of them: 0 for the one lettered `A`.
    #[doc(alias("frame", "FF_FRAMEMASK"))]
    pub picture: u8,
    /// Whether it is drawn at full brightness.
    #[doc(alias = "FF_FULLBRIGHT")]
    pub glows: bool,
    /// How long it lasts; -1 is for ever.
    pub tics: i32,
    /// What happens as it starts.
    pub action: Option<A>,
    /// The frame that follows.
    #[doc(alias = "nextstate")]
    pub next: F,
    /// Where a weapon moves to on the screen, unless the first number is 0. MBF's actions read
    /// these too.
    #[doc(alias("misc1", "misc2"))]
    pub weapon_offset: (i32, i32),
    pub(crate) traits: FrameTraits,
}

/// What MBF21 adds to a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameTraits {
    arguments: [i32; Self::ARGUMENTS],
    /// A bit for each argument that a patch has set.
    given: u8,
    #[doc(alias = "SKILL5FAST")]
    pub halves_when_fast: bool,
}

impl FrameTraits {
    pub const ARGUMENTS: usize = 8;
    const NONE: Self = Self { arguments: [0; Self::ARGUMENTS], given: 0, halves_when_fast: false };

    pub fn set_argument(&mut self, place: usize, value: i32) {
        self.arguments[place] = value;
        self.given |= 1 << place;
    }

    pub fn arguments_for(&self, action: Mbf21Action) -> [i32; Self::ARGUMENTS] {
        std::array::from_fn(|place| match action.usual_arguments().get(place) {
            Some(&usual) if self.given >> place & 1 == 0 => usual,
            _ => self.arguments[place],
        })
    }
}

impl<F, S, A> Frame<F, S, A> {
    fn convert<G, T, B>(
        self,
        frame: fn(F) -> G,
        sprite: fn(S) -> T,
        action: fn(A) -> Option<B>,
    ) -> Frame<G, T, B> {
        let Self { picture, glows, tics, weapon_offset, traits, .. } = self;
        let (sprite, action, next) =
            (sprite(self.sprite), self.action.and_then(action), frame(self.next));
        Frame { sprite, picture, glows, tics, action, next, weapon_offset, traits }
    }
}

/// Every table, indexed by [`StateId`] or [`KindId`] for any row, or by [`FrameId`], [`ThingKind`] or
/// [`Weapon`] for Doom's own.
///
/// Where one of Doom's rows refers to a later one, its named form has Doom's last row instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("states", "mobjinfo", "weaponinfo"))]
pub struct Tables {
    states: Vec<StateRow>,
    kinds: Vec<KindRow>,
    arms: [WeaponRow; Weapon::COUNT],
    /// Copies of Doom's own rows, in their named form. The rules do not read them.
    frames: Vec<Frame>,
    things: Vec<ThingInfo>,
    weapons: [WeaponInfo; Weapon::COUNT],
    /// Single figures, such as the starting health.
    pub rules: Rules,
}

impl Default for Tables {
    /// The tables of Doom 1.9.
    fn default() -> Self {
        let state = |(id, frame): (FrameId, &Frame)| {
            let mut row =
                frame.convert(StateId::from, SpriteId::from, |it| Some(CodePointer::Doom(it)));
            row.traits.halves_when_fast = (FrameId::SargRun1..=FrameId::SargPain2).contains(&id);
            row
        };
        let kind = |(kind, info): (ThingKind, &ThingInfo)| ThingInfo {
            traits: ThingTraits::of(kind),
            ..info.convert(StateId::from, SoundId::from)
        };
        let arm = |weapon: Weapon| WeaponInfo {
            traits: WeaponTraits::of(weapon),
            ..weapon::WEAPONS[weapon as usize].convert(StateId::from)
        };
        let mut tables = Self {
            states: FrameId::ALL.into_iter().zip(&frame_rows::FRAMES).map(state).collect(),
            kinds: ThingKind::ALL.into_iter().zip(&thing_rows::THINGS).map(kind).collect(),
            arms: Weapon::ALL.map(arm),
            frames: Vec::new(),
            things: Vec::new(),
            weapons: weapon::WEAPONS,
            rules: Rules::default(),
        };
        tables.copy_named_rows();
        tables
    }
}

impl Tables {
    /// The most rows that a patch can give the frame table, and the most sprites and sounds.
    pub(crate) const MAX_STATES: usize = 1 << 20;
    /// The most rows that a patch can give the thing table.
    pub(crate) const MAX_KINDS: usize = 1 << 18;

    /// The tables of Boom and its heirs.
    pub(crate) fn extended() -> Self {
        let mut tables = Self::default();
        tables.states.extend(added_rows::states());
        tables.kinds.extend(added_rows::kinds());
        tables.grow_to_state(added_rows::STATES - 1);
        tables.grow_to_kind(added_rows::KINDS - 1);
        tables
    }

    /// Every row of the frame table.
    pub fn states(&self) -> &[StateRow] {
        &self.states
    }

    /// Every row of the thing table.
    pub fn kinds(&self) -> &[KindRow] {
        &self.kinds
    }

    /// A weapon's row.
    pub fn weapon(&self, weapon: Weapon) -> &WeaponRow {
        &self.arms[weapon as usize]
    }

    pub(crate) fn weapon_mut(&mut self, weapon: Weapon) -> &mut WeaponRow {
        &mut self.arms[weapon as usize]
    }

    /// The first of Doom's kinds of thing that maps place with this number.
    pub fn kind_numbered(&self, editor_number: i32) -> Option<ThingKind> {
        ThingKind::ALL.into_iter().find(|&kind| self[kind].editor_number == editor_number)
    }

    /// What maps place with this number. Of several, Doom takes the first and Boom's heirs the last.
    #[doc(alias = "P_FindDoomedNum")]
    pub fn kind_placed_by(&self, editor_number: i32) -> Option<KindId> {
        let (mut rows, fits) =
            (self.kinds.iter(), |row: &KindRow| row.editor_number == editor_number);
        if self.is_extended() { rows.rposition(fits) } else { rows.position(fits) }.map(KindId::new)
    }

    /// The same as a level starts, when from Boom on any music changer's number will do.
    pub(crate) fn kind_of_map_thing(&self, number: i16) -> Option<KindId> {
        use added_rows::MUSIC_CHANGERS;
        let changes_music = self.is_extended() && MUSIC_CHANGERS.contains(&number.into());
        self.kind_placed_by(if changes_music { *MUSIC_CHANGERS.end() } else { number.into() })
    }

    /// Whether these are the tables of Boom and its heirs.
    pub(crate) fn is_extended(&self) -> bool {
        self.kinds.len() > ThingKind::COUNT
    }

    /// The frame that a patch means by `number`, if there is one.
    pub(crate) fn state_at(&self, number: i32) -> Option<StateId> {
        usize::try_from(number).ok().filter(|&row| row < self.states.len()).map(StateId::new)
    }

    /// The kind of thing that a patch means by `number`, which counts from 1.
    pub(crate) fn kind_at(&self, number: i32) -> Option<KindId> {
        let row = usize::try_from(number).ok()?.checked_sub(1)?;
        (row < self.kinds.len()).then_some(KindId::new(row))
    }

    /// Adds blank frames up to `row`, unless that is past the limit.
    pub(crate) fn grow_to_state(&mut self, row: usize) -> Option<StateId> {
        (row < Self::MAX_STATES).then(|| {
            self.states.extend((self.states.len()..=row).map(added_rows::blank_state));
            StateId::new(row)
        })
    }

    /// Adds blank kinds up to `row`, unless that is past the limit.
    pub(crate) fn grow_to_kind(&mut self, row: usize) -> Option<KindId> {
        (row < Self::MAX_KINDS).then(|| {
            self.kinds.resize(self.kinds.len().max(row + 1), added_rows::blank_kind());
            KindId::new(row)
        })
    }

    /// Brings the named rows up to date.
    pub(crate) fn copy_named_rows(&mut self) {
        let action =
            |pointer| if let CodePointer::Doom(action) = pointer { Some(action) } else { None };
        let frame = |row: &StateRow| row.convert(StateId::or_last, SpriteId::or_last, action);
        let thing = |row: &KindRow| row.convert(StateId::or_last, SoundId::or_last);
        self.frames = self.states[..FrameId::COUNT].iter().map(frame).collect();
        self.things = self.kinds[..ThingKind::COUNT].iter().map(thing).collect();
        self.weapons = self.arms.map(|row| row.convert(StateId::or_last));
    }

    /// These tables as Nightmare and `--fast` change them. Doom halves a single tic to none.
    #[doc(alias("G_InitNew", "G_SetFastParms"))]
    pub(crate) fn with_fast_monsters(&self, keeps_single_tics: bool) -> Self {
        let mut fast = self.clone();
        for row in fast.states.iter_mut().filter(|row| row.traits.halves_when_fast) {
            row.tics >>= u32::from(row.tics != 1 || !keeps_single_tics);
        }
        for row in &mut fast.kinds {
            row.speed = row.traits.fast_speed.unwrap_or(row.speed);
        }
        fast.copy_named_rows();
        fast
    }
}

macro_rules! rows {
    ($($table:ident[$id:ident: $type:ty => $index:expr] -> $row:ty;)*) => {$(
        impl Index<$type> for Tables {
            type Output = $row;
            #[inline]
            fn index(&self, $id: $type) -> &$row {
                &self.$table[$index]
            }
        }

        impl IndexMut<$type> for Tables {
            fn index_mut(&mut self, $id: $type) -> &mut $row {
                &mut self.$table[$index]
            }
        }
    )*};
}

rows! {
    states[id: StateId => id.index()] -> StateRow;
    kinds[id: KindId => id.index()] -> KindRow;
    frames[id: FrameId => id as usize] -> Frame;
    things[id: ThingKind => id as usize] -> ThingInfo;
    weapons[id: Weapon => id as usize] -> WeaponInfo;
}
