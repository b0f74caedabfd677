//! The whole level from above, with everybody in it.

use ticlock_render::{Canvas, GhostSprite};
use ticlock_sim::tables::ThingFlags;
use ticlock_sim::{Game, Life, Seat, Sector};
use ticlock_wad_tools::map::LineId;

use crate::automap::pen::{Pen, Point, point};
use crate::names::name_of;
use crate::painter::{Ink, Painter};

/// The map ends here, to leave room for the timeline.
const BOTTOM: i32 = 177;
const MARGIN: f64 = 8.0;

const DART: [[Point; 2]; 4] = [
    [(1.0, 0.0), (-0.8, 0.7)],
    [(-0.8, 0.7), (-0.4, 0.0)],
    [(-0.4, 0.0), (-0.8, -0.7)],
    [(-0.8, -0.7), (1.0, 0.0)],
];
const CROSS: [[Point; 2]; 2] = [[(-0.7, -0.7), (0.7, 0.7)], [(-0.7, 0.7), (0.7, -0.7)]];

/// At a `zoom` of 1 the whole level shows. Any closer, it follows the `watched` player.
pub(super) fn draw(
    canvas: &mut Canvas,
    painter: &Painter,
    game: &Game,
    watched: Seat,
    zoom: f64,
    names: &[String],
    ghosts: &[GhostSprite],
) {
    let (state, bounds, page) = (game.state(), game.geometry().map.bounds(), canvas.bounds());
    let [west, east, south, north] =
        [bounds.left, bounds.right, bounds.bottom, bounds.top].map(|edge| edge.to_f64());
    let fit = |pixels: f64, units: f64| (pixels - 2.0 * MARGIN) / units.max(1.0);
    // A page's pixels are taller than they are wide, and the pen goes by their width.
    let rows = f64::from(BOTTOM - page.top) * canvas.zoom().1 / canvas.zoom().0;
    let scale =
        zoom * fit(f64::from(page.right - page.left), east - west).min(fit(rows, north - south));
    let followed = state.body(watched).filter(|_| zoom > 1.0).map(|body| point(body.position));

    painter.blank(canvas);
    let mut pen = Pen::new(
        canvas,
        BOTTOM,
        followed.unwrap_or(((west + east) / 2.0, (south + north) / 2.0)),
        scale,
    );
    draw_lines(&mut pen, painter, game);
    draw_things(&mut pen, painter, game, scale);
    let size = (4.0 / scale).max(20.0);
    for GhostSprite { place, colour, .. } in ghosts {
        pen.shape(&DART, place.position, place.angle, size, painter.seats.swatch(*colour));
    }
    for (seat, player) in state.present_players() {
        let Some(body) = state.body(seat) else { continue };
        let shape: &[_] = if player.life == Life::Alive { &DART } else { &CROSS };
        pen.shape(shape, body.position, body.angle, size, painter.seats.swatch(seat));
        let (x, y) = pen.on_page(point(body.position));
        if state.settings.netgame && y < BOTTOM {
            // Names would run into each other, and the number is the key that picks the player.
            let (ink, label) = match seat == watched {
                true => (Ink::White, name_of(names, seat).to_owned()),
                false => (Ink::Grey, seat.to_string()),
            };
            painter.text(pen.canvas, ink, (x + 6, x + 70), y - 9, &label);
        }
    }
}

fn draw_lines(pen: &mut Pen, painter: &Painter, game: &Game) {
    let [wall, step, trigger] =
        [[175; 3], [75; 3], [80, 80, 255]].map(|colour| painter.colour(colour));
    let level = &game.state().level;
    for (id, line) in (0..).map(LineId::new).zip(&game.geometry().map.lines) {
        let sides = &game.geometry()[id];
        let heights = |sector: &Sector| (sector.floor, sector.ceiling);
        let colour = match sides.back {
            _ if level.line_special(id) != 0 => trigger,
            None => wall,
            Some(back) if heights(&level[back]) != heights(&level[sides.front]) => step,
            Some(_) => continue,
        };
        pen.line(point(line.start), point(line.end), colour);
    }
}

/// Living monsters, and missiles in flight.
fn draw_things(pen: &mut Pen, painter: &Painter, game: &Game, scale: f64) {
    let [monster, missile] = [[220, 40, 40], [255, 220, 80]].map(|colour| painter.colour(colour));
    for (_, thing) in game.state().level.things() {
        let size = thing.radius.to_f64().max(1.0 / scale);
        if thing.is(ThingFlags::COUNTS_AS_KILL) && thing.health > 0 {
            pen.shape(&DART, thing.position, thing.angle, size, monster);
        } else if thing.is(ThingFlags::MISSILE) {
            pen.shape(&CROSS, thing.position, thing.angle, size, missile);
        }
    }
}
