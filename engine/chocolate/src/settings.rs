//! Between a game's [`Settings`] and the message that starts it.

use ticlock_sim::{GameVersion, Mode, Settings, Skill};
use ticlock_wad_tools::{IwadKind, MapName};

use crate::wire::Start;
use crate::{Edition, MAX_PLAYERS, Options, Unsupported};

const MODES: [Mode; 3] = [Mode::Coop, Mode::Deathmatch, Mode::AltDeath];

/// Chocolate Doom 3.1 gave Doom 1.5 a number, which moved every later release up by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    Before31,
    Since31,
}

impl Numbering {
    /// Either server accepts both numbers of every release that we play, so a wrong guess is harmless.
    pub fn of(program: &str) -> Self {
        let is_old = ["Chocolate Doom 3.0", "Crispy Doom 5."].map(|old| program.starts_with(old));
        if is_old.contains(&true) { Self::Before31 } else { Self::Since31 }
    }

    fn number(self, version: GameVersion) -> u8 {
        let before = match version {
            GameVersion::Ultimate => 6,
            GameVersion::Final => 7,
            GameVersion::Final2 => 8,
            GameVersion::Chex => 9,
            _ => 4,
        };
        before + u8::from(self == Self::Since31)
    }

    /// The number comes from the controller, whose program a client is never told.
    pub fn could_mean(number: u8, edition: Edition, version: GameVersion) -> bool {
        // Hacx's own release plays as 1.9 does, and has the number after it.
        let is_hacx = edition == Edition::HACX && version == GameVersion::Doom19;
        let mut ours = [Self::Before31, Self::Since31].map(|each| each.number(version)).into_iter();
        ours.any(|ours| number == ours || is_hacx && number == ours + 1)
    }
}

/// Whether stock programs can play this game.
pub(crate) fn check(options: &Options) -> Result<(), Unsupported> {
    let players = options.start_at.unwrap_or(1);
    match options.game {
        Settings { version, .. } if !version.is_vanilla() => Err(Unsupported::Version(version)),
        Settings { frag_limit: Some(_), .. } => Err(Unsupported::FragLimit),
        Settings { house_rules, .. } if !house_rules.is_vanilla() => {
            Err(Unsupported::HouseRules(house_rules))
        }
        Settings { map, .. } if !options.edition().has(map) => Err(Unsupported::Map(map)),
        _ if players > MAX_PLAYERS => Err(Unsupported::TooManyPlayers(players)),
        _ => Ok(()),
    }
}

/// What a client sends when it is ready. The server heeds only the controller's.
pub(crate) fn propose(options: &Options, numbering: Numbering) -> Start {
    let game = &options.game;
    let (episode, map) = match game.map {
        MapName::Episodic { episode, map } => (episode, map),
        MapName::Numbered(map) => (1, map),
    };
    Start {
        ticdup: options.ticdup.max(1),
        extratics: options.extratics,
        mode: MODES.iter().position(|&mode| mode == game.mode).unwrap_or(0) as u8,
        no_monsters: game.no_monsters,
        fast_monsters: game.fast_monsters,
        respawn_monsters: game.respawn_monsters,
        episode,
        map,
        skill: game.skill as i8,
        version: numbering.number(game.version),
        coarse_turning: options.coarse_turning,
        new_sync: true,
        time_limit: game.time_limit.map_or(0, u32::from),
        saved_game: None,
        players: 1,
        you: Some(0),
    }
}

/// The game that the server has started. As in their clients, the release is the local one.
pub(crate) fn accept(
    start: &Start,
    edition: Edition,
    version: GameVersion,
) -> Result<Settings, Unsupported> {
    let unknown = |what, value: i64| Unsupported::Setting { what, value };
    let players = usize::from(start.players);
    if start.saved_game.is_some() {
        return Err(Unsupported::SavedGame);
    } else if players > MAX_PLAYERS {
        return Err(Unsupported::TooManyPlayers(players));
    }
    let map = match edition.iwad().is_some_and(IwadKind::has_episodes) {
        true => MapName::Episodic { episode: start.episode, map: start.map },
        false => MapName::Numbered(start.map),
    };
    let mut game = Settings::new(version, map).with_players(players);
    let skill = usize::try_from(start.skill).ok().and_then(Skill::from_number);
    game.skill = skill.ok_or(unknown("skill", i64::from(start.skill) + 1))?;
    game.mode =
        *MODES.get(usize::from(start.mode)).ok_or(unknown("deathmatch", start.mode.into()))?;
    let minutes = u16::try_from(start.time_limit).unwrap_or(u16::MAX);
    (game.time_limit, game.netgame) = ((minutes > 0).then_some(minutes), true);
    (game.no_monsters, game.fast_monsters, game.respawn_monsters) =
        (start.no_monsters, start.fast_monsters, start.respawn_monsters);
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_numberings_are_spoken_and_understood() {
        let number = |program, version| Numbering::of(program).number(version);
        assert_eq!(number("Chocolate Doom 3.0.0", GameVersion::Doom19), 4);
        assert_eq!(number("Crispy Doom 5.12.0", GameVersion::Ultimate), 6);
        assert_eq!(number("Chocolate Doom 3.1.1", GameVersion::Doom19), 5);
        assert_eq!(number("Chocolate Doom 3.1.1", GameVersion::Final2), 9);
        let meanings = |edition, version| {
            (0..=10).filter(move |&n| Numbering::could_mean(n, edition, version))
        };
        let doom2 = Edition { mode: 2, mission: 1 };
        assert!(meanings(doom2, GameVersion::Doom19).eq([4, 5]));
        assert!(meanings(doom2, GameVersion::Ultimate).eq([6, 7]));
        assert!(meanings(Edition::HACX, GameVersion::Doom19).eq([4, 5, 6]));
    }
}
