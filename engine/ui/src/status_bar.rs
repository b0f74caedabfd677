//! The bar along the bottom of the screen, laid out as Doom's is.

use std::array::from_fn;

use ticlock_render::{Canvas, Cutting, Rect, SeatColours, Stamp};
use ticlock_sim::tables::{Ammo, Weapon};
use ticlock_sim::{Content, Game, Key, Player, Seat};
use ticlock_wad_tools::graphics::Flat;
use ticlock_wad_tools::{Name, WadStack};

use crate::face::{Face, FacePictures, Portrait};

const TOP: i32 = Canvas::STATUS_BAR_TOP;
/// The row of the large figures.
const FIGURES: i32 = TOP + 3;
const FACE_LEFT: i32 = 143;

/// The weapons on keys 2 to 7.
const ARMS: [Weapon; 6] = {
    use Weapon::*;
    [Pistol, Shotgun, Chaingun, RocketLauncher, PlasmaRifle, Bfg]
};
const AMMO_ROWS: [Ammo; 4] = [Ammo::Bullets, Ammo::Shells, Ammo::Rockets, Ammo::Cells];
/// In each slot the skull hides the card.
const KEY_SLOTS: [[Key; 2]; 3] = [
    [Key::BlueSkull, Key::BlueCard],
    [Key::YellowSkull, Key::YellowCard],
    [Key::RedSkull, Key::RedCard],
];

type Keys = [Option<Key>; KEY_SLOTS.len()];

pub(crate) fn keys_of(player: &Player) -> Keys {
    KEY_SLOTS.map(|slot| slot.into_iter().find(|&key| player.keys[key as usize]))
}

fn draw(canvas: &mut Canvas, picture: &Option<Stamp>, x: i32, y: i32) {
    if let Some(picture) = picture {
        canvas.stamp(picture, x, y);
    }
}

fn stamp(wads: &WadStack, name: impl AsRef<str>) -> Option<Stamp> {
    crate::picture(wads, name).map(Stamp::from)
}

fn numbered<const COUNT: usize>(wads: &WadStack, prefix: &str) -> [Option<Stamp>; COUNT] {
    from_fn(|number| stamp(wads, format!("{prefix}{number}")))
}

struct Digits([Option<Stamp>; 10]);

impl Digits {
    /// Draws up to three digits that end at `right`, and says where they start.
    fn draw(&self, canvas: &mut Canvas, number: i32, right: i32, y: i32) -> i32 {
        let width = self.0[0].as_ref().map_or(0, |zero| zero.width() as i32);
        let shifted = |&rest: &i32| Some(rest / 10).filter(|&rest| rest > 0);
        std::iter::successors(Some(number.clamp(0, 999)), shifted).fold(right, |x, rest| {
            draw(canvas, &self.0[rest as usize % 10], x - width, y);
            x - width
        })
    }
}

/// All that the bar says about a player.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Figures {
    /// For the weapon in hand, unless it needs none.
    supply: Option<i32>,
    health: i32,
    armor: i32,
    /// In a deathmatch these take the place of the arms.
    frags: Option<i32>,
    arms: [bool; ARMS.len()],
    /// In a match, the seat, and the seat whose colour it wears.
    dress: Option<(Seat, Seat)>,
    portrait: Portrait,
    keys: Keys,
    /// How much of each kind there is, and how much there is room for.
    ammo: [(i32, i32); AMMO_ROWS.len()],
}

impl Figures {
    pub fn of(game: &Game, seat: Seat, face: &Face, colours: &SeatColours) -> Self {
        let (settings, player) = (&game.state().settings, &game.state().players[seat]);
        Self {
            supply: player.supply(game.tables()[player.weapon].ammo),
            health: player.health,
            armor: player.armor,
            frags: settings.mode.is_deathmatch().then(|| match settings.has_teams() {
                true => player.score.team_frags(seat),
                false => player.score.net_frags(seat),
            }),
            arms: ARMS.map(|weapon| player.owns(weapon)),
            dress: settings.netgame.then(|| (seat, colours.worn_by(seat))),
            portrait: face.portrait(player),
            keys: keys_of(player),
            ammo: AMMO_ROWS.map(|it| (player.ammo[it as usize], player.max_ammo[it as usize])),
        }
    }
}

pub(crate) struct StatusBar {
    /// What it last showed, and how that looked.
    shown: Option<Figures>,
    cutting: Cutting,
    /// How it looks with nothing on it.
    bare: Cutting,
    background: Option<Stamp>,
    /// What fills the bar's row on either side of it, on a wide canvas.
    surround: Box<Flat>,
    arms_panel: Option<Stamp>,
    large: Digits,
    yellow: Digits,
    grey: Digits,
    percent: Option<Stamp>,
    minus: Option<Stamp>,
    keys: [Option<Stamp>; Key::COUNT],
    face_backs: [Option<Stamp>; Seat::VANILLA_COUNT],
    faces: FacePictures,
}

impl StatusBar {
    pub fn load(content: &Content) -> Self {
        let (wads, flats) = (content.wads(), content.flats());
        let surround = if wads.iwad_kind().has_episodes() { "FLOOR7_2" } else { "GRNROCK" };
        let surround = flats.find(Name::new(surround)).and_then(|id| flats.read(wads, id).ok());
        Self {
            shown: None,
            cutting: Cutting::default(),
            bare: Cutting::default(),
            background: stamp(wads, "STBAR"),
            surround: surround.unwrap_or_else(|| Box::new([0; size_of::<Flat>()])),
            arms_panel: stamp(wads, "STARMS"),
            large: Digits(numbered(wads, "STTNUM")),
            yellow: Digits(numbered(wads, "STYSNUM")),
            grey: Digits(numbered(wads, "STGNUM")),
            percent: stamp(wads, "STTPRCNT"),
            minus: stamp(wads, "STTMINUS"),
            keys: numbered(wads, "STKEYS"),
            face_backs: numbered(wads, "STFB"),
            faces: FacePictures::load(wads),
        }
    }

    /// Draws the bar, or puts back the last one if it would be the same, as it is in most frames.
    pub fn draw(&mut self, canvas: &mut Canvas, figures: Figures, colours: &SeatColours) {
        if self.shown.replace(figures) == Some(figures) && canvas.paste(&self.cutting) {
            return;
        }
        if !canvas.paste(&self.bare) {
            self.draw_background(canvas);
            canvas.cut_below(TOP, &mut self.bare);
        }
        self.draw_figures(canvas, &figures, colours);
        canvas.cut_below(TOP, &mut self.cutting);
    }

    /// Draws the empty bar, right across the canvas.
    fn draw_background(&self, canvas: &mut Canvas) {
        let row = Rect { top: TOP, ..canvas.bounds() };
        let Some(bar) = &self.background else { return canvas.tile(row, &self.surround) };
        // Some WADs have a wider bar, made for wide screens.
        let left = ((Canvas::PAGE_WIDTH - bar.width() as i32) / 2).min(0);
        canvas.tile(Rect { right: left, ..row }, &self.surround);
        canvas.tile(Rect { left: left + bar.width() as i32, ..row }, &self.surround);
        canvas.draw(bar, left + bar.left_offset(), TOP);
    }

    fn draw_figures(&self, canvas: &mut Canvas, figures: &Figures, colours: &SeatColours) {
        if let Some(supply) = figures.supply {
            self.large.draw(canvas, supply, 44, FIGURES);
        }
        for (points, right) in [(figures.health, 90), (figures.armor, 221)] {
            draw(canvas, &self.percent, right, FIGURES);
            self.large.draw(canvas, points, right, FIGURES);
        }
        match figures.frags {
            // There is room for two characters.
            Some(frags) => self.draw_number(canvas, frags.clamp(-9, 99), 138, FIGURES),
            None => self.draw_arms(canvas, figures.arms),
        }
        if let Some((seat, _)) = figures.dress {
            self.draw_face_back(canvas, seat, colours);
        }
        if let Some(face) = self.faces.of(figures.portrait) {
            canvas.draw(face, FACE_LEFT, TOP);
        }
        self.draw_keys(canvas, figures.keys, 239, FIGURES);
        for (y, (count, room)) in (TOP + 5..).step_by(6).zip(figures.ammo) {
            self.yellow.draw(canvas, count, 288, y);
            self.yellow.draw(canvas, room, 314, y);
        }
    }

    /// Draws a number in the large digits, ending at `right`.
    pub fn draw_number(&self, canvas: &mut Canvas, number: i32, right: i32, y: i32) {
        let left = self.large.draw(canvas, number.saturating_abs(), right, y);
        if number < 0 {
            draw(canvas, &self.minus, left - 8, y);
        }
    }

    pub fn draw_keys(&self, canvas: &mut Canvas, keys: Keys, left: i32, top: i32) {
        for (y, key) in (top..).step_by(10).zip(keys) {
            key.into_iter().for_each(|key| draw(canvas, &self.keys[key as usize], left, y));
        }
    }

    fn draw_arms(&self, canvas: &mut Canvas, owned: [bool; ARMS.len()]) {
        draw(canvas, &self.arms_panel, 104, TOP);
        for (slot, is_owned) in (0..).zip(owned) {
            let Digits(digits) = if is_owned { &self.yellow } else { &self.grey };
            draw(canvas, &digits[slot as usize + 2], 111 + slot % 3 * 12, TOP + 4 + slot / 3 * 10);
        }
    }

    fn draw_face_back(&self, canvas: &mut Canvas, seat: Seat, colours: &SeatColours) {
        match (self.face_backs.get(colours.worn_by(seat).index()), &self.face_backs[0]) {
            (Some(own), _) => draw(canvas, own, FACE_LEFT, TOP),
            (None, Some(green)) => {
                canvas.draw_recoloured(green, FACE_LEFT, TOP, colours.translation(seat));
            }
            (None, None) => {}
        }
    }
}
