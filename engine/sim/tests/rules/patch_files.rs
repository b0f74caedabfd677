//! The forms that DeHackEd and BEX patches come in.

use ticlock_sim::tables::*;
use ticlock_sim::{Dialect, Message, PatchError, Patches};
use ticlock_wad_tools::{Name, WadStack, WadWriter};

/// A patch with a section of each kind.
pub const SAMPLE: &str = include_str!("sample.bex");

fn read(patch: impl AsRef<[u8]>) -> Result<Patches, PatchError> {
    let mut patches = Patches::default();
    patches.apply("test.deh", patch.as_ref()).map(|()| patches)
}

fn read_as(dialect: Dialect, patch: &str) -> Patches {
    let mut patches = Patches::in_dialect(dialect);
    patches.apply("test.deh", patch.as_bytes()).unwrap();
    patches
}

/// The imp's health to Chocolate Doom, to dsda-doom and to the first release.
fn imp_healths(patch: &str) -> [i32; 3] {
    [Dialect::Chocolate, Dialect::Dsda, Dialect::FirstRelease]
        .map(|dialect| read_as(dialect, patch).tables()[ThingKind::Imp].health)
}

#[track_caller]
fn assert_warned(patch: &str, words: &str) {
    let warnings = read(patch).unwrap().warnings().join("\n");
    assert!(warnings.contains("test.deh") && warnings.contains(words), "{warnings}");
}

fn tables(patch: &str) -> Tables {
    read(patch).unwrap().tables().clone()
}

fn imp_health(patch: &str) -> i32 {
    tables(patch)[ThingKind::Imp].health
}

#[track_caller]
fn assert_refused(patch: &str, words: &str) {
    let message = read(patch).unwrap_err().to_string();
    assert!(message.contains("test.deh") && message.contains(words), "{message}");
}

#[test]
fn the_signature_may_be_old_new_or_missing() {
    for first in ["Patch File for DeHackEd v3.0", "Patch File for DeHackEd v2.3", ""] {
        assert_eq!(imp_health(&format!("{first}\n\nThing 12 (Imp)\nHit points = 7\n")), 7);
    }
}

#[test]
fn binary_patches_and_other_files_are_refused_by_name() {
    assert_refused("Patch File for DeHackEd v2.0\0\x13\x04\0\0", "binary");
    assert_refused("Dear reader,\nthis is a letter.\n", "not a DeHackEd or BEX patch");
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    let expected = read(SAMPLE).unwrap();
    assert_eq!(expected.warnings(), [""; 0]);
    let windows = SAMPLE.replace('\n', "\r\n");
    let forms = [
        SAMPLE.replace('\n', "\r").into_bytes(),
        format!("{windows}\x1a").into_bytes(),
        format!("\u{feff}{windows}").into_bytes(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        SAMPLE.trim_end().into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert!(format!("{:?}", read(form).unwrap()) == format!("{expected:?}"), "form {index}");
    }
}

#[test]
fn a_blank_line_ends_a_section_and_a_comment_does_not() {
    assert_eq!(imp_health("Thing 12\n# Hit points = 1\nHit points = 7\n\nHit points = 9"), 7);
}

#[test]
fn letter_case_and_spacing_make_no_difference() {
    assert_eq!(imp_health("thing 12\n\tHIT POINTS=7  "), 7);
}

#[test]
fn things_count_from_1_and_everything_else_from_0() {
    let tables = tables(
        "Thing 1\nMass = 5\n\nFrame 0\nDuration = 6\n\nWeapon 0\nAmmo type = 2\n\nAmmo 0\nMax ammo = 8",
    );
    assert_eq!((tables[ThingKind::Player].mass, tables[FrameId::Null].tics), (5, 6));
    assert_eq!(tables[Weapon::Fist].ammo, AmmoUse::Spends(Ammo::Cells));
    assert_eq!(tables.rules.max_ammo[0], 8);
}

#[test]
fn rows_that_doom_lacks_are_skipped_with_a_warning() {
    for (flaw, words) in [
        ("Thing 0\nMass = 1", "no thing 0"),
        ("\n\nThing 138\nMass = 1", "line 3: skipped, as Doom has no thing 138"),
        ("Frame 967\nDuration = 1", "no frame 967"),
        ("Frame -1\nDuration = 1", "no frame -1"),
        ("Weapon 9\nAmmo type = 1", "no weapon 9"),
        ("Ammo 4\nMax ammo = 1", "no ammo 4"),
        ("Pointer 1 (Frame 2)\nCodep Frame = 2000", "no frame 2000"),
        ("Thing 1\nDeath frame = 1076", "no frame 1076"),
        ("Thing 1\nPain sound = 109", "no sound 109"),
        ("Frame 1\nSprite number = 138", "no sprite 138"),
    ] {
        assert_warned(flaw, words);
        assert!(tables(flaw) == Tables::default(), "{flaw}");
        assert_eq!(imp_health(&format!("{flaw}\n\nThing 12\nHit points = 7")), 7, "{flaw}");
    }
}

#[test]
fn a_value_is_the_number_that_it_starts_with() {
    for (value, chocolate, dsda) in [
        ("12.0", 12, 12),
        ("777hp", 777, 777),
        ("", 0, 0),
        ("many", 0, 0),
        ("012", 12, 10),
        ("0x10", 0, 16),
        ("1,000", 1, 1),
    ] {
        let patch = format!("Thing 12\nHit points = {value}");
        assert_eq!(imp_healths(&patch)[..2], [chocolate, dsda], "{value}");
        assert_warned(&patch, &format!("read as {chocolate}"));
    }
    for (value, number) in
        [("+7", 7), ("-7", -7), ("7 # weak", 7), ("7 // weak", 7), ("4294967295", -1)]
    {
        let patches = read(format!("Thing 12\nHit points = {value}")).unwrap();
        assert_eq!(
            (patches.tables()[ThingKind::Imp].health, patches.warnings()),
            (number, &[][..])
        );
    }
}

#[test]
fn a_headers_number_may_be_octal_or_hexadecimal() {
    assert_eq!(imp_healths("Thing 014\nHit points = 7"), [7, 7, 60]);
    assert_eq!(imp_healths("Thing 012\nHit points = 7"), [60, 60, 7]);
    assert_eq!(imp_health("Thing 0xc(Imp)\nHit points = 7"), 7);
}

#[test]
fn a_header_starts_no_section_until_a_blank_line_ends_the_last() {
    let patch = "Thing 12\nMass = 5\nThing 2\nHit points = 7";
    assert_eq!(imp_healths(patch), [7, 7, 60]);
    assert_warned(patch, "line 3: \"Thing 2\" starts no section");
    for before in ["Sound 1\nValue = 3", "Thing 200", "Misc 0", "Ammo type = 1"] {
        assert_eq!(imp_healths(&format!("{before}\nThing 12\nHit points = 7")), [60, 60, 7]);
    }
}

#[test]
fn booms_parser_ends_sections_in_other_places() {
    for before in ["Sprite 1", "[PARS]", "[STRINGS]", "Thing 2\n\t"] {
        assert_eq!(imp_healths(&format!("{before}\nThing 12\nHit points = 7")), [7, 60, 7]);
    }
    assert_eq!(imp_healths("Thing 12\n Hit points = 7\nHit points = 8"), [8, 7, 8]);
}

#[test]
fn a_miscounted_text_loses_what_follows_it_up_to_a_blank_line() {
    let imp = "Thing 12\nHit points = 7";
    assert_eq!(imp_healths(&format!("Text 4 4\nTROOPOSS\n{imp}")), [7; 3]);
    for lengths in ["4 3", "4 5"] {
        let patch = format!("Text {lengths}\nTROOPOSS\n{imp}");
        assert_eq!(imp_healths(&patch), [60, 7, 7], "{lengths}");
        assert_warned(&patch, "lengths of the Text");
        assert_eq!(imp_healths(&format!("Text {lengths}\nTROOPOSS\n\n{imp}")), [7; 3]);
    }
}

#[test]
fn flags_are_numbers_or_dooms_own_names() {
    for bits in [
        "6",
        "SOLID+SHOOTABLE",
        "solid | 4",
        "6.0",
        "6 # solid",
        "SOLID+SHOOTABLE+TRANSLUCENT",
        "Solid, Shootable",
    ] {
        let flags = tables(&format!("Thing 12\nBits = {bits}"))[ThingKind::Imp].flags;
        assert_eq!(flags, ThingFlags::SOLID | ThingFlags::SHOOTABLE, "{bits}");
    }
    assert_refused("Thing 12\nBits = SOLID+BOUNCES", "BOUNCES");
}

#[test]
fn a_pointer_copies_the_unpatched_action_so_two_frames_can_swap() {
    let tables =
        tables("Pointer 99 (Frame 2)\nCodep Frame = 3\n\nPointer 99 (Frame 3)\nCodep Frame = 2");
    let actions = [FrameId::Punch, FrameId::Punchdown].map(|frame| tables[frame].action);
    assert_eq!(actions, [Some(Action::Lower), Some(Action::WeaponReady)]);
}

#[test]
fn frame_966_overflows_into_the_fist() {
    let tables = tables("Frame 966\nDuration = 0\nNext frame = 11\nUnknown 1 = 10\nUnknown 2 = 13");
    let WeaponInfo { ammo, lower, ready, fire, .. } = tables[Weapon::Fist];
    assert_eq!(ammo, AmmoUse::Spends(Ammo::Bullets));
    assert_eq!([lower, ready, fire], [FrameId::Pistoldown, FrameId::Pistol, FrameId::Pistol1]);
}

#[test]
fn texts_are_read_by_count_however_long_they_are() {
    let long = "Thing 12\n\nHit points = 1 #".repeat(9);
    let patches =
        read(format!("Text 3 {}\r\na\r\nb{long}\nThing 12\nMass = 5", long.len())).unwrap();
    assert_eq!(patches.replace("a\nb"), long);
    let imp = patches.tables()[ThingKind::Imp];
    assert_eq!((imp.health, imp.mass), (60, 5));
    assert_warned("Text 4 40\nTROOPOSS", "cut short");
}

#[test]
fn a_text_section_replaces_the_message_that_it_quotes() {
    let patches = read("Text 12 4\nSupercharge!Zap!").unwrap();
    assert_eq!(patches.message(ticlock_sim::Message::Soulsphere), "Zap!");
}

#[test]
fn texts_and_bex_sections_rename_sprites_sounds_and_music() {
    for patch in [
        "Text 4 4\nTROOPOSS\nText 6 3\npistolzap\nText 6 4\nrunninmine",
        "[SPRITES]\nTROO = POSS\n\n[SOUNDS]\nPISTOL = ZAP\n\n[MUSIC]\nrunnin = mine",
    ] {
        let patches = read(patch).unwrap();
        assert_eq!(patches.sprite_name(Sprite::Troo), "POSS");
        assert_eq!(patches.sound_lump(Sound::Pistol), Name::new("DSZAP"));
        assert_eq!(patches.replace("runnin"), "mine");
    }
}

#[test]
fn bex_strings_continue_over_lines_and_have_escapes() {
    let patches = read("[STRINGS]\nE1TEXT = One\\n\\\n    two = (2)\n\nGOTSTIM = Better.").unwrap();
    assert_eq!((patches.text("E1TEXT"), patches.text("e1text")), (Some("One\ntwo = (2)"), None));
    assert_eq!(patches.message(Message::Stimpack), "Better.");
}

#[test]
fn par_times_and_sound_sections_are_accepted_and_change_nothing() {
    let patches = read("[PARS]\npar 1 1 5 # short\npar 2 9\n\nSound 1\nValue = 3").unwrap();
    assert!(patches.warnings().is_empty() && *patches.tables() == Tables::default());
}

#[test]
fn bex_code_pointers_name_dooms_actions_and_no_others() {
    let tables = tables("[CODEPTR]\nFRAME 2 = BFGSpray\n\nframe 3 = NULL\nFrame 4 = A_Look");
    let actions = [2, 3, 4].map(|frame| tables[FrameId::ALL[frame]].action);
    assert_eq!(actions, [Some(Action::BfgSpray), None, Some(Action::Look)]);
    assert_refused("[CODEPTR]\nFRAME 2 = Mushroom", "Mushroom");
}

#[test]
fn what_is_skipped_is_warned_about_by_line() {
    let patches = read("INCLUDE other.deh\n[HELPER]\nType = 3\n\nThing 1\nColour = 2").unwrap();
    let lines: Vec<_> = patches.warnings().iter().map(|text| &text[..16]).collect();
    assert_eq!(lines, ["test.deh, line 1", "test.deh, line 2", "test.deh, line 6"]);
}

#[test]
fn a_later_version_is_advised_only_where_it_would_help() {
    for (patch, advice) in [
        ("Frame 2000", Some("--game-version mbf21")),
        ("Thing 200", Some("--game-version mbf21")),
        ("Thing 1\nAlert sound = 500", Some("--game-version mbf21")),
        ("Frame 1\nSprite number = 200", Some("--game-version mbf21")),
        ("[HELPER]", Some("--game-version mbf")),
        ("Thing 0", None),
        ("Weapon 12", None),
        ("Ammo 7", None),
        ("INCLUDE other.deh", None),
    ] {
        let patches = read(format!("Patch File for DeHackEd v3.0\n\n{patch}")).unwrap();
        let [warning] = patches.warnings() else { panic!("{patch}: {:?}", patches.warnings()) };
        match advice {
            Some(advice) => assert!(warning.contains(advice), "{warning}"),
            None => assert!(!warning.contains("--game-version"), "{warning}"),
        }
    }
}

#[test]
fn a_field_cut_off_from_its_header_is_warned_about() {
    let patches = read("Doom version = 19\n\nThing 12\n  \nMass = 5").unwrap();
    let [warning] = patches.warnings() else { panic!("{:?}", patches.warnings()) };
    assert!(warning.contains("line 5") && warning.contains("blank line"), "{warning}");
}

#[test]
fn a_cheat_ends_at_dehackeds_marker() {
    assert_eq!(read(b"Cheat 0\nGod mode = abc\xff\n").unwrap().cheat("god mode"), Some("abc"));
}

#[test]
fn embedded_patches_apply_in_load_order_and_may_be_empty() {
    let wad = |mut wad: WadWriter, patch: &str| {
        wad.add("DEHACKED", patch);
        wad.into_wad("test.wad").unwrap()
    };
    let iwad = wad(WadWriter::iwad(), "Thing 12\nHit points = 1\nMass = 2");
    let pwads = ["Thing 12\nHit points = 3", ""].map(|patch| wad(WadWriter::pwad(), patch));
    let mut patches = Patches::default();
    patches.apply_lumps(&WadStack::new(iwad, pwads)).unwrap();
    let imp = patches.tables()[ThingKind::Imp];
    assert_eq!((imp.health, imp.mass), (3, 2));
}
