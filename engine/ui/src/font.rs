use std::ops::RangeInclusive;
use std::sync::LazyLock;

use ticlock_render::{Canvas, Stamp, nearest_colour};
use ticlock_wad_tools::graphics::{Palette, Palettes, Picture};
use ticlock_wad_tools::{WadStack, builtin};

const LETTERS: RangeInclusive<char> = '!'..='_';
const SPACE_WIDTH: i32 = 4;

/// The built-in font, and the palette that it is painted in.
static BUILTIN: LazyLock<(Font, Palette)> = LazyLock::new(|| {
    let wads = WadStack::new(builtin::font(), []);
    (Font::load(&wads), Palettes::load(&wads).expect("the built-in palettes are well formed")[0])
});

/// Doom's font has only ASCII's capitals, so accents are dropped and quotes straightened.
fn plain_capital(letter: char) -> char {
    const LATIN_1: &[u8; 32] = b"AAAAAAACEEEEIIIIDNOOOOO?OUUUUY?S";
    match letter {
        '`' | '‘' | '’' => '\'',
        '“' | '”' => '"',
        '|' => '/',
        'ÿ' => 'Y',
        'À'..='þ' => LATIN_1[letter as usize % LATIN_1.len()].into(),
        _ => letter.to_ascii_uppercase(),
    }
}

/// The small capitals that messages are written in. Measures are in page pixels.
#[derive(Clone, Debug)]
#[doc(alias("hu_font", "M_WriteText"))]
pub struct Font {
    glyphs: Vec<Option<Stamp>>,
}

impl Font {
    /// From the top of one line to the top of the next.
    pub const LINE_HEIGHT: i32 = 9;

    /// Reads the `STCFN` lumps.
    pub fn load(wads: &WadStack) -> Self {
        let glyph = |letter| crate::picture(wads, format!("STCFN{:03}", u32::from(letter)));
        Self { glyphs: LETTERS.map(|letter| glyph(letter).map(Stamp::from)).collect() }
    }

    /// The font of ticlock's own menus and overlays, in the nearest colours that `palette` has.
    /// It is the same with every IWAD, whose own may be too dark or too ornate to read names in.
    #[doc(hidden)]
    pub fn builtin(palette: &Palette) -> Self {
        Self::builtin_dyed(palette, |colour| colour)
    }

    /// The same, with each colour changed by `dye` first.
    pub(crate) fn builtin_dyed(palette: &Palette, dye: impl Fn([u8; 3]) -> [u8; 3]) -> Self {
        let (font, colours) = &*BUILTIN;
        let map = colours.map(|colour| nearest_colour(palette, dye(colour)));
        font.with_glyphs(|glyph| {
            let offsets = (glyph.left_offset() as _, glyph.top_offset() as _);
            Picture::from_fn(glyph.width(), glyph.height(), offsets, |x, y| {
                glyph.pixel(x, y).map(|index| map[usize::from(index)])
            })
        })
    }

    /// The same font with every letter's picture changed.
    pub(crate) fn with_glyphs(&self, change: impl Fn(&Picture) -> Picture) -> Self {
        let change = |glyph: &Option<Stamp>| Some(change(glyph.as_ref()?).into());
        Self { glyphs: self.glyphs.iter().map(change).collect() }
    }

    /// A letter that the font lacks is shown as a question mark.
    fn glyph(&self, letter: char) -> Option<&Stamp> {
        let find = |letter: char| {
            let place = u32::from(letter).checked_sub(u32::from(*LETTERS.start()))?;
            self.glyphs.get(place as usize)?.as_ref()
        };
        if letter.is_whitespace() {
            None
        } else {
            find(plain_capital(letter)).or_else(|| find('?'))
        }
    }

    fn advance(&self, letter: char) -> i32 {
        self.glyph(letter).map_or(SPACE_WIDTH, |glyph| glyph.width() as i32)
    }

    /// How wide one line of text is.
    pub fn width(&self, text: &str) -> i32 {
        text.chars().map(|letter| self.advance(letter)).fold(0, i32::saturating_add)
    }

    /// As much of the start of `text` as fits in `width`.
    pub fn fit<'a>(&self, text: &'a str, mut width: i32) -> &'a str {
        let overflow = text.char_indices().find(|&(_, letter)| {
            width = width.saturating_sub(self.advance(letter));
            width < 0
        });
        overflow.map_or(text, |(end, _)| &text[..end])
    }

    /// Breaks text into lines no wider than `width`: at line ends, at spaces, or failing that
    /// within a word.
    pub fn wrap<'a>(&'a self, text: &'a str, width: i32) -> impl Iterator<Item = &'a str> {
        text.lines().flat_map(move |line| {
            let mut rest = Some(line);
            std::iter::from_fn(move || {
                let (line, after) = self.break_line(rest?, width);
                rest = Some(after.trim_start()).filter(|after| !after.is_empty());
                Some(line)
            })
        })
    }

    fn break_line<'a>(&self, text: &'a str, width: i32) -> (&'a str, &'a str) {
        let first_letter = text.chars().next().map_or(0, char::len_utf8);
        let (fits, rest) = text.split_at(self.fit(text, width).len().max(first_letter));
        match fits.rfind(' ') {
            Some(space @ 1..) if !rest.is_empty() && !rest.starts_with(' ') => text.split_at(space),
            _ => (fits, rest),
        }
    }

    /// Draws one line of text with its top left corner at (`x`, `y`) on the page.
    pub fn draw(&self, canvas: &mut Canvas, mut x: i32, y: i32, text: &str) {
        for letter in text.chars() {
            if let Some(glyph) = self.glyph(letter) {
                canvas.stamp(glyph, x, y);
            }
            x = x.saturating_add(self.advance(letter));
        }
    }

    /// Draws one line of text in the middle of the page's width.
    pub fn draw_centred(&self, canvas: &mut Canvas, y: i32, text: &str) {
        self.draw(canvas, (Canvas::PAGE_WIDTH - self.width(text)) / 2, y, text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn font() -> Font {
        let glyph = Picture::from_fn(4, 7, (0, 0), |_, _| Some(1));
        Font { glyphs: LETTERS.map(|_| Some(glyph.clone().into())).collect() }
    }

    #[test]
    fn text_wraps_at_spaces_and_then_within_words() {
        let font = font();
        let lines: Vec<_> = font.wrap("one two three\n\nunbreakable", 7 * 4).collect();
        assert_eq!(lines, ["one two", "three", "", "unbreak", "able"]);
    }

    #[test]
    fn accents_and_quotes_become_letters_that_the_font_has() {
        assert_eq!(String::from_iter("`Zoë’ Ñß".chars().map(plain_capital)), "'ZOE' NS");
    }

    #[test]
    fn any_text_wraps_even_where_nothing_fits() {
        assert_eq!(font().wrap("é\u{1b}木", 0).collect::<Vec<_>>(), ["é", "\u{1b}", "木"]);
    }
}
