//! The built-in IWAD's art and sounds.

use std::sync::LazyLock;

use ticlock_wad_tools::graphics::{Colormaps, Palettes, Picture, Sprites, Textures};
use ticlock_wad_tools::{Name, Sound, WadStack, builtin};

pub static WADS: LazyLock<WadStack> = LazyLock::new(|| WadStack::new(builtin::iwad(), []));

#[test]
fn everything_that_a_player_does_has_its_frames_from_every_side() {
    let sprites = Sprites::new(&WADS);
    let needed = "PLAY 23 PUNG 4 SAWG 4 PISG 3 PISF 1 SHTG 4 SHTF 2 SHT2 10 CHGG 2 CHGF 2 MISG 2 \
        MISF 4 PLSG 2 PLSF 2 BFGG 2 BFGF 2 MISL 4 PLSS 2 PLSE 5 BFS1 2 BFE1 6 BFE2 4 PUFF 4 BLUD 3 \
        TFOG 10 IFOG 5 BAR1 2 BEXP 5";
    for [name, count] in Vec::from_iter(needed.split_whitespace()).as_chunks().0 {
        assert_eq!(sprites.frames(Name::new(name)).len().to_string(), *count, "{name}");
    }
    for (name, frames) in sprites.iter() {
        for view in frames.iter().flat_map(|frame| frame.views) {
            let view = view.unwrap_or_else(|| panic!("{name} lacks a view"));
            let picture = Picture::load_lump(&WADS, view.lump).unwrap();
            assert!((0..picture.width()).any(|x| picture.posts(x).count() > 0), "{name} is blank");
        }
    }
}

#[test]
fn every_texture_is_one_opaque_patch() {
    for texture in Textures::load(&WADS).unwrap().iter() {
        let patch = Picture::load(&WADS, texture.patches[0].name).unwrap();
        let inked = (0..patch.width()).flat_map(|x| patch.posts(x)).map(|post| post.pixels.len());
        assert_eq!(inked.sum::<usize>(), usize::from(texture.width) * 128, "{}", texture.name);
    }
}

#[test]
fn the_seats_have_distinct_ramps_that_run_from_light_to_dark() {
    let palette = Palettes::load(&WADS).unwrap()[0].map(|colour| colour.map(i32::from));
    let ramps = [0x70, 0x60, 0x40, 0x20, 0xa0, 0xc0, 0xd0, 0x10].map(|at| &palette[at..at + 16]);
    for (seat, ramp) in ramps.iter().enumerate() {
        assert!(ramp.is_sorted_by_key(|colour| -colour.iter().sum::<i32>()), "seat {seat}");
        for other in &ramps[..seat] {
            let distance: i32 = (0..3).map(|at| (ramp[5][at] - other[5][at]).abs()).sum();
            assert!(distance > 100, "seat {seat} looks like another");
        }
    }
}

#[test]
fn full_light_changes_no_colour() {
    let colormap = Colormaps::load(&WADS).unwrap()[0];
    assert!(colormap.into_iter().eq(0..=255));
}

#[test]
fn every_sound_is_audible_and_fades_to_silence() {
    let names = WADS.iwad().lumps().iter().map(|lump| lump.name);
    let sounds = Vec::from_iter(names.filter(|name| name.as_bytes().starts_with(b"DS")));
    assert!(sounds.contains(&Name::new("DSPISTOL")));
    for name in sounds {
        let samples = Sound::load(&WADS, name).unwrap().samples;
        let mut levels = samples.iter().map(|sample| sample.abs_diff(Sound::SILENCE));
        assert!(levels.next_back().unwrap() < 2, "{name} ends with a click");
        assert!(levels.any(|level| level > 40), "{name} is too quiet");
    }
}

/// Peers compare this hash and recordings depend on the maps: see `docs/architecture.md` before
/// changing it.
#[test]
fn the_bytes_never_change() {
    let hash = WADS.iwad().sha1().unwrap().to_string();
    assert_eq!(hash, "da1929ae4204ba71fe1e6a7f568107786b2a2a3d");
}
