//! The statistics files of other ports, and the route map.

use ticlock_demos::levelstat::LevelStat;
use ticlock_demos::report::{Run, Sources, listing};
use ticlock_demos::route::RouteMap;
use ticlock_demos::{Playback, Recording, statdump};
use ticlock_sim::{Content, EventKind, LevelResult, Patches, Seat};
use ticlock_wad_tools::{MapName, WadStack};

use crate::test_game::{advance, play, recorded, settings, wad_of_corridors};

/// A real result, made into a level of 2:07.31 with known counts.
fn result(players: usize, map: MapName) -> LevelResult {
    let mut playback = play(&recorded(200, players));
    let mut level = loop {
        assert!(playback.step().unwrap());
        let mut events = playback.game().events().iter().map(|event| &event.kind);
        if let Some(EventKind::LevelFinished(level)) =
            events.find(|kind| matches!(kind, EventKind::LevelFinished(_)))
        {
            break **level;
        }
    };
    (level.map, level.time) = (map, 127 * 35 + 11);
    level.par_seconds = ticlock_sim::tables::par_seconds(map);
    (level.totals.kills, level.totals.items) = (106, 9);
    let score = level.scores[0].as_mut().unwrap();
    (score.kills, score.items) = (107, 2);
    level
}

#[test]
fn a_statdump_has_chocolate_dooms_layout() {
    let rule = "=".repeat(43);
    let expected = format!(
        "{rule}\nMAP02\n{rule}\n\nTime: 2:07 (par: 1:30)\n\n\
         Player 1 (Green):\n\tKills: 107 / 106 (100%)\n\tItems: 2 / 9 (22%)\n\tSecrets: 0\n\
         Player 2 (Indigo):\n\tKills: 0 / 106 (0%)\n\tItems: 0 / 9 (0%)\n\tSecrets: 0\n\
         Frags:\n\t\tGreen\tIndigo\t\n\t\t-------------------------------- VICTIMS\n\
         \tGreen\t|0\t0\t\n\tIndigo\t|0\t0\t\n\t\t|\n\t     KILLERS\n\n"
    );
    assert_eq!(statdump::format(&[result(2, MapName::Numbered(2))]), expected);
}

#[test]
fn a_statdump_keeps_its_formats_oddities() {
    let mut level = result(1, MapName::Numbered(1));
    level.scores[0].as_mut().unwrap().kills = 328;
    let text = statdump::format(&[level; 40]);
    assert_eq!(text.matches("\nE1M1 / MAP01\n").count(), 32);
    assert!(text.contains("328 / 106 (-308%)") && !text.contains("Frags"));
    level.next = None;
    assert_eq!(statdump::format(&[level]), "");
}

fn levelstat(players: usize) -> String {
    let (mut playback, mut report) = (play(&recorded(340, players)), LevelStat::default());
    while playback.step().unwrap() {
        report.watch(playback.game());
    }
    report.format()
}

#[test]
fn a_levelstat_has_dsda_dooms_layout() {
    let alone = "MAP02 - 0:03.57 (0:06)  K: 0/1  I: 0/0  S: 0/0 \r\n";
    assert!(levelstat(1).ends_with(alone));
    let together = "MAP01 - 0:03.57 (0:03)  K: 0/1 (0+0)  I: 0/0 (0+0)  S: 0/0  (0+0)\r\n";
    assert!(levelstat(2).starts_with(together), "{}", levelstat(2));
}

#[test]
fn a_route_map_has_a_panel_for_each_level_and_keeps_names_as_text() {
    let (mut playback, mut map) = (play(&recorded(340, 2)), RouteMap::default());
    while playback.step().unwrap() {
        map.watch(playback.game());
    }
    let svg = map.to_svg(&std::array::from_fn(|seat| (seat == 0).then(|| "<b>&\u{1}".into())));
    assert_eq!(
        ["MAP03", "<circle", "&lt;b&gt;&amp;<", "Player 2"].map(|part| svg.matches(part).count()),
        [1, 6, 3, 3]
    );
}

#[test]
fn a_listing_gives_a_range_of_maps_only_if_there_are_several() {
    let listed = |maps| {
        let wads = WadStack::new(wad_of_corridors(maps).into_wad("corridors.wad").unwrap(), []);
        let content = Content::new(wads, Patches::default()).unwrap();
        let mut recording = Recording::new(settings(1), Seat::FIRST);
        recording.script = (0..400).map(|tic| advance(tic, 1)).collect();
        let mut playback = Playback::new(recording, content, None).unwrap();
        let run = Run::play(Sources::default(), &mut playback, &mut |_| {}).unwrap();
        assert_eq!(run.levelstat().lines().count(), 2);
        let lines = listing::lines(&[("run".into(), Ok(run))]);
        lines[0].split_whitespace().nth(1).unwrap().to_owned()
    };
    assert_eq!([listed(1), listed(3)], ["MAP01", "MAP01-MAP02"]);
}
