//! The map of the episode that lies behind Doom 1's first three tallies.

use ticlock_render::Canvas;
use ticlock_sim::{Intermission, Stage};
use ticlock_wad_tools::MapName;

use crate::painter::Painter;

type Spot = (i32, i32);

/// Where each level lies.
#[rustfmt::skip]
const LEVELS: [[Spot; 9]; 3] = [
    [(185, 164), (148, 143), (69, 122), (209, 102), (116, 89), (166, 55), (71, 56), (135, 29), (71, 24)],
    [(254, 25), (97, 50), (188, 64), (128, 78), (214, 92), (133, 130), (208, 136), (148, 140), (235, 158)],
    [(156, 168), (48, 154), (174, 95), (265, 75), (130, 48), (279, 23), (198, 48), (140, 25), (281, 136)],
];

/// Where each episode's endless animations are. The second's follow the player's progress instead.
#[rustfmt::skip]
const LOOPS: [&[Spot]; 3] = [
    &[(224, 104), (184, 160), (112, 136), (72, 112), (88, 96), (64, 48), (192, 40), (136, 16), (80, 16), (64, 24)],
    &[],
    &[(104, 168), (40, 136), (160, 96), (104, 80), (120, 32), (40, 0)],
];
const FRAMES: u32 = 3;
const FRAME_TICS: u32 = 11;
const TOWER: Spot = (128, 136);
const FORTRESS: Spot = (192, 144);
const SECRET_LEVEL: u8 = 9;
const POINTING_TICS: u32 = 140;

/// Draws the backdrop of any tally.
pub(super) fn draw(canvas: &mut Canvas, painter: &Painter, tally: &Intermission) {
    let info = painter.content.map_info();
    let is_entering = matches!(tally.stage, Stage::NextLocation { .. } | Stage::Leaving { .. });
    let entering =
        tally.result.next.filter(|_| is_entering).and_then(|it| info.text(it, "enterpic"));
    if entering
        .or(info.text(tally.result.map, "exitpic"))
        .is_some_and(|it| painter.backdrop(canvas, it))
    {
        return;
    }
    let (episode, last, next) = match (tally.result.map, tally.result.next) {
        (
            MapName::Episodic { episode: episode @ 1..=3, map },
            Some(MapName::Episodic { map: next, .. }),
        ) => (usize::from(episode - 1), map, next),
        _ => {
            painter.backdrop(canvas, "INTERPIC");
            return;
        }
    };
    painter.backdrop(canvas, &format!("WIMAP{episode}"));
    let pointing_for = match tally.stage {
        Stage::NextLocation { left } => Some(POINTING_TICS.saturating_sub(left)),
        Stage::Leaving { .. } => Some(POINTING_TICS),
        _ => None,
    };
    animate(canvas, painter, episode, tally.tics);
    if episode == 1 {
        build_tower(canvas, painter, next, pointing_for);
    }
    let Some(pointing_for) = pointing_for else { return };

    let spot = |level: u8| LEVELS[episode].get(usize::from(level).wrapping_sub(1)).copied();
    let furthest = if last == SECRET_LEVEL { next.saturating_sub(1) } else { last };
    let secret = tally.result.found_secret_level.then_some(SECRET_LEVEL);
    for done in (1..=furthest).chain(secret).filter_map(spot) {
        mark(canvas, painter, &["WISPLAT"], done);
    }
    if let Some(next) = spot(next).filter(|_| (POINTING_TICS - pointing_for) % 32 < 20) {
        mark(canvas, painter, &["WIURH0", "WIURH1"], next);
    }
}

fn animate(canvas: &mut Canvas, painter: &Painter, episode: usize, tics: u32) {
    for (number, &(x, y)) in (0..).zip(LOOPS[episode]) {
        // Doom starts each at a random moment, so that they do not flicker in step.
        let frame = tics.wrapping_add(number * 7) / FRAME_TICS % FRAMES;
        painter.draw(canvas, &format!("WIA{episode}{number:02}{frame:02}"), x, y);
    }
}

/// The tower grows with each level, and the secret level appears when it is next.
fn build_tower(canvas: &mut Canvas, painter: &Painter, next: u8, pointing_for: Option<u32>) {
    let stage = if next == SECRET_LEVEL { Some(4) } else { next.checked_sub(2) };
    if let Some(stage) = stage {
        painter.draw(canvas, &format!("WIA1{stage:02}00"), TOWER.0, TOWER.1);
    }
    if let Some(tics) = pointing_for.filter(|_| next == SECRET_LEVEL) {
        let frame = (tics / FRAME_TICS).min(FRAMES - 1);
        painter.draw(canvas, &format!("WIA107{frame:02}"), FORTRESS.0, FORTRESS.1);
    }
}

/// Draws the first of some pictures that fits on the page.
#[doc(alias = "WI_drawOnLnode")]
fn mark(canvas: &mut Canvas, painter: &Painter, lumps: &[&str], (x, y): Spot) {
    let fitting = lumps.iter().filter_map(|lump| painter.picture(lump)).find(|picture| {
        let (left, top) = (x - picture.left_offset(), y - picture.top_offset());
        (0..Canvas::PAGE_WIDTH - picture.width() as i32).contains(&left)
            && (0..Canvas::PAGE_HEIGHT - picture.height() as i32).contains(&top)
    });
    if let Some(picture) = fitting {
        canvas.draw(&picture, x, y);
    }
}
