//! Pages of story, and the endings.

mod cast;
mod story;

pub(crate) use cast::Cast;
use ticlock_render::{Canvas, Rect};
use ticlock_sim::tables::Sound;
use ticlock_sim::{Content, Finale, Game, GameVersion};
use ticlock_wad_tools::{MapName, Name};

use crate::painter::{BLACK, Painter};

const MARGIN: i32 = 10;
const LINE_HEIGHT: usize = 11;
const TICS_PER_LETTER: u32 = 3;
const TICS_BEFORE_TEXT: u32 = 10;
const TICS_AFTER_TEXT: u32 = 250;

/// The third episode ends by panning across two pictures, and then shooting holes in two words.
const PANORAMA: &str = "PFUB2";
const PAN_STARTS: u32 = 230;
const WORDS_APPEAR: u32 = 1130;
const SHOTS_START: u32 = 1180;
const TICS_PER_SHOT: u32 = 5;
const SHOTS: u32 = 6;

/// The picture that has replaced a Doom 1 story, and for how many tics.
#[doc(alias = "F_Ticker")]
pub(crate) fn ending(
    painter: &Painter,
    game: &Game,
    finale: &Finale,
) -> Option<(&'static str, u32)> {
    let MapName::Episodic { episode, .. } = finale.after else { return None };
    let picture = match episode {
        1 if game.state().settings.version == GameVersion::Doom19 => "HELP2",
        1 => "CREDIT",
        2 => "VICTORY2",
        3 => PANORAMA,
        _ => "ENDPIC",
    };
    let letters = story::after(game.content(), finale.after).0.chars().count() as u32;
    let tics = finale
        .tics
        .checked_sub(letters.saturating_mul(TICS_PER_LETTER).saturating_add(TICS_AFTER_TEXT))?;
    painter.picture(picture).map(|_| (picture, tics))
}

pub(crate) fn song(painter: &Painter, game: &Game, finale: &Finale) -> Option<Name> {
    let (PANORAMA, _) = ending(painter, game, finale)? else { return None };
    Some(Name::new(&format!("D_{}", game.content().patches().replace("bunny"))))
}

pub(crate) fn sound(painter: &Painter, game: &Game, finale: &Finale) -> Option<Sound> {
    let (PANORAMA, tics) = ending(painter, game, finale)? else { return None };
    (holes(tics) > holes(tics.saturating_sub(1))).then_some(Sound::Pistol)
}

fn holes(tics: u32) -> u32 {
    (tics.saturating_sub(SHOTS_START) / TICS_PER_SHOT).min(SHOTS)
}

pub(crate) fn draw(canvas: &mut Canvas, painter: &Painter, game: &Game, finale: &Finale) {
    match ending(painter, game, finale) {
        Some((PANORAMA, tics)) => draw_panorama(canvas, painter, tics),
        Some((picture, _)) => _ = painter.backdrop(canvas, picture),
        None => draw_story(canvas, painter, game.content(), finale),
    }
}

#[doc(alias = "F_TextWrite")]
fn draw_story(canvas: &mut Canvas, painter: &Painter, content: &Content, finale: &Finale) {
    let (text, flat) = story::after(content, finale.after);
    let flats = content.flats();
    if let Some(flat) = flats.find(flat).and_then(|id| flats.read(content.wads(), id).ok()) {
        canvas.set_palette(&painter.palette);
        canvas.tile(canvas.bounds(), &flat);
    } else {
        painter.plain_backdrop(canvas);
    }
    let font = &painter.game_font;
    let mut letters_left =
        (finale.tics.saturating_sub(TICS_BEFORE_TEXT) / TICS_PER_LETTER) as usize;
    let rows = (MARGIN..Canvas::PAGE_HEIGHT).step_by(LINE_HEIGHT);
    // A text written for Doom has its own line ends, and may run right to the edge.
    let room = Canvas::PAGE_WIDTH - MARGIN;
    let fits = text.lines().all(|line| font.width(line) <= room);
    for (line, y) in font.wrap(text, if fits { room } else { room - MARGIN }).zip(rows) {
        font.draw(canvas, MARGIN, y, &String::from_iter(line.chars().take(letters_left)));
        letters_left = letters_left.saturating_sub(line.chars().count() + 1);
    }
}

#[doc(alias = "F_BunnyScroll")]
fn draw_panorama(canvas: &mut Canvas, painter: &Painter, tics: u32) {
    const WIDTH: i32 = Canvas::PAGE_WIDTH;
    painter.blank(canvas);
    let panned = (tics.saturating_sub(PAN_STARTS) / 2).min(WIDTH as u32) as i32;
    painter.draw(canvas, PANORAMA, panned - WIDTH, 0);
    painter.draw(canvas, "PFUB1", panned, 0);
    // The left picture is a surprise, which a wide screen must not give away.
    let bounds = canvas.bounds();
    for side in [Rect { right: 0, ..bounds }, Rect { left: WIDTH, ..bounds }] {
        canvas.fill(side, painter.colour(BLACK));
    }
    if tics >= WORDS_APPEAR {
        painter.draw(canvas, &format!("END{}", holes(tics)), 108, 68);
    }
}
