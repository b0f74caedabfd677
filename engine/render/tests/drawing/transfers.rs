//! What Boom's lines, and its heirs' larger pictures, look like in both projections.

use ticlock_render::Canvas;
use ticlock_sim::{GameVersion, TicCommand};
use ticlock_wad_tools::WadWriter;
use ticlock_wad_tools::graphics::{Picture, Texture, TexturePatch, Textures};
use ticlock_wad_tools::map::{Area, Finish, MapBuilder};

use crate::scene::*;

const TAG: u16 = 5;
const MARK: u8 = 251;

fn tagged_room(room: impl FnOnce(Area) -> Area) -> MapBuilder {
    let mut map = MapBuilder::new();
    map.add(room(area((0, -256), (512, 256)).tag(TAG)));
    map.thing(PLAYER_START, (64, 0), 0);
    map
}

/// Adds a sector out of sight, and gives a line of it that acts on the room.
fn control(map: &mut MapBuilder, special: u16, sector: impl FnOnce(Area) -> Area) -> &mut Finish {
    map.add(sector(area((-512, 0), (-256, 256))));
    map.line((-512, 0), (-512, 256)).special(special).tag(TAG)
}

/// The pixels that each projection draws after some tics under Boom's rules.
fn pictures(map: &MapBuilder, mut wad: WadWriter, tics: usize) -> [Vec<u8>; 2] {
    map.write(MAP, &mut wad).unwrap();
    let mut scene = TestScene::under(GameVersion::Boom, wad).unwrap();
    scene.run(tics, TicCommand::default());
    [Canvas::classic(), square(640, 480)].map(|canvas| scene.draw(canvas, eyes()).indexed())
}

fn plain(map: &MapBuilder) -> [Vec<u8>; 2] {
    pictures(map, WadWriter::pwad(), 1)
}

/// Whether the top, and the bottom, tenth of each pair of pictures differs.
fn changed(a: &[Vec<u8>; 2], b: &[Vec<u8>; 2]) -> [[bool; 2]; 2] {
    [0, 1].map(|it| {
        let (a, b, tenth) = (&a[it], &b[it], a[it].len() / 10);
        [a[..tenth] != b[..tenth], a[9 * tenth..] != b[9 * tenth..]]
    })
}

#[test]
fn a_false_floor_is_drawn_at_its_height_and_hides_what_lies_under_it() {
    let mut flooded = tagged_room(|room| room.heights(0, 128));
    flooded.add(area((200, -50), (300, 50)).heights(-64, 128).tag(TAG));
    flooded.thing(BARREL, (290, 0), 0);
    let (dry, level) = (plain(&flooded), plain(&tagged_room(|room| room.heights(0, 128))));
    control(&mut flooded, 242, |water| water.heights(0, 128));
    for (wet, (dry, level)) in plain(&flooded).iter().zip(dry.iter().zip(&level)) {
        let middle = wet.len() / 2..wet.len() * 7 / 10;
        let unlike = |it: &[u8]| middle.clone().filter(|&at| it[at] != level[at]).count();
        assert!(unlike(wet) < unlike(dry));
    }
}

#[test]
fn under_water_the_lower_texture_names_the_colormap() {
    let mut map = tagged_room(|room| room.heights(0, 128));
    control(&mut map, 242, |water| water.heights(100, 128)).lower("MURK");
    let mut wad = WadWriter::pwad();
    wad.add("MURK", [MARK; 34 * 256]);
    assert!(pictures(&map, wad, 1).concat().iter().all(|&pixel| pixel == MARK));
}

#[test]
fn borrowed_light_scrolling_and_skies_change_only_their_own_plane() {
    let (ceiling, floor) = ([[true, false]; 2], [[false, true]; 2]);
    for (special, expected) in
        [(213, floor), (261, ceiling), (251, floor), (250, ceiling), (271, ceiling)]
    {
        let flat = if special == 271 { "F_SKY1" } else { "BEAMS" };
        let [before, after] = [0, special].map(|special| {
            let mut map = tagged_room(|room| room.ceiling_flat(flat));
            control(&mut map, special, |sector| sector.light(0)).upper("MAGMA");
            pictures(&map, WadWriter::pwad(), 3)
        });
        assert_eq!(changed(&before, &after), expected, "{special}");
    }
}

#[test]
fn a_translucent_wall_goes_through_tranmap() {
    let marked = |special| {
        let (mut map, mut wad) = (room(), WadWriter::pwad());
        let booth = map.add(area((200, -50), (300, 50)));
        map.around(booth).middle("BRICKS").special(special);
        wad.add("TRANMAP", vec![MARK; 1 << 16]);
        pictures(&map, wad, 1).map(|it| it.iter().filter(|&&pixel| pixel == MARK).count() > 1000)
    };
    assert_eq!([0, 260].map(marked), [[false; 2], [true; 2]]);
}

#[test]
fn a_tall_texture_of_an_odd_size_shows_all_its_rows_before_it_repeats() {
    let mut wad = WadWriter::pwad();
    let texture = |name: &str| {
        let patches = vec![TexturePatch { x: 0, y: 0, name: "STRIPE".into() }];
        Texture { name: name.into(), width: 3, height: 300, patches }
    };
    Textures::from_iter(["UNDRAWN", "TALL"].map(texture)).write(&mut wad);
    let stripe = |_, y| Some(if (270..290).contains(&y) { MARK } else { 0 });
    wad.add("STRIPE", Picture::from_fn(3, 300, (0, 0), stripe).bytes());
    wad.add("COLORMAP", Vec::from_iter((0..=255).cycle().take(34 * 256)));
    let map = tagged_room(|room| room.heights(0, 690).walls("TALL"));
    for (picture, width) in pictures(&map, wad, 1).iter().zip([320, 640]) {
        let column =
            Vec::from_iter(picture.iter().skip(width / 2).step_by(width).map(|&it| it == MARK));
        // The stripes are 100 and 400 units up, and only the first is in view.
        assert_eq!(column.windows(2).filter(|pair| *pair == [false, true]).count(), 1);
    }
}

#[test]
fn a_patchs_own_frame_and_sprite_are_drawn() {
    let (mut map, mut wad) = (room(), WadWriter::pwad());
    map.thing(7000, (200, 0), 0);
    let patch = "Thing 300\nID # = 7000\nInitial frame = 5000\n\n\
        Frame 5000\nSprite number = 900\nSprite subnumber = 32768\n\n[SPRITES]\n900 = MINE\n";
    wad.add("DEHACKED", patch).add("COLORMAP", Vec::from_iter((0..=255).cycle().take(34 * 256)));
    let block = Picture::from_fn(40, 40, (20, 40), |_, _| Some(MARK));
    wad.marker("SS_START").add("MINEA0", block.bytes()).marker("SS_END");
    for picture in pictures(&map, wad, 1) {
        assert!(picture.iter().filter(|&&pixel| pixel == MARK).count() > 1000);
    }
}

#[test]
fn an_animated_lump_sets_a_cycle_and_its_speed() {
    let after = |tics| {
        let mut wad = WadWriter::pwad();
        wad.marker("F_START").add("ON", [MARK; 4096]).add("OFF", [0; 4096]).marker("F_END");
        wad.add("ANIMATED", b"\0OFF\0\0\0\0\0\0ON\0\0\0\0\0\0\0\x02\0\0\0\xff");
        pictures(&tagged_room(|room| room.ceiling_flat("ON")), wad, tics)[0][..320].to_vec()
    };
    let [first, second, third, fifth] = [1, 2, 3, 5].map(after);
    assert!(first == second && second != third && first == fifth);
}
