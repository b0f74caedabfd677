//! Real maps.

use ticlock_fixed::Angle;
use ticlock_render::Canvas;
use ticlock_sim::{Content, Game, GameVersion, Patches, Settings};
use ticlock_wad_tools::{SearchPath, Wad, WadStack};

use crate::scene::*;

#[test]
#[ignore = "needs Freedoom and FreeDM"]
fn every_map_is_painted_all_round_its_start() {
    for iwad in ["freedoom1", "freedoom2", "freedm"] {
        let wad = Wad::open(SearchPath::from_system().find_wad(iwad).unwrap()).unwrap();
        let content = Content::new(WadStack::new(wad, []), Patches::default()).unwrap();
        for map in content.wads().maps() {
            let settings = Settings::new(GameVersion::usual_for(content.wads().iwad_kind()), map);
            let mut scene = TestScene::of(Game::new(content.clone(), settings).unwrap());
            for angle in [Angle::EAST, Angle::NORTH, Angle::WEST, Angle::SOUTH] {
                for canvas in [Canvas::classic(), square(854, 480)] {
                    assert_eq!(scene.unpainted(canvas, eyes().facing(angle)), [], "{iwad} {map}");
                }
            }
        }
    }
}
