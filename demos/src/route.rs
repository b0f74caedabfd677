//! A map of where each player went and died, as SVG.

use std::fmt::{self, Write};

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_sim::{BySeat, EventKind, Game, Life, Phase, Seat, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::SideId;

const COLOURS: BySeat<&str> =
    ["#4cd964", "#a9a9c8", "#c8935a", "#ff4d4d", "#ffe14d", "#4d8dff", "#ff9a33", "#ff8ad8"];
const WIDTH: f64 = 1000.0;
const MARGIN: f64 = 24.0;
const HEADING: f64 = 56.0;
/// Anyone who moves further in a tic has teleported or respawned, and starts a new stroke.
const LONGEST_STEP: Fixed = Fixed::from_int(64);
/// Shorter moves would not show.
const SHORTEST_STEP: Fixed = Fixed::from_int(12);

/// The routes of the tics watched, with a panel for each level.
#[derive(Clone, Debug, Default)]
pub struct RouteMap {
    panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
struct Panel {
    map: MapName,
    walls: Vec<Vec<Vec2>>,
    steps: Vec<Vec<Vec2>>,
    strokes: BySeat<Vec<Vec<Vec2>>>,
    deaths: Vec<(Seat, Vec2, u32)>,
}

impl RouteMap {
    /// Takes in the tic that `game` has just run.
    pub fn watch(&mut self, game: &Game) {
        let state = game.state();
        if state.phase != Phase::Level {
            return;
        }
        if self.panels.last().is_none_or(|panel| panel.map != state.level.map) {
            self.panels.push(Panel::new(game));
        }
        let Some(panel) = self.panels.last_mut() else { return };
        for (seat, _) in state.present_players().filter(|(_, player)| player.life == Life::Alive) {
            state.body(seat).into_iter().for_each(|body| panel.visit(seat, body.position));
        }
        for event in game.events() {
            if let EventKind::Death { victim, .. } = event.kind {
                panel
                    .deaths
                    .extend(state.body(victim).map(|body| (victim, body.position, event.tic)));
            }
        }
    }

    /// Whether no tic of a level has been watched.
    pub fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }

    /// The picture, with the players called by their `names` if they have any.
    pub fn to_svg(&self, names: &BySeat<Option<String>>) -> String {
        let (mut body, mut height) = (String::new(), 0.0);
        for panel in &self.panels {
            let frame = Frame::around(panel, height + HEADING);
            panel.write(&mut body, &frame, names).expect("writing to a string cannot fail");
            height = frame.top + frame.height + MARGIN;
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height:.0}\" \
             width=\"{WIDTH}\" height=\"{height:.0}\" font-family=\"sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#15171c\"/>\n{body}</svg>\n"
        )
    }
}

impl Panel {
    fn new(game: &Game) -> Self {
        let map = &game.geometry().map;
        let (mut walls, mut steps) = (Vec::new(), Vec::new());
        for line in &map.lines {
            let heights = |side: SideId| {
                let sector = &map.sectors[map.sides[side.index()].sector.index()];
                (sector.floor, sector.ceiling)
            };
            match line.back {
                None => walls.push(vec![line.start, line.end]),
                Some(back) if heights(back) != heights(line.front) => {
                    steps.push(vec![line.start, line.end])
                }
                Some(_) => {}
            }
        }
        Self { map: map.name, walls, steps, strokes: BySeat::default(), deaths: Vec::new() }
    }

    fn visit(&mut self, seat: Seat, place: Vec2) {
        let strokes = &mut self.strokes[seat];
        let last = strokes.last().and_then(|stroke| stroke.last());
        match (last.map(|&last| (place - last).rough_length()), strokes.last_mut()) {
            (Some(step), _) if (Fixed::ZERO..SHORTEST_STEP).contains(&step) => {}
            (Some(step), Some(stroke)) if (Fixed::ZERO..LONGEST_STEP).contains(&step) => {
                stroke.push(place)
            }
            _ => strokes.push(vec![place]),
        }
    }

    fn write(
        &self,
        out: &mut String,
        frame: &Frame,
        names: &BySeat<Option<String>>,
    ) -> fmt::Result {
        let name = |seat: Seat| escaped(&names[seat].clone().unwrap_or(format!("Player {seat}")));
        let baseline = frame.top - HEADING / 2.0 + 6.0;
        write!(
            out,
            "<text x=\"{MARGIN}\" y=\"{baseline:.0}\" font-size=\"16\" fill=\"#eee\">{}",
            self.map
        )?;
        let seats = Seat::all().filter(|&seat| !self.strokes[seat].is_empty());
        for seat in seats.clone() {
            write!(out, " <tspan dx=\"14\" fill=\"{}\">{}</tspan>", COLOURS[seat], name(seat))?;
        }
        writeln!(out, " <tspan dx=\"14\" fill=\"#999\">○ start × death</tspan></text>")?;
        frame.path(out, &self.steps, "#3c414d", 1.0)?;
        frame.path(out, &self.walls, "#8b93a5", 1.5)?;
        for seat in seats {
            frame.path(out, &self.strokes[seat], COLOURS[seat], 1.5)?;
            let ((x, y), colour) = (frame.place(self.strokes[seat][0][0]), COLOURS[seat]);
            writeln!(
                out,
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"6\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>"
            )?;
        }
        for &(seat, place, tic) in &self.deaths {
            let ((x, y), seconds) = (frame.place(place), tic / TICS_PER_SECOND);
            writeln!(
                out,
                "<path d=\"M{x:.1} {y:.1}m-7 -7l14 14m0 -14l-14 14\" stroke=\"{}\" stroke-width=\"4\">\
                 <title>{} died at {}:{:02}</title></path>",
                COLOURS[seat],
                name(seat),
                seconds / 60,
                seconds % 60
            )?;
        }
        Ok(())
    }
}

/// Where a level lies in the picture.
struct Frame {
    north_west: (f64, f64),
    scale: f64,
    left: f64,
    top: f64,
    height: f64,
}

impl Frame {
    fn around(panel: &Panel, top: f64) -> Self {
        let bounds = BoundingBox::enclosing(panel.walls.iter().flatten().copied());
        let (west, north) = (bounds.left.to_f64(), bounds.top.to_f64());
        let (across, down) =
            (bounds.right.to_f64() - west, (north - bounds.bottom.to_f64()).max(1.0));
        let scale = (WIDTH - 2.0 * MARGIN) / across.max(down);
        Self {
            north_west: (west, north),
            scale,
            left: (WIDTH - across * scale) / 2.0,
            top,
            height: down * scale,
        }
    }

    fn place(&self, point: Vec2) -> (f64, f64) {
        let (east, south) =
            (point.x.to_f64() - self.north_west.0, self.north_west.1 - point.y.to_f64());
        (self.left + east * self.scale, self.top + south * self.scale)
    }

    fn path(
        &self,
        out: &mut String,
        strokes: &[Vec<Vec2>],
        colour: &str,
        width: f64,
    ) -> fmt::Result {
        write!(out, "<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" d=\"")?;
        for (index, &point) in strokes.iter().flat_map(|stroke| stroke.iter().enumerate()) {
            let (x, y) = self.place(point);
            write!(out, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })?;
        }
        writeln!(out, "\"/>")
    }
}

fn escaped(text: &str) -> String {
    let allowed = |c: &char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = String::from_iter(text.chars().filter(allowed));
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
