//! Doom's and Boom's demos: a header, a command for each player in each tic, and an end marker.

pub(crate) mod boom;
mod command_line;
mod footer;
mod foreign;
pub(crate) mod outline;
pub mod table;
pub mod tracked_table;

use ticlock_sim::{
    Buttons, Dialect, GameVersion, Mode, Seat, Settings, Skill, TicCommand, TicCommands,
};
use ticlock_wad_tools::MapName;

use crate::{DemoError, Format, Recording, limits};

pub(crate) const DOOM_1_9: u8 = 109;
pub(crate) const LONGTICS: u8 = 111;
const OLDEST_PLAYED: u8 = 104;
const DOOM_1_666: u8 = 106;
const HEADER_SIZE: usize = 13;
const END_MARKER: u8 = 0x80;

pub(crate) fn read(bytes: &[u8]) -> Result<Recording, DemoError> {
    let (mut recording, version, body) = read_any_header(bytes)?;
    match read_tics(&mut recording, body, has_longtics(version))? {
        Some(after_marker) => {
            footer::read(&mut recording, &bytes[..bytes.len() - after_marker.len()], after_marker)?
        }
        None => recording.warnings.push("it has no end marker, so it may be cut short".into()),
    }
    Ok(recording)
}

/// A recording with no tics, its format's version, and what follows the header.
fn read_any_header(bytes: &[u8]) -> Result<(Recording, u8, &[u8]), DemoError> {
    let bytes = boom::without_prefix(bytes);
    let &first = bytes.first().ok_or(DemoError::ShortHeader)?;
    if let Some(version) = boom::game_version(first) {
        let (header, options, body) = boom::read(bytes, version)?;
        let mut recording =
            Recording { dialect: Dialect::Dsda, knows_version: true, ..read_header(&header)? };
        (recording.settings.version, recording.settings.options) = (version, Some(options));
        return Ok((recording, first, body));
    }
    if !matches!(first, OLDEST_PLAYED..=DOOM_1_9 | LONGTICS) {
        return Err(foreign::identify(bytes));
    }
    let (header, body) = bytes.split_first_chunk().ok_or(DemoError::ShortHeader)?;
    Ok((read_header(header)?, first, body))
}

/// Whether this version of the format keeps all 16 bits of a turn.
fn has_longtics(version: u8) -> bool {
    matches!(version, LONGTICS | boom::PRBOOM | boom::MBF21)
}

/// The version of the format to write, where `vanilla` would do for Doom with coarse turns.
pub(crate) fn version_for(recording: &Recording, vanilla: u8) -> u8 {
    let longtics = || recording.script.iter().any(|commands| needs_longtics(&commands));
    boom::first_byte(recording.settings.version)
        .unwrap_or_else(|| if longtics() { LONGTICS } else { vanilla })
}

fn read_header(header: &[u8; HEADER_SIZE]) -> Result<Recording, DemoError> {
    let [version, skill, episode, map, mode, respawn, fast, no_monsters, viewpoint, ref seats @ ..] =
        *header;
    let guess =
        if episode > 1 { MapName::Episodic { episode, map } } else { MapName::Numbered(map) };
    let mut settings = Settings::new(GameVersion::Doom19, guess);
    settings.skill = Skill::from_number(skill.into()).unwrap_or(Skill::Nightmare);
    settings.mode = match mode {
        0 => Mode::Coop,
        2 => Mode::AltDeath,
        _ => Mode::Deathmatch,
    };
    // Recorders may store a flag's place on their command line, so any number but 0 is "on".
    settings.respawn_monsters = respawn != 0;
    settings.fast_monsters = fast != 0;
    settings.no_monsters = no_monsters != 0;
    settings.present = std::array::from_fn(|seat| seats.get(seat).is_some_and(|&taken| taken != 0));
    // Vanilla quirk (G_DoPlayDemo): only player 2 makes it a netgame.
    settings.netgame = settings.present[1];

    let first = settings.players().next().ok_or(DemoError::NoPlayers)?;
    settings.console =
        Seat::new(viewpoint.into()).filter(|&seat| settings.present[seat]).unwrap_or(first);
    let warning = (version < DOOM_1_666).then(|| {
        format!(
            "it is from Doom 1.{}, whose own rules are not emulated; it is played by those of 1.666 to 1.9, as in dsda-doom, and may desync",
            version % 100
        )
    });
    Ok(Recording {
        format: Format::Lmp { version },
        dialect: Dialect::Chocolate,
        recorded_by: None,
        warnings: Vec::from_iter(warning),
        // The Ultimate Doom and Final Doom came later, and write 109 too.
        knows_version: version < DOOM_1_9 && episode <= 3,
        level_numbers: Some((episode, map)),
        ..Recording::new(settings, settings.console)
    })
}

/// Reads whole tics, and returns what follows the end marker if there is one.
fn read_tics<'a>(
    recording: &mut Recording,
    mut body: &'a [u8],
    longtics: bool,
) -> Result<Option<&'a [u8]>, DemoError> {
    loop {
        let mut commands = TicCommands::default();
        for seat in recording.settings.players() {
            let (forward, side, turn, buttons);
            (forward, side, turn, buttons, body) = match (body, longtics) {
                ([END_MARKER, rest @ ..], _) => return Ok(Some(rest)),
                (&[forward, side, turn, buttons, ref rest @ ..], false) => {
                    (forward, side, [0, turn], buttons, rest)
                }
                (&[forward, side, low, high, buttons, ref rest @ ..], true) => {
                    (forward, side, [low, high], buttons, rest)
                }
                _ => return Ok(None),
            };
            commands[seat] = Some(TicCommand {
                forward: forward.cast_signed(),
                side: side.cast_signed(),
                turn: i16::from_le_bytes(turn),
                buttons: Buttons(buttons),
                cheat: None,
            });
        }
        recording.script.push(&commands);
        limits::check_length(recording)?;
    }
}

pub(crate) fn write(recording: &Recording) -> Result<Vec<u8>, DemoError> {
    check_settings(&recording.settings)?;
    let version = version_for(
        recording,
        match recording.format {
            Format::Lmp { version } if boom::game_version(version).is_none() => version,
            _ => DOOM_1_9,
        },
    );
    let mut bytes = header(recording, version);

    for commands in recording.script.iter() {
        check_tic(&recording.settings, &commands)?;
        write_tic(&mut bytes, &commands, version);
    }
    write_ending(&mut bytes, recording);
    Ok(bytes)
}

pub(crate) fn check_settings(settings: &Settings) -> Result<(), DemoError> {
    if settings.extra_seats {
        return Err(DemoError::NotVanilla("more than four seats"));
    }
    if !settings.house_rules.is_vanilla() {
        return Err(DemoError::NotVanilla("teams or other rules that vanilla Doom lacks"));
    }
    Ok(())
}

pub(crate) fn check_tic(settings: &Settings, commands: &TicCommands) -> Result<(), DemoError> {
    let any = |test: fn(&TicCommand) -> bool| commands.iter().flatten().any(test);
    if commands.map(|command| command.is_some()) != settings.present {
        Err(DemoError::NotVanilla("a player who joins or leaves"))
    } else if any(|command| command.cheat.is_some()) {
        Err(DemoError::NotVanilla("a cheat"))
    } else if any(|command| command.forward.cast_unsigned() == END_MARKER) {
        Err(DemoError::NotVanilla("a move of -128, which is its end marker"))
    } else if boom::first_byte(settings.version).is_some_and(|it| !has_longtics(it))
        && needs_longtics(commands)
    {
        Err(DemoError::NotVanilla("fine turns under the rules of Boom or MBF"))
    } else {
        Ok(())
    }
}

pub(crate) fn needs_longtics(commands: &TicCommands) -> bool {
    commands.iter().flatten().any(|command| command.turn & 0xff != 0)
}

/// The episode and the map by which Doom knows a level.
pub(crate) fn level_numbers(map: MapName) -> (u8, u8) {
    match map {
        MapName::Episodic { episode, map } => (episode, map),
        MapName::Numbered(map) => (1, map),
    }
}

pub(crate) fn header(recording: &Recording, version: u8) -> Vec<u8> {
    let settings = &recording.settings;
    let (episode, map) = recording.level_numbers.unwrap_or(level_numbers(settings.map));
    let [one, two, three, four, ..] = settings.present.map(u8::from);
    let in_header = |seat: &Seat| settings.present[*seat];
    let viewpoint = Some(recording.viewpoint).filter(in_header).unwrap_or(settings.console);
    let header = [
        version,
        settings.skill as u8,
        episode,
        map,
        settings.mode as u8,
        settings.respawn_monsters.into(),
        settings.fast_monsters.into(),
        settings.no_monsters.into(),
        viewpoint.index() as u8,
        one,
        two,
        three,
        four,
    ];
    match boom::game_version(version) {
        Some(_) => boom::write(header, settings),
        None => header.to_vec(),
    }
}

pub(crate) fn write_tic(bytes: &mut Vec<u8>, commands: &TicCommands, version: u8) {
    for command in commands.iter().flatten() {
        let [forward, side, turn_low, turn_high, buttons, _cheat] = command.to_bytes();
        match has_longtics(version) {
            true => bytes.extend([forward, side, turn_low, turn_high, buttons]),
            false => bytes.extend([forward, side, turn_high, buttons]),
        }
    }
}

pub(crate) fn write_ending(bytes: &mut Vec<u8>, recording: &Recording) {
    bytes.push(END_MARKER);
    bytes.extend(footer::write(recording));
}
