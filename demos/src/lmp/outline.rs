//! What the header and footer of a demo say, for one that cannot be played.

use serde_json::{Value, json};
use ticlock_wad_tools::{Name, Wad};

use super::END_MARKER;
use crate::notes::one_line;
use crate::{DemoError, clock};

/// A footer is a few hundred bytes, or a few more for each tic if it logs the mouse.
const MAX_FOOTER_BYTES: usize = 16 << 20;
const UMAPINFO_PREFIX_SIZE: usize = 27;

/// What can be said of another engine's demo.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// Why it cannot be played.
    refusal: String,
    format: String,
    header: Option<Header>,
    recorded_by: Option<String>,
    command_line: Option<String>,
}

#[derive(Clone, Debug)]
struct Header {
    skill: u16,
    episode: u8,
    map: u8,
    mode: &'static str,
    players: usize,
    tics: Option<u32>,
}

impl Outline {
    /// `None` unless `refusal`, which came of reading `bytes`, recognised their format.
    pub fn of(bytes: &[u8], refusal: &DemoError) -> Option<Self> {
        let format = match refusal {
            DemoError::OtherEngine(engine) => format!("{engine} demo"),
            DemoError::UnsupportedOption(_) => format!("demo of version {}", bytes.first()?),
            _ => return None,
        };
        let tail = &bytes[bytes.len().saturating_sub(MAX_FOOTER_BYTES)..];
        let start = tail.windows(4).rposition(|window| window == b"PWAD");
        let footer = start.and_then(|at| Wad::from_bytes("the footer", tail[at..].to_vec()).ok());
        let text = |lump| {
            let bytes = footer.as_ref()?.read(Name::new(lump)).ok()?;
            Some(one_line(&String::from_utf8_lossy(&bytes))).filter(|text| !text.is_empty())
        };
        Some(Self {
            refusal: refusal.to_string(),
            format,
            header: Header::read(bytes),
            recorded_by: text("PORTNAME"),
            command_line: text("CMDLINE"),
        })
    }

    /// For a person, in the columns of [`report::info::lines`](crate::report::info::lines).
    pub fn lines(&self) -> Vec<String> {
        let mut rows = vec![("Format", self.format.clone())];
        if let Some(Header { skill, episode, map, mode, players, tics }) = self.header {
            rows.push(("Map", format!("episode {episode}, map {map}")));
            rows.push(("Rules", format!("skill {skill}, {mode}")));
            rows.push(("Players", players.to_string()));
            rows.extend(tics.map(|tics| ("Length", format!("{} ({tics} tics)", clock(tics)))));
        }
        rows.extend(self.recorded_by.clone().map(|port| ("Recorded by", port)));
        rows.extend(self.command_line.clone().map(|flags| ("Command line", flags)));
        rows.push(("Not playable", self.refusal.clone()));
        rows.iter().map(|(label, value)| format!("{label:<13}{value}")).collect()
    }

    /// The same, for scripts.
    pub fn to_json(&self) -> Value {
        let header = self.header.as_ref();
        json!({
            "format": self.format,
            "playable": false,
            "reason": self.refusal,
            "episode_number": header.map(|it| it.episode),
            "map_number": header.map(|it| it.map),
            "skill": header.map(|it| it.skill),
            "mode": header.map(|it| it.mode),
            "player_count": header.map(|it| it.players),
            "tics": header.and_then(|it| it.tics),
            "recorded_by": self.recorded_by,
            "command_line": self.command_line,
        })
    }
}

impl Header {
    fn read(bytes: &[u8]) -> Option<Self> {
        match *bytes {
            [255, b'P', b'R', b'+', b'U', b'M', ..] => {
                Self::plain(bytes.get(UMAPINFO_PREFIX_SIZE..)?)
            }
            // Its commands vary in size, so it states its length. Each revision adds a byte.
            [
                255,
                0x1d,
                b'D',
                b'S',
                b'D',
                b'A',
                _,
                revision @ 1..=3,
                _,
                _,
                _,
                _,
                a,
                b,
                c,
                d,
                ..,
            ] => {
                let inner = Self::plain(bytes.get(15 + usize::from(revision)..)?)?;
                Some(Self { tics: Some(u32::from_be_bytes([a, b, c, d])), ..inner })
            }
            _ => Self::plain(bytes),
        }
    }

    fn plain(bytes: &[u8]) -> Option<Self> {
        let four_at = |at: usize| bytes.get(at..)?.first_chunk().copied();
        // Skill, episode, map and mode; where the seats are; and the size of a command, if known.
        let ([skill, episode, map, mode], seats, command_size) = match *bytes {
            [skill @ 0..=4, episode, map, ..] => ([skill, episode, map, u8::MAX], 3..7, None),
            [101, skill, map, mode, ..] => ([skill, 1, map, mode], 8..16, Some(6)),
            [104..=110, ..] => (four_at(1)?, 9..13, Some(4)),
            [111, ..] => (four_at(1)?, 9..13, Some(5)),
            [200, ..] => (four_at(8)?, 269..301, Some(4)),
            [201..=203 | 210..=213, ..] => (four_at(8)?, 77..109, Some(4)),
            [214, ..] => (four_at(8)?, 77..109, Some(5)),
            [221, ..] => {
                let first = 33 + usize::from(*bytes.get(32)?);
                (four_at(7)?, first..first + 32, Some(5))
            }
            _ => return None,
        };
        let players = bytes.get(seats.clone())?.iter().filter(|&&taken| taken != 0).count();
        let tics = command_size.filter(|_| players > 0).and_then(|size| {
            let mut starts = bytes[seats.end..].iter().step_by(size);
            u32::try_from(starts.position(|&byte| byte == END_MARKER)? / players).ok()
        });
        let mode = match mode {
            0 => "coop",
            2 => "altdeath",
            u8::MAX => "mode not stated",
            _ => "deathmatch",
        };
        Some(Self { skill: u16::from(skill) + 1, episode, map, mode, players, tics })
    }
}

#[cfg(test)]
mod tests {
    use ticlock_wad_tools::WadWriter;

    use super::*;
    use crate::Recording;

    #[test]
    fn a_refused_demo_still_tells_its_level_length_and_port() {
        let mut demo = vec![212, 0x1d, b'M', b'B', b'F', 0xe6, 0, 0, 3, 1, 7, 2, 0];
        demo.resize(109, 0);
        demo[77..79].fill(1);
        demo.extend([25; 2 * 4 * 70].into_iter().chain([END_MARKER]));
        demo.extend(WadWriter::pwad().add("PORTNAME", "PrBoom-Plus 2.4.8").finish());
        let refusal = Recording::parse(&demo).unwrap_err();
        let text = Outline::of(&demo, &refusal).unwrap().lines().join("\n");
        for fact in ["map 7", "skill 4, altdeath", "Players      2", "(70 tics)", "Plus 2.4.8"] {
            assert!(text.contains(fact), "{text}");
        }
        assert!((0..demo.len()).all(|end| Outline::of(&demo[..end], &refusal).is_some()));
    }
}
