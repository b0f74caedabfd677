//! Files that earlier releases wrote, which must open for good. Never regenerate one: add another.

use ticlock_demos::{Format, Recording};
use ticlock_wad_tools::{MapName, Sha1Digest};

use crate::test_game::{play, played};

fn open(bytes: &[u8]) -> Recording {
    let recording = Recording::parse(bytes).unwrap();
    assert!(recording.warnings.is_empty() && !recording.checkpoints.is_empty());
    assert_eq!(played(&recording).divergence(), None);
    recording
}

#[test]
fn a_lmp_with_the_first_footer_still_plays() {
    let recording = open(include_bytes!("../fixtures/footer-1.lmp"));
    assert_eq!((recording.script.len(), recording.viewpoint.index()), (80, 1));
    assert_eq!(recording.files[0].sha1, Some(Sha1Digest([7; 20])));
    assert_eq!(recording.names[0].as_deref(), Some("Zoë \"the\" first"));
}

#[test]
fn a_match_file_of_version_1_still_plays() {
    let recording = open(include_bytes!("../fixtures/match-1.tlm"));
    let players = |tic| recording.script.get(tic).unwrap().iter().flatten().count();
    assert_eq!((recording.format, [0, 40, 80].map(players)), (Format::Match, [2, 6, 1]));
    assert_eq!((recording.chat[0].tic, recording.chat[0].text.as_str()), (80, "hello"));
    assert_eq!(recording.names[0].as_deref(), Some("late"));
}

#[test]
fn a_match_file_of_version_2_with_tics_undone_still_plays() {
    let recording = open(include_bytes!("../fixtures/match-2.tlm"));
    assert_eq!((recording.script.len(), recording.checkpoints.len()), (130, 3));
    assert_eq!(recording.player_ids[0], Some([1, 2, 3, 4, 5, 6, 7, 0xff]));
}

#[test]
fn a_saved_game_of_version_1_still_loads() {
    let recording = open(include_bytes!("../fixtures/save-1.tlm"));
    assert_eq!((recording.title.as_deref(), recording.entries.len()), (Some("Third corridor"), 2));
    let mut loading = play(&recording);
    loading.run_to_end().unwrap();
    assert_eq!(
        (loading.game().state().level.map, loading.divergence()),
        (MapName::Numbered(3), None)
    );
}
