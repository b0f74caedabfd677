use std::thread;

use ticlock_audio::Speaker;
use ticlock_sim::Patches;
use ticlock_sim::tables::Sound;
use ticlock_wad_tools::WadWriter;

use crate::measure::{is_silent, render};
use crate::test_wads;

#[test]
fn clones_of_a_speaker_share_one_mixer_across_threads() {
    let speaker = Speaker::silent(test_wads::content(WadWriter::pwad(), Patches::default()));
    let clone = speaker.clone();
    thread::spawn(move || clone.mixer().play_menu_sound(Sound::Pistol)).join().unwrap();
    assert!(!is_silent(&render(&mut speaker.mixer(), 50)));
}
