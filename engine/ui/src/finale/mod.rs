//! Pages of story, and the endings.

mod cast;
mod story;

pub(crate) use cast::Cast;
use ticlock_render::{Canvas, Rect};
use ticlock_sim::tables::Sound;
use ticlock_sim::{Ending, Finale, Game, GameVersion};
use ticlock_wad_tools::{MapName, Name};

use crate::painter::{BLACK, Painter};

const MARGIN: i32 = 10;
const LINE_HEIGHT: usize = 11;
const TICS_PER_LETTER: u32 = 3;
const TICS_BEFORE_TEXT: u32 = 10;
const TICS_AFTER_TEXT: u32 = 250;

/// The third episode ends by panning across two pictures, and then shooting holes in two words.
const PANORAMA: Name = Name::new("PFUB2");
const PAN_STARTS: u32 = 230;
const WORDS_APPEAR: u32 = 1130;
const SHOTS_START: u32 = 1180;
const TICS_PER_SHOT: u32 = 5;
const SHOTS: u32 = 6;

/// The picture that has replaced the last story, and for how many tics.
#[doc(alias = "F_Ticker")]
pub(crate) fn ending(painter: &Painter, game: &Game, finale: &Finale) -> Option<(Name, u32)> {
    let version = game.state().settings.version;
    let picture = match (game.map_entry().and_then(|entry| entry.ending), finale.after) {
        (Some(Ending::Picture(picture)), _) => picture,
        (Some(Ending::Bunny), _) => PANORAMA,
        (Some(Ending::Cast), _) | (_, MapName::Numbered(_)) => return None,
        (_, MapName::Episodic { episode, .. }) => match episode {
            1 if version == GameVersion::Doom19 => Name::new("HELP2"),
            1 => Name::new("CREDIT"),
            2 => Name::new("VICTORY2"),
            3 => PANORAMA,
            _ => Name::new("ENDPIC"),
        },
    };
    let since = match version.is_vanilla() {
        true => {
            let letters = story::of(game, finale).0.chars().count() as u32;
            letters.saturating_mul(TICS_PER_LETTER).saturating_add(TICS_AFTER_TEXT)
        }
        false => finale.ending_since?,
    };
    let tics = finale.tics.checked_sub(since)?;
    painter.picture(&picture.to_string()).map(|_| (picture, tics))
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
        Some((picture, _)) => _ = painter.backdrop(canvas, &picture.to_string()),
        None => draw_story(canvas, painter, game, finale),
    }
}

#[doc(alias = "F_TextWrite")]
fn draw_story(canvas: &mut Canvas, painter: &Painter, game: &Game, finale: &Finale) {
    let ((text, flat), content) = (story::of(game, finale), game.content());
    let flats = content.flats();
    if let Some(flat) = flats.find(flat).and_then(|id| flats.read(content.wads(), id).ok()) {
        canvas.set_palette(&painter.palette);
        canvas.tile(canvas.bounds(), &flat);
    } else if !painter.backdrop(canvas, &flat.to_string()) {
        painter.plain_backdrop(canvas);
    }
    let font = &painter.game_font;
    let typed = finale.tics.saturating_sub(TICS_BEFORE_TEXT) / TICS_PER_LETTER;
    let mut letters_left = if finale.is_hurried { usize::MAX } else { typed as usize };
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
    painter.draw(canvas, &PANORAMA.to_string(), panned - WIDTH, 0);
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
