//! Snapshots and patches come from strangers. Whatever is accepted must play without a panic.

use fastrand::Rng;
use ticlock_sim::GameVersion::{Boom, Doom19, Mbf, Mbf21};
use ticlock_sim::tables::{Action, FrameId, Mbf21Action, MbfAction, ThingKind};
use ticlock_sim::*;
use ticlock_wad_tools::MapName;

use crate::busy_level::{busy_level, random_commands};
use crate::patch_files::SAMPLE;
use crate::setup::*;

const VERSIONS: [GameVersion; 4] = [Doom19, Boom, Mbf, Mbf21];
const EXTREMES: [i32; 10] =
    [0, 1, -1, 2, 255, 0x1_0000, 0x4000_0000, i32::MAX - 1, i32::MAX, i32::MIN];

/// Plays until the game ends in an error, which is a fine way for it to end. Says whether it
/// lasted all of `tics`.
fn play_on(mut game: Game, tics: u32, random: &mut Rng) -> bool {
    for _ in 0..tics {
        if game.tick(&random_commands(random)).is_err() {
            return false;
        }
        // What the screens ask of any state.
        game.sky();
        if let Phase::Intermission(tally) = &game.state().phase {
            for (&column, seat) in tally.columns().iter().zip(Seat::all()) {
                _ = (tally.shown(column, seat), tally.shown_frags(seat), tally.shown_par());
            }
        }
    }
    true
}

/// Runs `trial` with each seed, and says which one it panicked with.
fn for_each_seed(version: GameVersion, count: u64, mut trial: impl FnMut(&mut Rng)) {
    for seed in 0..count {
        let trial = std::panic::AssertUnwindSafe(|| trial(&mut Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(trial).is_ok(), "under {version}, with seed {seed}");
    }
}

/// Replaces the variable-length number that runs from a random byte, which keeps the rest aligned.
fn change_a_number(bytes: &mut Vec<u8>, random: &mut Rng) {
    // The players are near the start, and would otherwise be a small target.
    let end = if random.bool() { bytes.len().min(300) } else { bytes.len() };
    let start = random.usize(..end);
    let length = bytes[start..].iter().position(|byte| *byte < 0x80).map_or(1, |last| last + 1);
    let number = random.choice(EXTREMES).unwrap();
    let encoded = match random.u8(..3) {
        0 => postcard::to_stdvec(&number).unwrap(),
        1 => postcard::to_stdvec(&number.cast_unsigned()).unwrap(),
        _ => vec![random.u8(..128)],
    };
    bytes.splice(start..start + length, encoded);
}

/// Fights at several stages, two kinds of tally, and a finale.
fn moments(version: GameVersion) -> Vec<Game> {
    let mut random = Rng::with_seed(1);
    let fights = (0..8).map(|first| {
        let mode = [Mode::Coop, Mode::AltDeath][first % 2];
        let setup = busy_level(first, 8).under(version).set(|settings| {
            (settings.mode, settings.frag_limit, settings.respawn_monsters) = (mode, Some(9), true);
        });
        let mut play = setup.start();
        (0..30 * first + 20).for_each(|_| play.tick(random_commands(&mut random)).unwrap());
        play
    });
    let exit = || {
        let exit = switch_room(hall(), number::EXIT_SWITCH);
        let setup = GameSetup::on(MapName::Numbered(6), &exit).and(MapName::Numbered(7), &exit);
        setup.under(version).start().press(USE)
    };
    let deathmatch_tally = crate::seats::one_minute_match(Mode::Deathmatch).wait(61 * SECOND);
    let between_levels = [exit(), exit().wait(SECOND), exit().skip_tally(), deathmatch_tally];
    fights.chain(between_levels).map(|play| play.game).collect()
}

#[test]
fn a_damaged_snapshot_is_refused_or_plays_on() {
    for version in VERSIONS {
        let (moments, mut accepted) = (moments(version), 0);
        for_each_seed(version, 8000, |random| {
            let game = random.choice(&moments).unwrap();
            let mut bytes = game.state().to_bytes();
            (0..random.u8(1..4)).for_each(|_| change_a_number(&mut bytes, random));
            if let Ok(game) = Game::from_bytes(game.content().clone(), &bytes) {
                accepted += 1;
                play_on(game, SECOND, random);
            }
        });
        assert!(accepted > 800, "under {version}, only {accepted} got as far as being played");
    }
}

#[test]
fn a_damaged_level_entry_plays_on_or_ends_in_an_error() {
    for version in VERSIONS {
        let events = crate::progress::leave(&["MAP01"], number::EXIT_SWITCH).skip_tally().events;
        let entry = events.iter().find_map(|event| match event {
            EventKind::Entering(entry) => Some(entry.to_bytes()),
            _ => None,
        });
        let (entry, play) = (entry.unwrap(), busy_level(0, 8).under(version).start());
        let mut lasted = 0;
        for_each_seed(version, 500, |random| {
            let mut bytes = entry.clone();
            for word in bytes.as_chunks_mut().0 {
                if random.u8(..8) == 0 {
                    *word = random.choice(EXTREMES).unwrap().to_le_bytes();
                }
            }
            let entry = LevelEntry::from_bytes(&bytes).unwrap();
            let game = Game::enter(play.game.content().clone(), play.setup.settings, &entry);
            lasted += u32::from(play_on(game.unwrap(), 2 * SECOND, random));
        });
        assert!(lasted >= 350, "under {version}, only {lasted} were played to the end");
    }
}

#[test]
fn damaged_patch_text_is_refused_or_read() {
    for version in VERSIONS {
        let mut accepted = 0;
        for_each_seed(version, 3000, |random| {
            let mut bytes = SAMPLE.as_bytes().to_vec();
            for _ in 0..random.u8(1..6) {
                let at = random.usize(..=bytes.len());
                let end = (at + random.usize(..8)).min(bytes.len());
                let junk: [&[u8]; 8] =
                    [b"", b"\n", b"=", b"\\", b"-", b"99999999999", b"\xe9", &[random.u8(..)]];
                bytes.splice(at..end, random.choice(junk).unwrap().iter().copied());
            }
            let marks: [&[u8]; 4] = [b"", b"", b"\xef\xbb\xbf", b"\xff\xfe"];
            bytes.splice(..0, random.choice(marks).unwrap().iter().copied());
            accepted += u32::from(
                Patches::default().for_version(version).apply("damaged.deh", &bytes).is_ok(),
            );
        });
        assert!((300..2700).contains(&accepted), "under {version}, {accepted} were accepted");
    }
}

/// One well-formed section that no sane author would write.
fn wild_section(random: &mut Rng) -> String {
    let mut pick = |fields: &'static str| random.choice(Vec::from_iter(fields.split(','))).unwrap();
    let figure =
        pick("Hit points,Reaction time,Pain chance,Speed,Width,Height,Mass,Missile damage");
    let moment = pick("Initial,First moving,Injury,Close attack,Far attack,Death,Respawn");
    let timing = pick("Duration,Duration,Unknown 1,Unknown 2,Sprite subnumber");
    let pose = pick("Select,Deselect,Bobbing,Shooting,Firing");
    let rule = pick("Initial Health,Initial Bullets,Max Health,Max Armor,Green Armor Class");
    let amount = pick("Max ammo,Per ammo");

    let number = random.choice(EXTREMES).unwrap();
    let thing = random.usize(1..=ThingKind::COUNT / 3);
    let [frame, other] = [(); 2].map(|()| random.usize(..FrameId::COUNT - 1));
    match random.u8(..32) {
        0..8 => format!("Thing {thing}\n{figure} = {number}"),
        8..10 => format!("Thing {thing}\nBits = {}", random.u32(..)),
        10..12 => format!("Thing {thing}\n{moment} frame = {frame}"),
        12..17 => format!("Frame {frame}\n{timing} = {number}"),
        17..20 => format!("Frame {frame}\nNext frame = {other}"),
        20 => format!("Weapon {}\n{pose} frame = {frame}", random.u8(..9)),
        21 => format!("Misc 0\n{rule} = {number}"),
        22 => format!("Ammo {}\n{amount} = {number}", random.u8(..4)),
        _ => format!("[CODEPTR]\nFRAME {frame} = {}", random.choice(Action::ALL).unwrap().name()),
    }
}

/// The same, with what only extended tables have: more rows, MBF21's fields, and later actions with
/// their arguments.
fn wild_extended_section(random: &mut Rng) -> String {
    const ADDED_FRAMES: std::ops::Range<usize> = 3990..4010;
    let mut pick = |fields: &'static str| random.choice(Vec::from_iter(fields.split(','))).unwrap();
    let figure = pick("Fast speed,Melee range,Infighting group,Splash group,Projectile group");
    let moment = pick("Initial,First moving,Injury,Close attack,Far attack,Death,Respawn");
    let pose = pick("Select,Deselect,Bobbing,Shooting,Firing");

    let number = random.choice(EXTREMES).unwrap();
    let (thing, weapon) = (random.usize(1..=ThingKind::COUNT / 3), random.u8(..9));
    let (added, next) = (random.usize(ADDED_FRAMES), random.usize(ADDED_FRAMES));
    match random.u8(..16) {
        0 => format!("Thing {thing}\n{figure} = {number}"),
        1 => format!("Thing {thing}\nMBF21 Bits = {}", random.u32(..)),
        2 => format!("Thing {thing}\nDropped item = {}", random.u16(..300)),
        3..5 => format!("Thing {thing}\n{moment} frame = {added}"),
        5 => format!("Weapon {weapon}\n{pose} frame = {added}"),
        6 => format!("Weapon {weapon}\nAmmo per shot = {number}\nMBF21 Bits = {}", random.u8(..)),
        _ => {
            let frame = if random.bool() { added } else { random.usize(1..FrameId::COUNT) };
            let action = match random.u8(..3) {
                0 => random.choice(MbfAction::ALL).unwrap().name(),
                _ => random.choice(Mbf21Action::ALL).unwrap().name(),
            };
            let spares = (1..=2).map(|place| format!("Unknown {place}"));
            let fields = spares.chain((1..=8).map(|place| format!("Args{place}")));
            // A small number is likely to name a frame, a thing or a sound.
            let arguments = String::from_iter(fields.map(|field| match random.bool() {
                true => format!("{field} = {}\n", random.choice(EXTREMES).unwrap()),
                false => format!("{field} = {}\n", random.u8(..)),
            }));
            format!(
                "Frame {added}\nDuration = 2\nNext frame = {next}\n\n\
                Frame {frame}\n{arguments}\n[CODEPTR]\nFRAME {frame} = {action}"
            )
        }
    }
}

#[test]
fn a_wild_patch_plays_on_or_ends_in_an_error() {
    for version in VERSIONS {
        let setups = Vec::from_iter((0..4).map(|first| busy_level(first, 4).under(version)));
        let mut lasted = 0;
        for_each_seed(version, 200, |random| {
            let section = |random: &mut Rng| match version.is_vanilla() || random.bool() {
                true => wild_section(random),
                false => wild_extended_section(random),
            };
            let patch: String = (0..random.u16(..300)).map(|_| section(random) + "\n\n").collect();
            let mut patches = Patches::default().for_version(version);
            patches.apply("wild.bex", format!("[PARS]\n\n{patch}").as_bytes()).unwrap();
            let setup = random.choice(&setups).unwrap();
            let mut settings = setup.settings;
            settings.skill = random.choice(Skill::ALL).unwrap();
            if let Ok(game) = Game::new(setup.content(patches), settings) {
                lasted += u32::from(play_on(game, 6 * SECOND, random));
            }
        });
        assert!(
            lasted >= 150,
            "under {version}, only {lasted} were accepted and played to the end"
        );
    }
}
