//! The face on the status bar (`ST_updateFaceWidget`).

use std::array::from_fn;

use ticlock_fixed::Angle;
use ticlock_sim::tables::Weapon;
use ticlock_sim::{Player, Power, Seat, State, TICS_PER_SECOND as SECOND};
use ticlock_wad_tools::WadStack;
use ticlock_wad_tools::graphics::Picture;

const WOUND_LEVELS: usize = 5;
/// Losing more health than this in one tic is a shock.
const HEAVY_BLOW: i32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Look {
    GlanceLeft,
    #[default]
    Ahead,
    GlanceRight,
    TurnLeft,
    TurnRight,
    Shock,
    Grin,
    Snarl,
    Godlike,
    Dead,
}

impl Look {
    const ALL: [Self; 10] = {
        use Look::*;
        [GlanceLeft, Ahead, GlanceRight, TurnLeft, TurnRight, Shock, Grin, Snarl, Godlike, Dead]
    };

    fn lump(self, wounds: usize) -> String {
        match self {
            Self::GlanceRight => format!("STFST{wounds}0"),
            Self::Ahead => format!("STFST{wounds}1"),
            Self::GlanceLeft => format!("STFST{wounds}2"),
            Self::TurnLeft => format!("STFTL{wounds}0"),
            Self::TurnRight => format!("STFTR{wounds}0"),
            Self::Shock => format!("STFOUCH{wounds}"),
            Self::Grin => format!("STFEVL{wounds}"),
            Self::Snarl => format!("STFKILL{wounds}"),
            Self::Godlike => "STFGOD0".into(),
            Self::Dead => "STFDEAD0".into(),
        }
    }
}

/// Why the face looks as it does. A reason gives way only to one at least as pressing.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
enum Reason {
    #[default]
    Idle,
    Invulnerable,
    Firing,
    Hurt,
    Attacked,
    NewWeapon,
    Dead,
}

/// One player's expression, from tic to tic.
#[derive(Clone, Debug, Default)]
pub(crate) struct Face {
    look: Look,
    reason: Reason,
    tics_left: u32,
    tics_firing: u32,
    health_before: i32,
    weapons_before: Option<[bool; Weapon::COUNT]>,
}

/// Which of the face's pictures is on show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Portrait {
    wounds: usize,
    look: Look,
}

impl Face {
    pub fn portrait(&self, player: &Player) -> Portrait {
        let wounds = (100 - player.health.clamp(0, 100)) as usize * WOUND_LEVELS / 101;
        Portrait { wounds, look: if player.health > 0 { self.look } else { Look::Dead } }
    }

    pub fn tick(&mut self, state: &State, seat: Seat) {
        let player = &state.players[seat];
        self.tics_firing = if player.fire_held { self.tics_firing.saturating_add(1) } else { 0 };
        self.tics_left = self.tics_left.saturating_sub(1);
        let expired = self.tics_left == 0;
        let reaction =
            self.reaction(state, seat).filter(|&(why, ..)| expired || why >= self.reason);
        if let Some(next) = reaction.or(expired.then(|| idle(state.tic))) {
            (self.reason, self.look, self.tics_left) = next;
        }
        (self.health_before, self.weapons_before) = (player.health, Some(player.weapons));
    }

    /// The most pressing reason to change, the look for it, and how many tics that lasts.
    fn reaction(&self, state: &State, seat: Seat) -> Option<(Reason, Look, u32)> {
        let player = &state.players[seat];
        let rearmed = self.weapons_before.is_some_and(|before| before != player.weapons);
        // Doom has this subtraction the wrong way round, so its shocked face is rarely seen.
        let health_lost = self.health_before.saturating_sub(player.health);
        if player.health <= 0 {
            Some((Reason::Dead, Look::Dead, 1))
        } else if rearmed && player.pickup_flash > 0 {
            Some((Reason::NewWeapon, Look::Grin, 2 * SECOND))
        } else if health_lost > HEAVY_BLOW {
            Some((Reason::NewWeapon, Look::Shock, SECOND))
        } else if player.damage_flash > 0 {
            Some(match toward_attacker(state, player) {
                Some(look) => (Reason::Attacked, look, SECOND),
                None => (Reason::Hurt, Look::Snarl, SECOND),
            })
        } else if self.tics_firing > 2 * SECOND {
            Some((Reason::Firing, Look::Snarl, 1))
        } else if player.god_mode || player.has_power(Power::Invulnerability) {
            Some((Reason::Invulnerable, Look::Godlike, 1))
        } else {
            None
        }
    }
}

/// Glances about by a hash of the tic, since the game's random numbers are not ours to use.
fn idle(tic: u32) -> (Reason, Look, u32) {
    let looks = [Look::GlanceLeft, Look::Ahead, Look::GlanceRight];
    let scrambled = tic.wrapping_mul(tic | 1).wrapping_mul(0x9e37_79b9) >> 16;
    (Reason::Idle, looks[scrambled as usize % looks.len()], SECOND / 2)
}

fn toward_attacker(state: &State, player: &Player) -> Option<Look> {
    let attacker = player.attacker.filter(|&attacker| Some(attacker) != player.body)?;
    let (attacker, body) = (state.level.thing(attacker)?, state.level.thing(player.body?)?);
    let leftward = (body.position.angle_to(attacker.position) - body.angle).to_signed();
    Some(match leftward {
        _ if leftward.unsigned_abs() < Angle::DEG_45.to_bits() => Look::Snarl,
        0.. => Look::TurnLeft,
        _ => Look::TurnRight,
    })
}

/// Every look at every level of injury.
pub(crate) struct FacePictures([[Option<Picture>; Look::ALL.len()]; WOUND_LEVELS]);

impl FacePictures {
    pub fn load(wads: &WadStack) -> Self {
        Self(from_fn(|wounds| Look::ALL.map(|look| crate::picture(wads, look.lump(wounds)))))
    }

    pub fn of(&self, Portrait { wounds, look }: Portrait) -> &Option<Picture> {
        &self.0[wounds][look as usize]
    }
}
