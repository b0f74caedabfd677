//! A map from above, small enough to go beside a list.

use std::sync::Arc;

use ticlock_render::{Canvas, Rect};
use ticlock_sim::Content;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::{Line, Map, MapThing, SideId};

use crate::automap::pen::{Pen, point};
use crate::painter::{BLACK, Ink, Painter, Rgb};

const MARGIN: i32 = 3;
const FRAME: Rgb = [95, 95, 95];
const WALL: Rgb = [255, 60, 60];
const STEP: Rgb = [150, 100, 60];
const START: Rgb = [119, 255, 111];
/// In page pixels, from the middle of a start's cross.
const START_REACH: f64 = 1.2;
const FIRST_PLAYER_START: i16 = 1;

pub(super) struct MapPlan {
    content: Arc<Content>,
    name: MapName,
    /// `None` if it is damaged, which is for whoever plays it to report.
    map: Option<Map>,
}

impl MapPlan {
    pub fn load(content: &Arc<Content>, name: MapName) -> Self {
        Self { content: content.clone(), name, map: Map::load(content.wads(), name).ok() }
    }

    pub fn is_of(&self, content: &Arc<Content>, name: MapName) -> bool {
        Arc::ptr_eq(&self.content, content) && self.name == name
    }

    /// Draws it inside `area`, and under that says how many deathmatch starts it has.
    pub fn draw(&self, canvas: &mut Canvas, painter: &Painter, area: Rect) {
        let Rect { left, top, right, bottom } = area;
        canvas.fill(area, painter.colour(FRAME));
        let inside = Rect { left: left + 1, top: top + 1, right: right - 1, bottom: bottom - 1 };
        canvas.fill(inside, painter.colour(BLACK));
        let is_start = |thing: &&MapThing| thing.kind == MapThing::DEATHMATCH_START;
        let caption = match &self.map {
            Some(map) => {
                draw_lines(canvas, painter, map, inside);
                format!("{} DM starts", map.things.iter().filter(is_start).count())
            }
            None => "Unreadable".into(),
        };
        let font = painter.font(Ink::Grey);
        font.draw(canvas, (left + right - font.width(&caption)) / 2, bottom + MARGIN, &caption);
    }
}

fn draw_lines(canvas: &mut Canvas, painter: &Painter, map: &Map, area: Rect) {
    let bounds = map.bounds();
    let [west, east, south, north] =
        [bounds.left, bounds.right, bounds.bottom, bounds.top].map(|edge| edge.to_f64());
    let (across, down) = canvas.zoom();
    let room = |from: i32, to: i32| f64::from(to - from - 2 * MARGIN);
    let scale = f64::min(
        room(area.left, area.right) / (east - west).max(1.0),
        room(area.top, area.bottom) * down / across / (north - south).max(1.0),
    );
    let middle = ((west + east) / 2.0, (south + north) / 2.0);
    let mut pen = Pen::new(canvas, Canvas::PAGE_HEIGHT, middle, scale)
        .centred_on((area.left + area.right) / 2, (area.top + area.bottom) / 2);

    let floor = |side: SideId| map[map[side].sector].floor;
    let is_step = |line: &&Line| line.back.is_some_and(|back| floor(back) != floor(line.front));
    let [step, wall, start] = [STEP, WALL, START].map(|colour| painter.colour(colour));
    for line in map.lines.iter().filter(is_step) {
        pen.line(point(line.start), point(line.end), step);
    }
    for line in map.lines.iter().filter(|line| line.back.is_none()) {
        pen.line(point(line.start), point(line.end), wall);
    }
    let starts = [MapThing::DEATHMATCH_START, FIRST_PLAYER_START];
    for thing in map.things.iter().filter(|thing| starts.contains(&thing.kind)) {
        let ((x, y), reach) = (point(thing.position()), START_REACH / scale);
        pen.line((x - reach, y), (x + reach, y), start);
        pen.line((x, y - reach), (x, y + reach), start);
    }
}
