//! Reading the small font off a picture of Doom's own size, whatever colour it is dyed.

use ticlock_render::Canvas;
use ticlock_wad_tools::graphics::Picture;
use ticlock_wad_tools::{Name, WadStack};

const WIDTH: usize = Canvas::PAGE_WIDTH as usize;
const SPACE_WIDTH: usize = 4;
/// A wider gap than this many spaces starts another piece of text.
const MOST_SPACES: usize = 3;

struct Glyph {
    letter: char,
    width: usize,
    /// Each one's offset in the picture, and its colour. The last is in the shadow.
    pixels: Vec<(usize, u8)>,
}

/// What each of the font's colours has been dyed, as far as has been seen.
type Dye = Vec<(u8, u8)>;

impl Glyph {
    fn load(wads: &WadStack, letter: char) -> Option<Self> {
        let picture = Picture::load(wads, Name::new(&format!("STCFN{:03}", u32::from(letter))));
        let picture = picture.ok()?;
        let places = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
        let pixels =
            Vec::from_iter(places.filter_map(|(x, y)| Some((y * WIDTH + x, picture.pixel(x, y)?))));
        (!pixels.is_empty()).then_some(Self { letter, width: picture.width(), pixels })
    }

    /// Whether it is at the start of `picture`, in a dye that agrees with `dye` and stands out from
    /// its shadow. If so, `dye` learns from it.
    fn is_at(&self, picture: &[u8], dye: &mut Dye) -> bool {
        let (last, shadow) = self.pixels[self.pixels.len() - 1];
        let Some(&dyed_shadow) = picture.get(last) else { return false };
        let is_shaded =
            |&(at, colour): &(usize, u8)| (colour == shadow) == (picture[at] == dyed_shadow);
        let known = dye.len();
        let fits = self.pixels.iter().all(is_shaded)
            && self.pixels.iter().all(|&(at, colour)| {
                let found = picture[at];
                let expected = dye.iter().find(|(from, _)| *from == colour).map(|&(_, to)| to);
                if expected.is_none() {
                    dye.push((colour, found));
                }
                expected.is_none_or(|it| it == found)
            });
        if !fits {
            dye.truncate(known);
        }
        fits
    }
}

/// Each piece of text that starts with a letter or a digit, from the top down.
pub fn read(picture: &Canvas, wads: &WadStack) -> Vec<String> {
    let mut font = Vec::from_iter(('!'..='_').filter_map(|letter| Glyph::load(wads, letter)));
    // A small glyph can be part of a larger one.
    font.sort_by_key(|glyph| std::cmp::Reverse(glyph.pixels.len()));
    let starters = Vec::from_iter(font.iter().filter(|glyph| glyph.letter.is_alphanumeric()));
    let (pixels, mut pieces, mut dye) = (picture.indexed(), Vec::new(), Dye::new());
    let mut rest = &pixels[..];
    while !rest.is_empty() {
        dye.clear();
        if starters.iter().any(|glyph| glyph.is_at(rest, &mut dye)) {
            pieces.push(plain(&read_on(&mut rest, &font, &mut dye)));
        } else {
            rest = &rest[1..];
        }
    }
    pieces
}

fn read_on(rest: &mut &[u8], font: &[Glyph], dye: &mut Dye) -> String {
    let mut piece = String::new();
    while let Some((spaces, glyph)) = (0..=MOST_SPACES).find_map(|spaces| {
        let after = rest.get(spaces * SPACE_WIDTH..)?;
        Some((spaces, font.iter().find(|glyph| glyph.is_at(after, dye))?))
    }) {
        piece.extend(std::iter::repeat_n(' ', spaces).chain([glyph.letter]));
        *rest = rest.get(spaces * SPACE_WIDTH + glyph.width..).unwrap_or_default();
    }
    piece
}

/// Text as it is read. The font has only capitals, and draws a zero as an O.
pub fn plain(text: &str) -> String {
    text.to_ascii_uppercase().replace('0', "O")
}
