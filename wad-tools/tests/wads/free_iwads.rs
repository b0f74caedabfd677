//! Real files: everything in Freedoom and FreeDM decodes.

use ticlock_wad_tools::graphics::*;
use ticlock_wad_tools::map::Map;
use ticlock_wad_tools::{IwadKind, Name, SearchPath, Wad, WadStack};

fn open(name: &str) -> WadStack {
    WadStack::new(Wad::open(SearchPath::from_system().find_wad(name).unwrap()).unwrap(), [])
}

fn free_iwads() -> [WadStack; 3] {
    ["freedoom1", "freedoom2", "freedm"].map(open)
}

#[test]
#[ignore = "needs Freedoom and FreeDM"]
fn every_map_loads_without_warnings() {
    let expected = [(IwadKind::Retail, 36), (IwadKind::Doom2, 32), (IwadKind::Doom2, 32)];
    for (wads, expected) in free_iwads().iter().zip(expected) {
        assert_eq!((wads.iwad_kind(), wads.maps().len()), expected);
        for name in wads.maps() {
            assert_eq!(Map::load(wads, name).unwrap().warnings, [], "{name}");
        }
    }
}

#[test]
#[ignore = "needs Freedoom and FreeDM"]
fn every_texture_flat_and_sprite_decodes() {
    for wads in free_iwads() {
        assert_eq!(Palettes::load(&wads).unwrap().len(), 14);
        assert_eq!(Colormaps::load(&wads).unwrap().len(), 34);
        for patch in Textures::load(&wads).unwrap().iter().flat_map(|texture| &texture.patches) {
            Picture::load(&wads, patch.name).unwrap();
        }
        let flats = Flats::load(&wads).unwrap();
        for index in 0..flats.len() {
            flats.read(&wads, FlatId::new(index)).unwrap();
        }
        let sprites = Sprites::new(&wads);
        assert_eq!(sprites.frames(Name::new("PLAY")).len(), 23);
        for view in sprites.iter().flat_map(|(_, frames)| frames).flat_map(|f| f.views).flatten() {
            Picture::load_lump(&wads, view.lump).unwrap();
        }
    }
}
