//! Text that people write: patches, `UMAPINFO`, preferences and command lines.

use ticlock_demos::{Moment, When};
use ticlock_files::{expand_includes, launcher};
use ticlock_lab::Sweep;
use ticlock_sim::{Dialect, GameVersion, HouseRules, MapInfo, Options, Patches};
use ticlock_ui::{Controls, Preferences, Speed};

use crate::play::start;
use crate::{Target, join, parts, test_level};

/// A DeHackEd or BEX patch. Its size picks whose parser is followed.
pub const PATCH: Target = Target {
    name: "patch",
    seeds: || vec![include_bytes!("seed.bex").into()],
    run: |bytes| {
        let dialects = [Dialect::Ticlock, Dialect::Dsda, Dialect::FirstRelease];
        let mut patches = Patches::in_dialect(dialects[bytes.len() % 3]);
        if bytes.len() % 6 == 1 {
            patches = patches.for_version(GameVersion::Mbf21);
        }
        patches.apply("fuzz.bex", bytes).ok()
    },
};

/// The same, played.
pub const PLAY_PATCH: Target = Target {
    name: "play_patch",
    seeds: PATCH.seeds,
    run: |bytes| {
        let mut patches = Patches::default();
        patches.apply("fuzz.bex", bytes).ok()?;
        start(test_level::content(test_level::pwad(), patches)?)
    },
};

/// The preferences file. What is read must survive being written back.
pub const PREFERENCES: Target = Target {
    name: "preferences",
    seeds: || vec![Preferences::default().to_toml().into()],
    run: |bytes| {
        let preferences = Preferences::from_toml(bytes).ok()?;
        let mut controls = Controls::new(&preferences);
        controls.move_mouse(1000.0, 1000.0);
        controls.command(None);
        let written = preferences.update_toml(bytes).ok()?;
        assert_eq!(Preferences::from_toml(written.as_bytes()).ok(), Some(preferences));
        Some(())
    },
};

/// Patches that `INCLUDE` one another.
pub const INCLUDE: Target = Target {
    name: "include",
    seeds: || {
        let first = "Thing 1\nSpeed = 2\n\nINCLUDE NOTEXT \"1\"\ninclude a\\2\n[PARS]\npar 1 9\n";
        vec![join([first, "Text 2 3\nabcd\u{e9}\nINCLUDE 0\n", "Misc 0\n"].map(Vec::from))]
    },
    run: |bytes| {
        let patches = Vec::from_iter(parts(bytes).take(4));
        (expand_includes(&patches).len() > patches.len()).then_some(())
    },
};

/// A `UMAPINFO` lump.
pub const MAP_INFO: Target = Target {
    name: "map_info",
    seeds: || {
        let lump = r#"/* a */ map E1M2 { levelname = "A \"b\"" label = clear author = "C" // d
            next = "E1M3" nextsecret = "E2M9" partime = 30 skytexture = "SKY2" music = "D_E1M1"
            intertext = "So", "on" intertextsecret = clear endpic = "HELP" nointermission = true }
            MAP MAP40 { episode = "M_EPI1", "One", "o" bossaction = Fatso, 23, 666 endgame = false
            bossaction = Deh_Actor_150, 11, 0 endbunny = true endcast = true }"#;
        vec![lump.into()]
    },
    run: |bytes| {
        let mut info = MapInfo::default();
        info.add("UMAPINFO", bytes);
        info.entries().next().map(drop)
    },
};

/// A response file, each of whose words is tried as the value of the flags that have a grammar.
pub const WORDS: Target = Target {
    name: "words",
    seeds: || vec![br#"-warp 07 E1M3-70 end-0:30 MAP07+10s 0.5 ticdup=1,2 "dogs=1 seed=9""#.into()],
    run: |bytes| {
        let has_meaning = |word: &str| {
            launcher::warp(word, Some(word));
            word.parse::<When>().map(|when| when.tic(1000)).is_ok()
                | word.parse::<Moment>().is_ok()
                | word.parse::<Speed>().is_ok()
                | word.parse::<Options>().is_ok()
                | word.parse::<HouseRules>().is_ok()
                | Sweep::parse(word).is_ok()
        };
        let words = launcher::response_words(bytes);
        let words = words.iter().take(8).filter_map(|word| word.to_str());
        (words.filter(|word| has_meaning(word)).count() > 0).then_some(())
    },
};
