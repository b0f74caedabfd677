//! Spotting cheats among the letters typed.

use ticlock_sim::{Cheat, Patches, Power};

use super::Request;

/// What a typed code asks for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Typed {
    Cheat(Cheat),
    Request(Request),
}

#[derive(Clone, Copy, Debug)]
enum Meaning {
    Alone(Typed),
    WithTwoDigits(fn(u8) -> Typed),
}

const fn cheat(cheat: Cheat) -> Meaning {
    Meaning::Alone(Typed::Cheat(cheat))
}

/// Each code's name in DeHackEd, its usual letters and its meaning.
const CODES: [(&str, &str, Meaning); 16] = [
    ("god mode", "iddqd", cheat(Cheat::God)),
    ("ammo & keys", "idkfa", cheat(Cheat::ArsenalAndKeys)),
    ("ammo", "idfa", cheat(Cheat::Arsenal)),
    ("no clipping 1", "idspispopd", cheat(Cheat::NoClip)),
    ("no clipping 2", "idclip", cheat(Cheat::NoClip)),
    ("chainsaw", "idchoppers", cheat(Cheat::Chainsaw)),
    ("invincibility", "idbeholdv", cheat(Cheat::Power(Power::Invulnerability))),
    ("berserk", "idbeholds", cheat(Cheat::Power(Power::Berserk))),
    ("invisibility", "idbeholdi", cheat(Cheat::Power(Power::Invisibility))),
    ("radiation suit", "idbeholdr", cheat(Cheat::Power(Power::RadiationSuit))),
    ("auto-map", "idbeholda", cheat(Cheat::Power(Power::AreaMap))),
    ("lite-amp goggles", "idbeholdl", cheat(Cheat::Power(Power::LightVisor))),
    ("level warp", "idclev", Meaning::WithTwoDigits(|map| Typed::Cheat(Cheat::Warp(map)))),
    ("change music", "idmus", Meaning::WithTwoDigits(|map| Typed::Request(Request::Music(map)))),
    ("player position", "idmypos", Meaning::Alone(Typed::Request(Request::ShowPosition))),
    ("map cheat", "iddt", Meaning::Alone(Typed::Request(Request::RevealMap))),
];

#[derive(Clone, Debug)]
pub(super) struct CheatCodes {
    codes: Vec<(Vec<u8>, Meaning)>,
    recent: Vec<u8>,
}

impl CheatCodes {
    pub fn new(patches: &Patches) -> Self {
        let codes = CODES.iter().filter_map(|&(name, usual, meaning)| {
            let letters = patches.cheat(name).unwrap_or(usual).to_ascii_lowercase();
            // Patches take a cheat away by leaving it no letters.
            (!letters.is_empty()).then(|| (letters.into_bytes(), meaning))
        });
        Self { codes: codes.collect(), recent: Vec::new() }
    }

    pub fn type_char(&mut self, typed: char) -> Option<Typed> {
        let longest = self.codes.iter().map(|(letters, _)| letters.len() + 2).max()?;
        if self.recent.len() >= longest {
            self.recent.remove(0);
        }
        self.recent.push(u8::try_from(typed).unwrap_or(0).to_ascii_lowercase());
        let found =
            self.codes.iter().find_map(|(letters, meaning)| self.ends_in(letters, *meaning));
        found.inspect(|_| self.recent.clear())
    }

    fn ends_in(&self, letters: &[u8], meaning: Meaning) -> Option<Typed> {
        match (meaning, self.recent.as_slice()) {
            (Meaning::Alone(typed), recent) => recent.ends_with(letters).then_some(typed),
            (
                Meaning::WithTwoDigits(with),
                [start @ .., tens @ b'0'..=b'9', ones @ b'0'..=b'9'],
            ) => start.ends_with(letters).then(|| with((tens - b'0') * 10 + (ones - b'0'))),
            _ => None,
        }
    }
}
