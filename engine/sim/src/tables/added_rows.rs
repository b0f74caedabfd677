//! The rows that Boom, MBF and DEHEXTRA add after Doom's.

use ticlock_fixed::Fixed;

use super::*;

/// How long the tables are before a patch lengthens them: DEHEXTRA's rows are always there.
pub(super) const STATES: usize = 4000;
pub(super) const KINDS: usize = 250;

const SPRITES: [&str; 7] = ["TNT1", "DOGS", "PLS1", "PLS2", "BON3", "BON4", "BLD2"];
const TNT1: usize = Sprite::COUNT;
const DOGS: usize = TNT1 + 1;
const PLS1: usize = TNT1 + 2;
const PLS2: usize = TNT1 + 3;
const BON3: usize = TNT1 + 4;
const BON4: usize = TNT1 + 5;
const SPARE_SPRITES: std::ops::Range<usize> = 145..245;

/// Each sound's name and priority.
const SOUNDS: [(&str, u8); 6] =
    [("dgsit", 98), ("dgatk", 70), ("dgact", 120), ("dgdth", 70), ("dgpain", 96), ("secret", 60)];
const SPARE_SOUNDS: std::ops::Range<usize> = 500..700;

/// What maps place Boom's point pushers and MBF's dog by.
pub(crate) const PUSHER_NUMBER: i32 = 5001;
pub(crate) const PULLER_NUMBER: i32 = 5002;
pub(crate) const DOG_NUMBER: i32 = 888;
/// The editor numbers that all stand for the last of them, the thing that changes the music.
pub(super) const MUSIC_CHANGERS: std::ops::RangeInclusive<i32> = 14100..=14164;

impl KindId {
    pub(crate) const PUSHER: Self = Self::new(137);
    pub(crate) const PULLER: Self = Self::new(138);
    pub(crate) const DOG: Self = Self::new(139);
    pub(crate) const OLD_BFG_SHOTS: [Self; 2] = [Self::new(140), Self::new(141)];
}

impl SpriteId {
    /// The beta release's sceptre and bible, which count as items and give nothing.
    pub(crate) const TRINKETS: [Self; 2] = [Self::new(BON3), Self::new(BON4)];

    /// The four letters that it has unless a patch gives it others.
    pub(crate) fn usual_name(self) -> Option<String> {
        match self.index() {
            ..Sprite::COUNT => self.in_doom().map(|sprite| sprite.name().to_ascii_uppercase()),
            row if SPARE_SPRITES.contains(&row) => {
                Some(format!("SP{:02}", row - SPARE_SPRITES.start))
            }
            row => SPRITES.get(row - Sprite::COUNT).map(|&name| name.to_owned()),
        }
    }
}

impl SoundId {
    /// Those that have a [usual name](Self::usual_name).
    pub(crate) fn usually_named() -> impl Iterator<Item = Self> {
        (0..Sound::COUNT + SOUNDS.len()).chain(SPARE_SOUNDS).map(Self::new)
    }

    /// Its lump's name without the `DS`, unless a patch gives it another.
    pub(crate) fn usual_name(self) -> Option<String> {
        match self.index() {
            ..Sound::COUNT => self.in_doom().map(|sound| sound.name().to_ascii_lowercase()),
            row if SPARE_SOUNDS.contains(&row) => {
                Some(format!("fre{:03}", row - SPARE_SOUNDS.start))
            }
            row => SOUNDS.get(row - Sound::COUNT).map(|&(name, _)| name.to_owned()),
        }
    }

    /// Which sound gives way when channels run out: the higher number does.
    pub fn priority(self) -> u8 {
        match self.in_doom() {
            Some(sound) => sound.priority(),
            None => SOUNDS.get(self.index() - Sound::COUNT).map_or(127, |&(_, priority)| priority),
        }
    }
}

/// A frame that shows nothing, for ever.
pub(super) fn blank_state(row: usize) -> StateRow {
    Frame {
        sprite: SpriteId::new(TNT1),
        picture: 0,
        glows: false,
        tics: -1,
        action: None,
        next: StateId::new(row),
        weapon_offset: (0, 0),
        traits: FrameTraits::NONE,
    }
}

pub(super) fn blank_kind() -> KindRow {
    let (radius, height) = (Fixed::ZERO, Fixed::ZERO);
    ThingInfo {
        editor_number: 0,
        health: 0,
        mass: 0,
        reaction_tics: 0,
        radius,
        height,
        ..usual_kind()
    }
}

fn usual_kind() -> KindRow {
    thing_rows::USUAL.convert(StateId::from, SoundId::from)
}

/// How many rows are alike, and their sprite, picture, lighting, tics, action and next frame.
type Run = (usize, usize, char, bool, i32, Option<CodePointer>, usize);

/// The row below.
const NEXT: usize = usize::MAX;

#[rustfmt::skip]
const RUNS: &[Run] = {
    use {Action::*, MbfAction::*, frame_rows::{GLOWS, SHADED}};
    const fn doom(action: Action) -> Option<CodePointer> { Some(CodePointer::Doom(action)) }
    const fn mbf(action: MbfAction) -> Option<CodePointer> { Some(CodePointer::Mbf(action)) }
    &[
        ( 1, TNT1, 'A', SHADED, -1, None, 967), // 967 TNT1
        ( 1, Sprite::Misl as usize, 'A', GLOWS, 1000, mbf(Die), 968), // 968 GRENADE
        ( 1, Sprite::Misl as usize, 'B', GLOWS, 4, doom(Scream), NEXT), // 969 DETONATE
        ( 1, Sprite::Misl as usize, 'C', GLOWS, 6, mbf(Detonate), NEXT), // 970 DETONATE2
        ( 1, Sprite::Misl as usize, 'D', GLOWS, 10, None, FrameId::Null as usize), // 971 DETONATE3
        ( 1, DOGS, 'A', SHADED, 10, doom(Look), NEXT), // 972 DOGS_STND
        ( 1, DOGS, 'B', SHADED, 10, doom(Look), 972), // 973 DOGS_STND2
        ( 1, DOGS, 'A', SHADED, 2, doom(Chase), NEXT), // 974 DOGS_RUN1
        ( 1, DOGS, 'A', SHADED, 2, doom(Chase), NEXT), // 975 DOGS_RUN2
        ( 1, DOGS, 'B', SHADED, 2, doom(Chase), NEXT), // 976 DOGS_RUN3
        ( 1, DOGS, 'B', SHADED, 2, doom(Chase), NEXT), // 977 DOGS_RUN4
        ( 1, DOGS, 'C', SHADED, 2, doom(Chase), NEXT), // 978 DOGS_RUN5
        ( 1, DOGS, 'C', SHADED, 2, doom(Chase), NEXT), // 979 DOGS_RUN6
        ( 1, DOGS, 'D', SHADED, 2, doom(Chase), NEXT), // 980 DOGS_RUN7
        ( 1, DOGS, 'D', SHADED, 2, doom(Chase), 974), // 981 DOGS_RUN8
        ( 1, DOGS, 'E', SHADED, 8, doom(FaceTarget), NEXT), // 982 DOGS_ATK1
        ( 1, DOGS, 'F', SHADED, 8, doom(FaceTarget), NEXT), // 983 DOGS_ATK2
        ( 1, DOGS, 'G', SHADED, 8, doom(SargAttack), 974), // 984 DOGS_ATK3
        ( 1, DOGS, 'H', SHADED, 2, None, NEXT), // 985 DOGS_PAIN
        ( 1, DOGS, 'H', SHADED, 2, doom(Pain), 974), // 986 DOGS_PAIN2
        ( 1, DOGS, 'I', SHADED, 8, None, NEXT), // 987 DOGS_DIE1
        ( 1, DOGS, 'J', SHADED, 8, doom(Scream), NEXT), // 988 DOGS_DIE2
        ( 1, DOGS, 'K', SHADED, 4, None, NEXT), // 989 DOGS_DIE3
        ( 1, DOGS, 'L', SHADED, 4, doom(Fall), NEXT), // 990 DOGS_DIE4
        ( 1, DOGS, 'M', SHADED, 4, None, NEXT), // 991 DOGS_DIE5
        ( 1, DOGS, 'N', SHADED, -1, None, FrameId::Null as usize), // 992 DOGS_DIE6
        ( 1, DOGS, 'N', SHADED, 5, None, NEXT), // 993 DOGS_RAISE1
        ( 1, DOGS, 'M', SHADED, 5, None, NEXT), // 994 DOGS_RAISE2
        ( 1, DOGS, 'L', SHADED, 5, None, NEXT), // 995 DOGS_RAISE3
        ( 1, DOGS, 'K', SHADED, 5, None, NEXT), // 996 DOGS_RAISE4
        ( 1, DOGS, 'J', SHADED, 5, None, NEXT), // 997 DOGS_RAISE5
        ( 1, DOGS, 'I', SHADED, 5, None, 974), // 998 DOGS_RAISE6
        ( 1, Sprite::Bfgg as usize, 'A', SHADED, 10, doom(BfgSound), NEXT), // 999 OLDBFG1
        (40, Sprite::Bfgg as usize, 'B', SHADED, 1, mbf(FireOldBfg), NEXT), // 1000 OLDBFG2
        ( 1, Sprite::Bfgg as usize, 'B', SHADED, 0, doom(Light0), NEXT), // 1040 OLDBFG42
        ( 1, Sprite::Bfgg as usize, 'B', SHADED, 20, doom(ReFire), FrameId::Bfg as usize), // 1041 OLDBFG43
        ( 1, PLS1, 'A', GLOWS, 6, None, NEXT), // 1042 PLS1BALL
        ( 1, PLS1, 'B', GLOWS, 6, None, 1042), // 1043 PLS1BALL2
        ( 1, PLS1, 'C', GLOWS, 4, None, NEXT), // 1044 PLS1EXP
        ( 1, PLS1, 'D', GLOWS, 4, None, NEXT), // 1045 PLS1EXP2
        ( 1, PLS1, 'E', GLOWS, 4, None, NEXT), // 1046 PLS1EXP3
        ( 1, PLS1, 'F', GLOWS, 4, None, NEXT), // 1047 PLS1EXP4
        ( 1, PLS1, 'G', GLOWS, 4, None, FrameId::Null as usize), // 1048 PLS1EXP5
        ( 1, PLS2, 'A', GLOWS, 4, None, NEXT), // 1049 PLS2BALL
        ( 1, PLS2, 'B', GLOWS, 4, None, 1049), // 1050 PLS2BALL2
        ( 1, PLS2, 'C', GLOWS, 6, None, NEXT), // 1051 PLS2BALLX1
        ( 1, PLS2, 'D', GLOWS, 6, None, NEXT), // 1052 PLS2BALLX2
        ( 1, PLS2, 'E', GLOWS, 6, None, FrameId::Null as usize), // 1053 PLS2BALLX3
        ( 1, BON3, 'A', SHADED, 6, None, 1054), // 1054 BON3
        ( 1, BON4, 'A', SHADED, 6, None, 1055), // 1055 BON4
        ( 1, Sprite::Skul as usize, 'A', SHADED, 10, doom(Look), 1056), // 1056 BSKUL_STND
        ( 1, Sprite::Skul as usize, 'B', SHADED, 5, doom(Chase), NEXT), // 1057 BSKUL_RUN1
        ( 1, Sprite::Skul as usize, 'C', SHADED, 5, doom(Chase), NEXT), // 1058 BSKUL_RUN2
        ( 1, Sprite::Skul as usize, 'D', SHADED, 5, doom(Chase), NEXT), // 1059 BSKUL_RUN3
        ( 1, Sprite::Skul as usize, 'A', SHADED, 5, doom(Chase), 1057), // 1060 BSKUL_RUN4
        ( 1, Sprite::Skul as usize, 'E', SHADED, 4, doom(FaceTarget), NEXT), // 1061 BSKUL_ATK1
        ( 1, Sprite::Skul as usize, 'F', SHADED, 5, mbf(BetaSkullAttack), NEXT), // 1062 BSKUL_ATK2
        ( 1, Sprite::Skul as usize, 'F', SHADED, 4, None, 1057), // 1063 BSKUL_ATK3
        ( 1, Sprite::Skul as usize, 'G', SHADED, 4, None, NEXT), // 1064 BSKUL_PAIN1
        ( 1, Sprite::Skul as usize, 'H', SHADED, 2, doom(Pain), 1057), // 1065 BSKUL_PAIN2
        ( 1, Sprite::Skul as usize, 'I', SHADED, 4, None, 1057), // 1066 BSKUL_PAIN3
        ( 1, Sprite::Skul as usize, 'J', SHADED, 5, None, NEXT), // 1067 BSKUL_DIE1
        ( 1, Sprite::Skul as usize, 'K', SHADED, 5, None, NEXT), // 1068 BSKUL_DIE2
        ( 1, Sprite::Skul as usize, 'L', SHADED, 5, None, NEXT), // 1069 BSKUL_DIE3
        ( 1, Sprite::Skul as usize, 'M', SHADED, 5, None, NEXT), // 1070 BSKUL_DIE4
        ( 1, Sprite::Skul as usize, 'N', SHADED, 5, doom(Scream), NEXT), // 1071 BSKUL_DIE5
        ( 1, Sprite::Skul as usize, 'O', SHADED, 5, None, NEXT), // 1072 BSKUL_DIE6
        ( 1, Sprite::Skul as usize, 'P', SHADED, 5, doom(Fall), NEXT), // 1073 BSKUL_DIE7
        ( 1, Sprite::Skul as usize, 'Q', SHADED, 5, mbf(Stop), 1074), // 1074 BSKUL_DIE8
        ( 1, Sprite::Misl as usize, 'B', GLOWS, 8, mbf(Mushroom), FrameId::Explode2 as usize), // 1075 MUSHROOM
    ]
};

pub(super) fn states() -> impl Iterator<Item = StateRow> {
    let rows = RUNS.iter().flat_map(|run| std::iter::repeat_n(run, run.0)).zip(FrameId::COUNT..);
    rows.map(|(&(_, sprite, picture, glows, tics, action, next), row)| Frame {
        sprite: SpriteId::new(sprite),
        picture: picture as u8 - b'A',
        glows,
        tics,
        action,
        next: StateId::new(if next == NEXT { row + 1 } else { next }),
        ..blank_state(row)
    })
}

pub(super) fn kinds() -> [KindRow; 8] {
    use ThingFlags as F;
    let (units, state) = (Fixed::from_int, StateId::new);
    let dog_sound = |place: usize| SoundId::new(Sound::COUNT + place);
    let marker = |editor_number, size, mass| ThingInfo {
        editor_number,
        spawn: state(967),
        radius: Fixed::from_bits(size),
        height: Fixed::from_bits(size),
        mass,
        flags: F::UNTOUCHABLE,
        ..usual_kind()
    };
    let dog = ThingInfo {
        editor_number: DOG_NUMBER,
        health: 500,
        pain_chance: 180,
        speed: 10,
        radius: units(12),
        height: units(28),
        flags: F::SOLID | F::SHOOTABLE | F::COUNTS_AS_KILL,
        spawn: state(972),
        see: state(974),
        melee: state(982),
        pain: state(985),
        death: state(987),
        raise: state(993),
        see_sound: dog_sound(0),
        attack_sound: dog_sound(1),
        active_sound: dog_sound(2),
        death_sound: dog_sound(3),
        pain_sound: dog_sound(4),
        ..usual_kind()
    };
    let old_bfg_shot = |spawn, death, radius| ThingInfo {
        spawn: state(spawn),
        death: state(death),
        speed: units(25).to_bits(),
        radius: units(radius),
        height: units(8),
        damage: 4,
        flags: F::UNTOUCHABLE | F::NO_GRAVITY | F::DROPS_OFF | F::MISSILE | F::BOUNCES,
        see_sound: Sound::Plasma.into(),
        death_sound: Sound::Firxpl.into(),
        ..usual_kind()
    };
    let trinket = |editor_number, spawn, radius, height| ThingInfo {
        editor_number,
        spawn: state(spawn),
        radius: units(radius),
        height: units(height),
        flags: F::ITEM | F::COUNTS_AS_ITEM,
        ..usual_kind()
    };
    [
        marker(PUSHER_NUMBER, 8, 10),
        marker(PULLER_NUMBER, 8, 10),
        dog,
        old_bfg_shot(1042, 1044, 13),
        old_bfg_shot(1049, 1051, 6),
        trinket(2016, 1054, 10, 16),
        trinket(2017, 1055, 20, 10),
        marker(*MUSIC_CHANGERS.end(), 16, 100),
    ]
}
