//! What the automap shows, in Doom's colours (`AM_Drawer`).

use ticlock_render::Canvas;
use ticlock_sim::{Game, Power, Seat};
use ticlock_wad_tools::map::{LineFlags, LineId};

use super::pen::{Pen, Point, point};
use super::{Automap, Reveal};
use crate::Font;
use crate::level_names::level_name;
use crate::painter::{Ink, Painter};

const GRID_SPACING: f64 = 128.0;
const ONCE_ONLY_TELEPORT: u16 = 39;
const ARROW_SIZE: f64 = 16.0 * 8.0 / 7.0;
const THING_SIZE: f64 = 16.0;

const ARROW: [[Point; 2]; 7] = [
    [(-0.875, 0.0), (1.0, 0.0)],
    [(1.0, 0.0), (0.5, 0.25)],
    [(1.0, 0.0), (0.5, -0.25)],
    [(-0.875, 0.0), (-1.125, 0.25)],
    [(-0.875, 0.0), (-1.125, -0.25)],
    [(-0.625, 0.0), (-0.875, 0.25)],
    [(-0.625, 0.0), (-0.875, -0.25)],
];
const TRIANGLE: [[Point; 2]; 3] =
    [[(-0.5, -0.7), (1.0, 0.0)], [(1.0, 0.0), (-0.5, 0.7)], [(-0.5, 0.7), (-0.5, -0.7)]];

pub(super) struct Colours {
    wall: u8,
    teleport: u8,
    floor_step: u8,
    ceiling_step: u8,
    level_ground: u8,
    unvisited: u8,
    grid: u8,
    thing: u8,
    player: u8,
    invisible: u8,
}

impl Colours {
    pub fn new(painter: &Painter) -> Self {
        Self {
            wall: painter.colour([255, 0, 0]),
            teleport: painter.colour([155, 0, 0]),
            floor_step: painter.colour([191, 123, 75]),
            ceiling_step: painter.colour([255, 255, 0]),
            level_ground: painter.colour([131, 131, 131]),
            unvisited: painter.colour([111, 111, 111]),
            grid: painter.colour([79, 79, 79]),
            thing: painter.colour([119, 255, 111]),
            player: painter.colour([255, 235, 219]),
            invisible: painter.colour([0, 0, 11]),
        }
    }
}

impl Automap {
    /// Draws the map of the player in `seat`, above row `bottom` of the page.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        painter: &Painter,
        game: &Game,
        seat: Seat,
        bottom: i32,
    ) {
        painter.blank(canvas);
        let mut pen = Pen::new(canvas, bottom, self.centre, self.scale);
        if self.grid {
            self.draw_grid(&mut pen, point(game.geometry().map.blockmap.origin));
        }
        let has_area_map = game.state().players[seat].has_power(Power::AreaMap);
        for (index, line) in game.geometry().map.lines.iter().enumerate() {
            if let Some(colour) = self.line_colour(game, LineId::new(index), has_area_map) {
                pen.line(point(line.start), point(line.end), colour);
            }
        }
        if self.reveal == Reveal::Things {
            for (_, thing) in game.state().level.things() {
                pen.shape(&TRIANGLE, thing.position, thing.angle, THING_SIZE, self.colours.thing);
            }
        }
        self.draw_players(&mut pen, painter, game, seat);
        pen.line(self.centre, self.centre, self.colours.level_ground);
        for (number, mark) in self.marks.iter().enumerate() {
            if let Some((x, y)) =
                mark.map(|mark| pen.on_page(mark)).filter(|&(_, y)| y + 8 < bottom)
                && !painter.draw(pen.canvas, &format!("AMMNUM{number}"), x, y)
            {
                painter.font(Ink::Gold).draw(pen.canvas, x, y, &number.to_string());
            }
        }
        let (left, name) =
            (canvas.bounds().left, level_name(game.content(), game.state().level.map));
        painter.font(Ink::Plain).draw(canvas, left, bottom + 1 - Font::LINE_HEIGHT, &name);
    }

    /// The grid is the blockmap's.
    fn draw_grid(&self, pen: &mut Pen, origin: Point) {
        let (low, high) = pen.extent();
        let rules = |low: f64, high: f64, origin: f64| {
            let first = low + (origin - low).rem_euclid(GRID_SPACING);
            (0..).map(move |n| first + f64::from(n) * GRID_SPACING).take_while(move |&at| at < high)
        };
        rules(low.0, high.0, origin.0)
            .for_each(|x| pen.line((x, low.1), (x, high.1), self.colours.grid));
        rules(low.1, high.1, origin.1)
            .for_each(|y| pen.line((low.0, y), (high.0, y), self.colours.grid));
    }

    #[doc(alias = "AM_drawWalls")]
    fn line_colour(&self, game: &Game, id: LineId, has_area_map: bool) -> Option<u8> {
        let (line, level, colours) = (&game.geometry()[id], &game.state().level, &self.colours);
        if self.reveal == Reveal::Seen {
            if line.flags.contains(LineFlags::NEVER_ON_MAP) {
                return None;
            }
            if !self.seen[id.index()] && !line.flags.contains(LineFlags::ALWAYS_ON_MAP) {
                return has_area_map.then_some(colours.unvisited);
            }
        }
        let Some(back) = line.back else { return Some(colours.wall) };
        let [front, back] = [line.front, back].map(|sector| &level.sectors()[sector.index()]);
        if level.line_special(id) == ONCE_ONLY_TELEPORT {
            Some(colours.teleport)
        } else if line.flags.contains(LineFlags::SECRET) {
            Some(colours.wall)
        } else if front.floor != back.floor {
            Some(colours.floor_step)
        } else if front.ceiling != back.ceiling {
            Some(colours.ceiling_step)
        } else {
            (self.reveal != Reveal::Seen).then_some(colours.level_ground)
        }
    }

    fn draw_players(&self, pen: &mut Pen, painter: &Painter, game: &Game, viewer: Seat) {
        let state = game.state();
        let shows = |seat| seat == viewer || !state.settings.mode.is_deathmatch();
        for (seat, player) in state.present_players().filter(|&(seat, _)| shows(seat)) {
            let Some(body) = state.body(seat) else { continue };
            let colour = match state.settings.netgame {
                false => self.colours.player,
                true if seat != viewer && player.has_power(Power::Invisibility) => {
                    self.colours.invisible
                }
                true => painter.seats.swatch(seat),
            };
            pen.shape(&ARROW, body.position, body.angle, ARROW_SIZE, colour);
        }
    }
}
