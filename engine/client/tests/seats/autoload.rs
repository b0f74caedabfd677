//! Files that load by themselves.

use std::fs;

use ticlock_files::{FileChoice, Folders, GameFiles, Purpose, Saved};
use ticlock_ui::Input;
use ticlock_wad_tools::{Name, WadWriter};

use crate::harness::*;

const PATCH: &str = "Patch File for DeHackEd v3.0\n\nMisc 0\nInitial Health = 77\n";
const SONG: Name = Name::new("D_RUNNIN");

fn wad_of(lump: &str, bytes: &[u8]) -> Vec<u8> {
    let mut wad = WadWriter::pwad();
    wad.add(lump, bytes);
    wad.finish()
}

fn put(machine: &Machine, name: &str, bytes: impl AsRef<[u8]>) {
    let path = machine.path(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn health(machine: &Machine) -> i32 {
    machine.game().unwrap().state().players[0].health
}

#[test]
fn a_guest_keeps_its_music_and_leaves_out_its_patch_and_its_damaged_files() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    put(&bob, "autoload/music.wad", wad_of("D_RUNNIN", b"mine"));
    put(&bob, "autoload/weak.deh", PATCH);
    put(&bob, "autoload/colours.wad", wad_of("PLAYPAL", b"short"));
    put(&bob, "autoload/junk.wad", "junk");
    ada.host(&[]);
    bob.join(&ada);
    ada.wait_to_say("Bob");
    ada.start();
    bob.wait_for_eyes(player(2));
    assert_eq!(health(&bob), 100);
    assert_eq!(bob.game().unwrap().content().wads().read(SONG).unwrap(), b"mine");
    assert!(bob.has_said("junk.wad was not autoloaded") && bob.has_said("colours.wad was not"));
}

#[test]
fn the_iwads_folder_wins_over_the_rest_and_a_named_file_over_both() {
    let ada = Lan::new().machine("Ada");
    let load = |choice: &FileChoice| {
        let folders = Folders::under(&ada.path(""));
        GameFiles::load(choice, &folders, Purpose::Campaign, &mut Vec::new()).unwrap()
    };
    let song = |choice: &FileChoice| load(choice).content.wads().read(SONG).ok();
    let mut choice = FileChoice::default();
    for (name, wins) in
        [("z.wad", "z.wad"), ("doom2/a.wad", "z.wad"), ("BUILTIN.wad/a.wad", "BUILTIN.wad/a.wad")]
    {
        put(&ada, &format!("autoload/{name}"), wad_of("D_RUNNIN", name.as_bytes()));
        assert_eq!(song(&choice).unwrap(), wins.as_bytes());
    }
    assert_eq!(load(&choice).offered().unwrap(), ada.files.offered().unwrap());
    assert_eq!(
        song(&FileChoice { skip_autoload: true, ..choice.clone() }),
        ada.files.content.wads().read(SONG).ok()
    );
    put(&ada, "named.wad", wad_of("D_RUNNIN", b"named"));
    choice.pwads.push("named.wad".into());
    assert_eq!(song(&choice).unwrap(), b"named");
}

#[test]
fn a_patch_applies_to_a_new_game_for_one_and_to_its_saves_alone() {
    let ada = Lan::new().machine("Ada");
    let play_and_save = || {
        ada.pick(&["New game", "Normal"]);
        ada.wait_for_eyes(player(1));
        ada.tap(Input::F6);
        ada.wait_for_text("Game saved.");
    };
    play_and_save();
    put(&ada, "autoload/weak.deh", PATCH);
    ada.tap(Input::F9);
    assert_eq!(health(&ada), 100);
    play_and_save();
    assert_eq!(health(&ada), 77);

    let choice = FileChoice { skip_autoload: true, ..FileChoice::default() };
    let (path, folders) = (ada.path("saves/quick.tlm"), Folders::under(&ada.path("")));
    let saved = Saved::open_with(&path, &choice, &folders, &mut Vec::new()).unwrap();
    assert_eq!(saved.game.state().players[0].health, 77);
    ada.pick(&["End game", "Yes"]);
    ada.host(&[]);
    ada.start();
    assert_eq!(health(&ada), 100);
}
