//! Page coordinates and export.

use std::array::from_fn;

use ticlock_render::{Canvas, Pixels, Rect};
use ticlock_wad_tools::graphics::Picture;

use crate::scene::square;

#[test]
fn the_page_is_four_by_three_and_in_the_middle_of_a_wide_canvas() {
    let mut canvas = square(1920, 1080);
    assert_eq!(canvas.bounds(), Rect { left: -54, top: 0, right: 374, bottom: 200 });
    canvas.fill(Rect { left: 0, top: 0, right: 320, bottom: 200 }, 7);
    assert_eq!([239, 240, 1679, 1680].map(|x| canvas.pixel(x, 1079).unwrap()), [0, 7, 7, 0]);
}

#[test]
fn a_picture_covers_the_same_pixels_as_its_squares_would_at_any_size() {
    let colour = |x: usize, y: usize| (y % 5 != 3).then_some((1 + x + y) as u8);
    let picture = Picture::from_fn(20, 230, (3, 4), colour);
    for blank in [Canvas::classic(), square(1001, 777), square(300, 900), square(97, 55)] {
        let (mut drawn, mut filled) = (blank.clone(), blank);
        drawn.draw(&picture, -2, -6);
        for (x, y) in (0..20).flat_map(|x| (0..230).map(move |y| (x, y))) {
            let (left, top) = (x as i32 - 5, y as i32 - 10);
            let square = Rect { left, top, right: left + 1, bottom: top + 1 };
            filled.fill(square, colour(x, y).unwrap_or(0));
        }
        assert!(drawn == filled, "at {}x{}", drawn.width(), drawn.height());
    }
}

#[test]
fn what_lies_off_the_canvas_is_left_out() {
    let (mut canvas, dot) = (square(64, 48), Picture::from_fn(2, 2, (-9, 9), |_, _| Some(1)));
    for far in [i32::MIN, -1000, 1000, i32::MAX] {
        canvas.draw(&dot, far, 0);
        canvas.draw(&dot, 0, far);
    }
    assert_eq!(canvas.indexed(), [0; 64 * 48]);
    canvas.tile(
        Rect { left: i32::MIN, top: i32::MIN, right: i32::MAX, bottom: i32::MAX },
        &[5; 4096],
    );
    assert_eq!(canvas.indexed(), [5; 64 * 48]);
}

#[test]
fn export_gives_rows_of_the_palettes_colours() {
    for mut canvas in [square(37, 21), square(1030, 700)] {
        canvas.tile(canvas.bounds(), &from_fn(|at| (at * 7 + at / 64) as u8));
        canvas.set_palette(&from_fn(|index| [index as u8, 2, 3]));
        let (indexed, mut rgb) = (canvas.indexed(), Vec::new());
        canvas.write_rgb(&mut rgb);
        for at in 0..canvas.width() * canvas.height() {
            let index = canvas.pixel(at % canvas.width(), at / canvas.width()).unwrap();
            assert_eq!((indexed[at], rgb[at]), (index, u32::from(index) << 16 | 0x0203));
        }
    }
}

#[test]
fn an_empty_or_huge_canvas_is_refused() {
    let error = |width, height| Canvas::new(width, height, Pixels::Square).unwrap_err().to_string();
    assert_eq!(error(0, 5), "cannot draw at 0x5; each side must be from 1 to 8192");
    assert!(error(5, 8193).contains("5x8193"));
}
