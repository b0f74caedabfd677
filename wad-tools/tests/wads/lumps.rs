//! Directories, load order, merging, and the smaller lump formats.

use ticlock_wad_tools::graphics::*;
use ticlock_wad_tools::{Name, Sound, Wad, WadError, WadStack, WadWriter};

/// A WAD of the space-separated `names`, each lump holding the one byte `mark`.
fn wad(names: &str, mark: u8) -> Wad {
    let mut writer = WadWriter::pwad();
    names.split(' ').for_each(|name| _ = writer.add(name, [mark]));
    writer.into_wad("test.wad").unwrap()
}

#[test]
fn names_ignore_case_and_whatever_follows_a_nul() {
    let mut bytes = WadWriter::pwad().add("X", b"found").finish();
    bytes.splice(bytes.len() - 8.., *b"demo\0JNK");
    assert_eq!(Wad::from_bytes("a.wad", bytes).unwrap().read("Demo".into()).unwrap(), b"found");
}

#[test]
fn the_last_lump_of_a_name_wins_within_and_across_files() {
    let mut first = WadWriter::iwad();
    first.add("A", [1]).add("A", [2]).add("B", [1]);
    let wads = WadStack::new(first.into_wad("first.wad").unwrap(), [wad("B", 3)]);
    assert_eq!(["A", "B"].map(|name| wads.read(name.into()).unwrap()), [[2], [3]]);
}

#[test]
fn the_first_texture_of_a_name_wins() {
    let texture = |width| Texture { name: "TWIN".into(), width, height: 8, patches: Vec::new() };
    let mut writer = WadWriter::iwad();
    Textures::from_iter([texture(8), texture(16)]).write(&mut writer);
    let textures = Textures::load(&WadStack::new(writer.into_wad("t.wad").unwrap(), [])).unwrap();
    assert_eq!(textures[textures.find("TWIN".into()).unwrap()].width, 8);
}

#[test]
fn added_flats_go_last_and_drop_their_namesakes() {
    let wads = WadStack::new(wad("F_START A B C F_END", 1), [wad("FF_START B D F_END", 2)]);
    let flats = Flats::load(&wads).unwrap();
    let order = Vec::from_iter((0..flats.len()).map(|at| flats.name(FlatId::new(at))));
    assert_eq!(order, ["A", "C", "B", "D"].map(Name::new));
    assert_eq!(flats.read(&wads, flats.find("B".into()).unwrap()).unwrap()[0], 2);
}

#[test]
fn added_sprites_replace_single_rotations() {
    let wads = WadStack::new(wad("S_START TROOA0 S_END", 1), [wad("SS_START TROOA2A8 SS_END", 2)]);
    let views = Sprites::new(&wads).frames("TROO".into())[0].views.map(Option::unwrap);
    assert_eq!(views.map(|view| wads.read_lump(view.lump).unwrap()[0]), [1, 2, 1, 1, 1, 1, 1, 2]);
    assert_eq!((views[1].flipped, views[7].flipped), (false, true));
}

/// A PWAD in which the lumps whose names start with `FLAT` have a flat's size.
fn with_flats(names: &str) -> WadStack {
    let mut writer = WadWriter::pwad();
    for name in names.split(' ') {
        writer.add(name, vec![2; if name.starts_with("FLAT") { 4096 } else { 1 }]);
    }
    let iwad = wad("MAP01 STEP1 S_START TROOA0 S_END F_START STEP1 F_END", 1);
    WadStack::new(iwad, [writer.into_wad("added.wad").unwrap()])
}

#[test]
fn an_end_marker_alone_makes_flats_and_sprites_of_what_is_before_it() {
    for names in ["MAP01 FLATA F_END", "F1_START FLATA F1_END F_END", "FLATA FF_END"] {
        let flats = Flats::load(&with_flats(names)).unwrap();
        assert_eq!((flats.len(), flats.find("FLATA".into())), (2, Some(FlatId::new(1))), "{names}");
    }
    assert_eq!(Sprites::new(&with_flats("MAP01 NEWSA0 S_END")).frames("NEWS".into()).len(), 1);
}

#[test]
fn a_start_marker_hides_nothing_that_is_not_a_flat() {
    for names in ["FF_START FLATA MAP01", "FF_START FLATA MAP01 F_END", "SS_START MAP01"] {
        assert_eq!(with_flats(names).read("MAP01".into()).unwrap(), [2], "{names}");
    }
    let wads = with_flats("FF_START FLATA STEP1");
    let flats = Flats::load(&wads).unwrap();
    assert_eq!(flats.read(&wads, flats.find("STEP1".into()).unwrap()).unwrap()[0], 1);
    let strict = with_flats("FF_START FLATA MAP01").with_strict_markers();
    assert_eq!(strict.read("MAP01".into()).unwrap(), [1]);
}

#[test]
fn a_flawed_texture_does_not_spoil_its_table() {
    let patches = vec![TexturePatch { x: 0, y: 0, name: "PATCH".into() }];
    let texture =
        |name: &str| Texture { name: name.into(), width: 8, height: 8, patches: patches.clone() };
    let mut writer = WadWriter::iwad();
    Textures::from_iter([texture("GOOD"), texture("BAD")]).write(&mut writer);
    let whole = writer.clone().into_wad("t.wad").unwrap().read("TEXTURE1".into()).unwrap();
    let mut past_pnames = whole.clone();
    past_pnames[whole.len() - 6] = 99;
    for table in [&past_pnames, &whole[..whole.len() - 1], &whole[..whole.len() - 20]] {
        let mut writer = writer.clone();
        writer.add("TEXTURE1", table).marker("TEXTURE2");
        let textures =
            Textures::load(&WadStack::new(writer.into_wad("t.wad").unwrap(), [])).unwrap();
        assert_eq!((textures.len(), textures.iter().next()), (2, Some(&texture("GOOD"))));
    }
}

#[test]
fn a_wad_cut_short_anywhere_is_refused() {
    let bytes = WadWriter::pwad().add("A", b"data").finish();
    for length in 0..bytes.len() {
        let error = Wad::from_bytes("cut.wad", bytes[..length].to_vec()).unwrap_err();
        assert!(error.to_string().starts_with("cut.wad is "), "{error}");
    }
}

#[test]
fn a_count_of_lumps_that_is_one_too_high_is_only_a_flaw() {
    let mut bytes = WadWriter::pwad().add("A", b"data").finish();
    bytes[4] += 1;
    let wad = Wad::from_bytes("a.wad", bytes).unwrap();
    assert_eq!((wad.lumps().len(), wad.flaws().len()), (1, 1));
}

#[test]
fn a_lump_past_the_end_is_named_with_its_file() {
    let mut bytes = WadWriter::pwad().add("LONG", b"data").finish();
    let size = bytes.len() - 12;
    bytes[size] = 200;
    let error = Wad::from_bytes("a.wad", bytes).unwrap().read("LONG".into()).unwrap_err();
    assert!(error.to_string().starts_with("a.wad is cut short: lump LONG"), "{error}");
}

#[test]
fn another_games_iwad_is_refused_by_name() {
    let heretic = Wad::from_bytes("h.wad", WadWriter::iwad().add("IMPXA1", []).finish());
    assert!(matches!(heretic, Err(WadError::OtherGame { game: "Heretic", .. })));
}

#[test]
fn a_picture_keeps_its_pixels_and_gaps() {
    let pixel = |x: usize, y: usize| (y % 150 != x).then_some((x + y) as u8);
    let picture = Picture::parse(Picture::from_fn(3, 200, (1, 2), pixel).bytes().to_vec()).unwrap();
    assert!((0..600).all(|at| picture.pixel(at % 3, at / 3) == pixel(at % 3, at / 3)));
}

#[test]
fn a_sound_loses_its_padding_and_a_cut_one_is_refused() {
    let sound = Sound { sample_rate: 11025, samples: (0..100).collect() };
    let lump = sound.to_lump();
    assert_eq!(lump[..8], [3, 0, 0x11, 0x2b, 132, 0, 0, 0]);
    assert_eq!(Sound::parse(&lump), Ok(sound));
    assert!((0..lump.len()).all(|length| Sound::parse(&lump[..length]).is_err()));
    let blip = Sound { sample_rate: 11025, samples: vec![0; 16] };
    assert_eq!(Sound::parse(&blip.to_lump()).unwrap().samples, []);
}

#[test]
fn a_tall_picture_keeps_its_rows_across_gaps_of_any_length() {
    let pixel = |x: usize, y: usize| (y / (1 + 97 * x) % 2 == 1).then_some((y % 251) as u8);
    let picture = Picture::parse(Picture::from_fn(9, 1500, (0, 0), pixel).bytes().into()).unwrap();
    assert!((0..9).all(|x| (0..1500).all(|y| picture.pixel(x, y) == pixel(x, y))));
}

#[test]
fn a_post_that_starts_no_lower_than_the_one_above_counts_from_it() {
    let column = [200, 1, 0, 7, 0, 100, 1, 0, 8, 0, 255];
    let picture = Picture::parse([&[1, 0, 45, 1, 0, 0, 0, 0, 12, 0, 0, 0][..], &column].concat());
    assert_eq!(Vec::from_iter(picture.unwrap().posts(0).map(|post| post.top)), [200, 300]);
}

#[test]
fn a_png_is_a_picture_with_its_gaps_and_offsets_or_a_flat() {
    let images: [(_, &[u8]); 3] = [
        (png::ColorType::Rgba, &[9, 9, 9, 255, 0, 0, 0, 20, 90, 100, 110, 255]),
        (png::ColorType::GrayscaleAlpha, &[9, 255, 0, 0, 100, 200]),
        (png::ColorType::Indexed, &[1, 0, 2]),
    ];
    for (colour_type, samples) in images {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_color(colour_type);
        if colour_type == png::ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 0, 9, 9, 9, 100, 100, 100]);
            encoder.set_trns(vec![0]);
        }
        let mut writer = encoder.write_header().unwrap();
        let offsets = [5_i32, -7].map(i32::to_be_bytes);
        writer.write_chunk(png::chunk::ChunkType(*b"grAb"), offsets.as_flattened()).unwrap();
        writer.write_image_data(samples).unwrap();
        writer.finish().unwrap();

        let mut wad = WadWriter::iwad();
        wad.add("PLAYPAL", Vec::from_iter((0..=255).flat_map(|grey| [grey; 3])))
            .add("TITLE", &bytes);
        wad.marker("F_START").add("FLOOR", &bytes).marker("F_END");
        let wads = WadStack::new(wad.into_wad("png.wad").unwrap(), []);
        let picture = Picture::load(&wads, "TITLE".into()).unwrap();
        assert_eq!([0, 1, 2].map(|x| picture.pixel(x, 0)), [Some(9), None, Some(100)]);
        assert_eq!((picture.left_offset(), picture.top_offset()), (5, -7));
        let flat = Flats::load(&wads).unwrap().read(&wads, FlatId::new(0)).unwrap();
        assert_eq!([flat[0], flat[32], flat[4095]], [9, 0, 100]);
    }
}

#[test]
fn lists_of_animations_and_switches_end_at_their_terminators() {
    let mut wad = WadWriter::iwad();
    wad.add("ANIMATED", b"\x01LAST\0\0\0\0\0FIRST\0\0\0\0\x04\0\0\0\xff\0\0\0");
    wad.add(
        "SWITCHES",
        [&b"OFF\0\0\0\0\0\0ON\0\0\0\0\0\0\0\x03\0"[..], &[0; 20], &[1; 20]].concat(),
    );
    let wads = WadStack::new(wad.into_wad("boom.wad").unwrap(), []);
    let [Animation { is_wall: true, first, last, tics: 4, .. }] =
        Animation::load_all(&wads).unwrap()[..]
    else {
        panic!("not one animation of walls")
    };
    let [Switch { textures: [off, on], game: 3, .. }] = Switch::load_all(&wads).unwrap()[..] else {
        panic!("not one switch for Doom II")
    };
    assert_eq!([first, last, off, on], ["FIRST", "LAST", "OFF", "ON"].map(Name::new));
}
