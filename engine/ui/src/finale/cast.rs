//! Doom II's parade of monsters (`F_CastTicker`).

use ticlock_render::Canvas;
use ticlock_sim::tables::{
    Action, CodePointer, FrameId, KindId, Sound, StateId, Tables, ThingKind,
};
use ticlock_sim::{Buttons, Game};
use ticlock_wad_tools::Name;
use ticlock_wad_tools::graphics::{Picture, Sprites};

use crate::painter::{CENTRE, Painter};

const FEET: i32 = 170;
const NAME_TOP: i32 = 180;
/// Each walks for this many frames, and then attacks for at most as many.
const FRAMES_PER_ACT: u32 = 12;
/// How long a corpse lies.
const STILL_TICS: i32 = 15;

/// Who appears, with the BEX key of their name and a name for when there is none.
const MEMBERS: [(ThingKind, &str, &str); 17] = [
    (ThingKind::Zombieman, "CC_ZOMBIE", "Zombieman"),
    (ThingKind::ShotgunGuy, "CC_SHOTGUN", "Shotgun guy"),
    (ThingKind::Chaingunner, "CC_HEAVY", "Chaingunner"),
    (ThingKind::Imp, "CC_IMP", "Imp"),
    (ThingKind::Demon, "CC_DEMON", "Demon"),
    (ThingKind::LostSoul, "CC_LOST", "Lost soul"),
    (ThingKind::Cacodemon, "CC_CACO", "Cacodemon"),
    (ThingKind::HellKnight, "CC_HELL", "Hell knight"),
    (ThingKind::Baron, "CC_BARON", "Baron"),
    (ThingKind::Arachnotron, "CC_ARACH", "Arachnotron"),
    (ThingKind::PainElemental, "CC_PAIN", "Pain elemental"),
    (ThingKind::Revenant, "CC_REVEN", "Revenant"),
    (ThingKind::Mancubus, "CC_MANCU", "Mancubus"),
    (ThingKind::ArchVile, "CC_ARCH", "Arch-vile"),
    (ThingKind::Spiderdemon, "CC_SPIDER", "Spiderdemon"),
    (ThingKind::Cyberdemon, "CC_CYBER", "Cyberdemon"),
    (ThingKind::Player, "CC_HERO", "You"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum CastState {
    Walking,
    Attacking,
    Dying,
}

pub(crate) struct Cast {
    sprites: Sprites,
    member: usize,
    act: CastState,
    frames_in_act: u32,
    frame: StateId,
    tics_left: i32,
    melee_next: bool,
    button_held: bool,
}

impl Cast {
    pub fn new(game: &Game) -> Self {
        let mut cast = Self {
            sprites: Sprites::new(game.content().wads()),
            member: MEMBERS.len() - 1,
            act: CastState::Walking,
            frames_in_act: 0,
            frame: StateId::default(),
            tics_left: 0,
            melee_next: false,
            // The press that began the parade must not also kill its leader.
            button_held: true,
        };
        cast.call_next(game);
        cast
    }

    pub fn tick(&mut self, game: &Game) -> Option<Sound> {
        let (tables, info) = (game.tables(), &game.tables()[KindId::from(MEMBERS[self.member].0)]);
        let held = game
            .state()
            .present_players()
            .any(|(_, player)| player.command.buttons != Buttons::NONE);
        let pressed = held && !self.button_held;
        self.button_held = held;
        if pressed && self.act != CastState::Dying {
            self.begin(tables, CastState::Dying, info.death);
            return info.death_sound.in_doom();
        }
        self.tics_left -= 1;
        if self.tics_left > 0 {
            return None;
        }
        let next = tables[self.frame].next;
        if tables[self.frame].tics == -1 || next == FrameId::Null {
            return self.call_next(game);
        }
        self.frames_in_act = self.frames_in_act.saturating_add(1);
        let is_over = self.frames_in_act >= FRAMES_PER_ACT;
        match self.act {
            CastState::Walking if is_over => {
                let mut attacks = [info.missile, info.melee];
                attacks.rotate_left(self.melee_next.into());
                self.melee_next = !self.melee_next;
                let attack = attacks.into_iter().find(|&attack| attack != FrameId::Null);
                self.begin(tables, CastState::Attacking, attack.unwrap_or(info.see));
            }
            // The player's attack leads to standing, not to walking.
            CastState::Attacking if is_over || next == info.see || next == info.spawn => {
                self.begin(tables, CastState::Walking, info.see);
            }
            _ => self.show(tables, next),
        }
        attack_sound(tables, self.frame).filter(|_| self.act == CastState::Attacking)
    }

    /// Brings on the next member who has pictures, and gives their cry.
    fn call_next(&mut self, game: &Game) -> Option<Sound> {
        let info = |member: usize| &game.tables()[KindId::from(MEMBERS[member].0)];
        let mut later = (1..=MEMBERS.len()).map(|far| (self.member + far) % MEMBERS.len());
        self.member =
            later.find(|&member| self.picture(game, info(member).see).is_some()).unwrap_or(0);
        self.begin(game.tables(), CastState::Walking, info(self.member).see);
        info(self.member).see_sound.in_doom()
    }

    fn begin(&mut self, tables: &Tables, act: CastState, frame: StateId) {
        (self.act, self.frames_in_act) = (act, 0);
        self.show(tables, frame);
    }

    fn show(&mut self, tables: &Tables, frame: StateId) {
        self.frame = frame;
        self.tics_left = if tables[frame].tics < 0 { STILL_TICS } else { tables[frame].tics };
    }

    fn picture(&self, game: &Game, frame: StateId) -> Option<Picture> {
        let (content, frame) = (game.content(), &game.tables()[frame]);
        let sprite = Name::new(&content.patches().sprite_named(frame.sprite)?);
        let view = self.sprites.find(sprite, frame.picture.into(), 0)?;
        let picture = Picture::load_lump(content.wads(), view.lump).ok()?;
        Some(if view.flipped { mirrored(picture) } else { picture })
    }

    pub fn draw(&self, canvas: &mut Canvas, painter: &Painter, game: &Game) {
        let ((_, key, name), patches) = (MEMBERS[self.member], game.content().patches());
        if !painter.backdrop(canvas, "BOSSBACK") {
            painter.plain_backdrop(canvas);
        }
        let capitals = name.to_ascii_uppercase();
        let name = patches.text(key).unwrap_or(patches.replace(&capitals));
        painter.game_font.draw_centred(canvas, NAME_TOP, name);
        if let Some(picture) = self.picture(game, self.frame) {
            canvas.draw(&picture, CENTRE, FEET);
        }
    }
}

fn mirrored(picture: Picture) -> Picture {
    let (width, height) = (picture.width(), picture.height());
    let offset = (picture.left_offset() as i16, picture.top_offset() as i16);
    Picture::from_fn(width, height, offset, |x, y| picture.pixel(width - 1 - x, y))
}

/// No action runs in the parade, so the sound that each would make is played for it.
fn attack_sound(tables: &Tables, frame: StateId) -> Option<Sound> {
    use Action::*;
    if frame == FrameId::PlayAtk1 {
        return Some(Sound::Dshtgn);
    }
    let CodePointer::Doom(action) = tables[frame].action? else { return None };
    Some(match action {
        PosAttack => Sound::Pistol,
        SPosAttack | CPosAttack => Sound::Shotgn,
        VileStart => Sound::Vilatk,
        SkelWhoosh => Sound::Skeswg,
        SkelFist => Sound::Skepch,
        SkelMissile => Sound::Skeatk,
        FatAttack1 | FatAttack2 | FatAttack3 | BruisAttack | HeadAttack => Sound::Firsht,
        TroopAttack => Sound::Claw,
        SargAttack => Sound::Sgtatk,
        SkullAttack | PainAttack => Sound::Sklatk,
        BspiAttack => Sound::Plasma,
        CyberAttack => Sound::Rlaunc,
        _ => return None,
    })
}
