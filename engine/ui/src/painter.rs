//! What every page is drawn with.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use ticlock_render::{Canvas, Rect, SeatColours, nearest_colour};
use ticlock_sim::{Content, Seat};
use ticlock_wad_tools::WadError;
use ticlock_wad_tools::graphics::{Colormap, Palette, Palettes, Picture};

use crate::Font;
use crate::standings_table::TableStyle;

pub(crate) type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0, 0, 0];
pub(crate) const CENTRE: i32 = Canvas::PAGE_WIDTH / 2;
pub(crate) const WHITE: Rgb = [255, 255, 255];
const GREY: Rgb = [170, 170, 170];
const GOLD: Rgb = [255, 215, 70];

/// The colour of some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// The font's own.
    Plain,
    White,
    Grey,
    Gold,
}

/// How dark a panel makes what lies behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shade {
    Light,
    Deep,
}

pub(crate) struct Painter {
    pub content: Arc<Content>,
    pub palette: Palette,
    pub seats: SeatColours,
    /// Stands in for a word that the WADs have no picture of.
    pub large: Font,
    /// The WADs' small font, for the game's own texts.
    pub game_font: Font,
    fonts: [Font; 4],
    shades: [Colormap; 2],
    /// A lock, since a public type that holds a painter is `Sync`.
    pictures: Mutex<HashMap<String, Option<Arc<Picture>>>>,
}

impl Painter {
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        let wads = content.wads();
        let palette = Palettes::load(wads)?[0];
        let font = Font::builtin(&palette);
        let dyed = |tint| Font::builtin_dyed(&palette, |colour| dye(colour, tint));
        // The large font takes its colour and its width from one of the menu's own pictures.
        let (hue, stretch) = crate::picture(wads, "M_NGAME").map_or((GOLD, 2.0), |sample| {
            let stretch = sample.width() as f32 / font.width("New game").max(1) as f32;
            (hue_of(&sample, &palette), stretch.clamp(1.0, 2.0))
        });
        Ok(Self {
            content: content.clone(),
            palette,
            seats: SeatColours::new(&palette),
            large: dyed(hue).with_glyphs(|glyph| enlarge(glyph, (stretch, 2.0))),
            game_font: Font::load(wads),
            fonts: [font, dyed(WHITE), dyed(GREY), dyed(GOLD)],
            shades: [40, 18].map(|percent| darken(&palette, percent)),
            pictures: Mutex::default(),
        })
    }

    pub fn font(&self, ink: Ink) -> &Font {
        &self.fonts[ink as usize]
    }

    pub fn table_style(&self) -> TableStyle<'_> {
        TableStyle {
            dim: self.font(Ink::Grey),
            normal: self.font(Ink::White),
            bright: Some(self.font(Ink::Gold)),
            colours: &self.seats,
            shade: &self.shades[Shade::Deep as usize],
        }
    }

    pub fn colour(&self, wanted: Rgb) -> u8 {
        nearest_colour(&self.palette, wanted)
    }

    /// A picture, under the name that patches have given it. It is read once.
    pub fn picture(&self, name: &str) -> Option<Arc<Picture>> {
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        if !pictures.contains_key(name) {
            let lump = self.content.patches().replace(name);
            pictures.insert(name.into(), crate::picture(self.content.wads(), lump).map(Arc::new));
        }
        pictures[name].clone()
    }

    /// A picture's width and height; 0 if it is missing.
    pub fn size(&self, name: &str) -> (i32, i32) {
        self.picture(name).map_or((0, 0), |found| (found.width() as i32, found.height() as i32))
    }

    /// Draws a picture, and says whether there was one.
    pub fn draw(&self, canvas: &mut Canvas, name: &str, x: i32, y: i32) -> bool {
        self.picture(name).inspect(|picture| canvas.draw(picture, x, y)).is_some()
    }

    /// Draws the picture of some words or, failing that, the words.
    pub fn word(&self, canvas: &mut Canvas, (name, words): (&str, &str), x: i32, y: i32) {
        if !self.draw(canvas, name, x, y) {
            self.large.draw(canvas, x, y, words);
        }
    }

    pub fn word_size(&self, (name, words): (&str, &str)) -> (i32, i32) {
        match self.size(name) {
            (0, _) => (self.large.width(words), 2 * Font::LINE_HEIGHT - 3),
            size => size,
        }
    }

    pub fn word_centred(&self, canvas: &mut Canvas, word: (&str, &str), y: i32) {
        self.word(canvas, word, (Canvas::PAGE_WIDTH - self.word_size(word).0) / 2, y);
    }

    /// Starts a new frame with a full-page picture, and says whether there was one.
    pub fn backdrop(&self, canvas: &mut Canvas, name: &str) -> bool {
        self.blank(canvas);
        // Some WADs have wider ones, made for wide screens.
        let overhang = (self.size(name).0 - Canvas::PAGE_WIDTH).max(0) / 2;
        let offset =
            self.picture(name).filter(|_| overhang > 0).map_or(0, |wide| wide.left_offset());
        self.draw(canvas, name, offset - overhang, 0)
    }

    /// Starts a new frame with a stand-in for a backdrop that the WADs lack.
    pub fn plain_backdrop(&self, canvas: &mut Canvas) {
        self.backdrop(canvas, "INTERPIC");
        self.shade(canvas, canvas.bounds(), Shade::Light);
    }

    pub fn blank(&self, canvas: &mut Canvas) {
        canvas.set_palette(&self.palette);
        canvas.clear(self.colour(BLACK));
    }

    pub fn shade(&self, canvas: &mut Canvas, area: Rect, shade: Shade) {
        canvas.recolour(area, &self.shades[shade as usize]);
    }

    /// Writes as much of `text` as fits between `left` and `right`.
    pub fn text(
        &self,
        canvas: &mut Canvas,
        ink: Ink,
        (left, right): (i32, i32),
        y: i32,
        text: &str,
    ) {
        let font = self.font(ink);
        font.draw(canvas, left, y, font.fit(text, right - left));
    }

    /// Writes `text` so that it ends at `right`.
    pub fn text_right(&self, canvas: &mut Canvas, ink: Ink, right: i32, y: i32, text: &str) {
        let font = self.font(ink);
        font.draw(canvas, right - font.width(text), y, text);
    }

    /// Writes one line in the middle of the page, on a panel of its own.
    pub fn caption(&self, canvas: &mut Canvas, ink: Ink, y: i32, text: &str) {
        const MARGIN: i32 = 4;
        let font = self.font(ink);
        let text = font.fit(text, Canvas::PAGE_WIDTH - 2 * MARGIN);
        let half = font.width(text) / 2 + MARGIN;
        let panel = Rect { left: CENTRE - half, top: y - 3, right: CENTRE + half, bottom: y + 10 };
        self.shade(canvas, panel, Shade::Deep);
        font.draw_centred(canvas, y, text);
    }

    /// A square of a seat's colour, as high as a letter.
    pub fn swatch(&self, canvas: &mut Canvas, seat: Seat, left: i32, top: i32) {
        canvas.fill(Rect { left, top, right: left + 7, bottom: top + 7 }, self.seats.swatch(seat));
    }
}

fn brightness(colour: Rgb) -> u32 {
    colour.into_iter().max().unwrap_or(0).into()
}

fn darken(palette: &Palette, percent: u32) -> Colormap {
    palette.map(|colour| {
        nearest_colour(palette, colour.map(|part| (u32::from(part) * percent / 100) as u8))
    })
}

/// Turns a colour into `tint`, keeping its brightness.
fn dye(colour: Rgb, tint: Rgb) -> Rgb {
    tint.map(|part| (u32::from(part) * brightness(colour) / 255) as u8)
}

/// A picture's average colour, at full brightness.
fn hue_of(picture: &Picture, palette: &Palette) -> Rgb {
    let posts = (0..picture.width()).flat_map(|x| picture.posts(x));
    let colours = posts.flat_map(|post| post.pixels).map(|&index| palette[usize::from(index)]);
    let sums = colours.fold([1u64; 3], |sums, colour| {
        std::array::from_fn(|part| sums[part] + u64::from(colour[part]))
    });
    let most = sums.into_iter().max().unwrap_or(1);
    sums.map(|sum| (sum * 255 / most) as u8)
}

fn enlarge(glyph: &Picture, (across, down): (f32, f32)) -> Picture {
    let scaled = |length: i32, zoom: f32| (length as f32 * zoom).round() as i32;
    let source = |place: usize, zoom: f32| ((place as f32 + 0.5) / zoom) as usize;
    Picture::from_fn(
        scaled(glyph.width() as i32, across) as usize,
        scaled(glyph.height() as i32, down) as usize,
        (scaled(glyph.left_offset(), across) as _, scaled(glyph.top_offset(), down) as _),
        |x, y| glyph.pixel(source(x, across), source(y, down)),
    )
}
