//! Players' colours, and the flashes that tint the whole screen.

use std::array::from_fn;
use std::ops::Range;

use ticlock_sim::{BySeat, GameVersion, Player, Power, Seat, Team};
use ticlock_wad_tools::graphics::{Colormap, Palette, nearest_colour};

/// The greens that a player's pictures are painted in.
const GREENS: Range<usize> = 0x70..0x80;
/// The one of them that stands for all.
const SWATCH: usize = GREENS.start + 4;

/// How a seat's colours are made from the greens.
enum Translation {
    /// Another run of sixteen in the palette, as in Doom.
    Run(usize),
    /// The nearest that the palette has to this colour, at each green's brightness.
    Tint([u8; 3]),
}

const TRANSLATIONS: BySeat<Translation> = [
    Translation::Run(GREENS.start),
    Translation::Run(0x60),
    Translation::Run(0x40),
    Translation::Run(0x20),
    Translation::Tint([255, 225, 60]),
    Translation::Tint([60, 90, 255]),
    Translation::Tint([255, 125, 25]),
    Translation::Tint([255, 90, 225]),
];

/// The colours that each seat's player wears.
#[derive(Clone, Debug)]
#[doc(alias = "translationtables")]
pub struct SeatColours {
    translations: BySeat<Colormap>,
    worn: BySeat<Seat>,
}

impl SeatColours {
    /// Doom's four colours, then yellow, blue, orange and pink from what `palette` has.
    pub fn new(palette: &Palette) -> Self {
        let dyed = |dye: &Translation, green: usize| match *dye {
            Translation::Run(start) => (start + green - GREENS.start) as u8,
            Translation::Tint(tint) => {
                let brightness = u32::from(palette[green].into_iter().max().unwrap_or(0));
                nearest_colour(palette, tint.map(|part| (u32::from(part) * brightness / 255) as u8))
            }
        };
        let translations = TRANSLATIONS.each_ref().map(|dye| {
            from_fn(|index| if GREENS.contains(&index) { dyed(dye, index) } else { index as u8 })
        });
        Self { translations, worn: Self::share_out(BySeat::default()) }
    }

    /// Gives each seat a different colour, named by the seat that usually has it. Wishes are met in
    /// seat order, and a player with none keeps their seat's own colour if that is still free.
    pub fn share_out(wishes: BySeat<Option<Seat>>) -> BySeat<Seat> {
        let mut worn = BySeat::<Option<Seat>>::default();
        let wished = Seat::all().filter_map(|seat| Some((seat, wishes[seat]?)));
        let any = Seat::all().flat_map(|seat| Seat::all().map(move |colour| (seat, colour)));
        for (seat, colour) in wished.chain(Seat::all().zip(Seat::all())).chain(any) {
            if worn[seat].is_none() && !worn.contains(&Some(colour)) {
                worn[seat] = Some(colour);
            }
        }
        worn.map(Option::unwrap_or_default)
    }

    /// What each seat wears in a deathmatch between teams.
    #[doc(hidden)]
    pub fn of_teams() -> BySeat<Seat> {
        Self::share_out(BySeat::default()).map(|seat| Team::of(seat).colour())
    }

    /// One colour that stands for the team.
    #[doc(hidden)]
    pub fn team_swatch(&self, team: Team) -> u8 {
        self.translations[team.colour()][SWATCH]
    }

    /// Dresses each seat in the colour of another.
    pub fn wear(&mut self, worn: BySeat<Seat>) {
        self.worn = worn;
    }

    /// The seat whose usual colour `seat` wears.
    pub fn worn_by(&self, seat: Seat) -> Seat {
        self.worn[seat]
    }

    /// What turns the first player's pictures into those of the player in `seat`.
    pub fn translation(&self, seat: Seat) -> &Colormap {
        &self.translations[self.worn[seat]]
    }

    /// One colour that stands for the seat.
    pub fn swatch(&self, seat: Seat) -> u8 {
        self.translation(seat)[SWATCH]
    }
}

/// Which of the 14 palettes a player sees the world in.
#[doc(alias = "ST_doPaletteStuff")]
pub(crate) fn flash(player: &Player, version: GameVersion) -> usize {
    const PAIN: Range<i32> = 1..9;
    const PICKUP: Range<i32> = 9..13;
    const SUIT: i32 = 13;
    let within = |palettes: Range<i32>, strength: i32| {
        palettes.start + (strength.saturating_add(7) >> 3).min(palettes.len() as i32 - 1)
    };
    let berserk = match player.has_power(Power::Berserk) {
        true => 12 - (player.powers[Power::Berserk as usize] >> 6),
        false => 0,
    };
    let index = match player.damage_flash.max(berserk) {
        // Chex Quest's hero is slimed, not hurt.
        1.. if version == GameVersion::Chex => SUIT,
        pain @ 1.. => within(PAIN, pain),
        _ if player.pickup_flash > 0 => within(PICKUP, player.pickup_flash),
        _ if player.shows_power(Power::RadiationSuit) => SUIT,
        _ => 0,
    };
    index as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_players_who_want_one_colour_never_look_alike() {
        let mut wishes = BySeat::default();
        (wishes[1], wishes[2]) = (Seat::new(0), Seat::new(0));
        assert_eq!(SeatColours::share_out(wishes).map(Seat::index), [1, 0, 2, 3, 4, 5, 6, 7]);
    }
}
