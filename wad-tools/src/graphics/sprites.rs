use std::collections::BTreeMap;

use crate::{LumpId, Name, WadStack};

/// Frames are lettered from `A` to `]`.
const FRAME_LETTERS: std::ops::RangeInclusive<u8> = b'A'..=b']';

/// The picture of a frame from one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SpriteView {
    /// The lump to give [`Picture::load_lump`](super::Picture::load_lump).
    pub lump: LumpId,
    /// Whether it is drawn mirrored.
    pub flipped: bool,
}

/// One pose of a sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "spriteframe_t")]
pub struct SpriteFrame {
    /// Rotations 1 to 8, starting from the front. A lump of rotation 0 fills all eight.
    pub views: [Option<SpriteView>; 8],
}

/// Which lump shows each sprite, frame and rotation. Later files replace single rotations.
#[derive(Clone, Debug)]
pub struct Sprites(BTreeMap<Name, Vec<SpriteFrame>>);

impl Sprites {
    /// Sorts out the sprite lumps by their names, such as `TROOA2A8`. Other names are skipped.
    #[doc(alias = "R_InitSpriteDefs")]
    pub fn new(wads: &WadStack) -> Self {
        let mut sprites = Self(BTreeMap::new());
        for &lump in wads.sprite_lumps() {
            let name = wads.lump(lump).name.padded();
            let sprite = Name::from_bytes(&name[..4]);
            sprites.install(sprite, name[4], name[5], SpriteView { lump, flipped: false });
            sprites.install(sprite, name[6], name[7], SpriteView { lump, flipped: true });
        }
        sprites
    }

    #[doc(alias = "R_InstallSpriteLump")]
    fn install(&mut self, sprite: Name, letter: u8, digit: u8, view: SpriteView) {
        if !FRAME_LETTERS.contains(&letter) || !(b'0'..=b'8').contains(&digit) {
            return;
        }
        let frame = usize::from(letter - b'A');
        let frames = self.0.entry(sprite).or_default();
        frames.resize(frames.len().max(frame + 1), SpriteFrame::default());
        match digit.checked_sub(b'1') {
            Some(rotation) => frames[frame].views[usize::from(rotation)] = Some(view),
            None => frames[frame].views.fill(Some(view)),
        }
    }

    /// The frames of the sprite with this four-letter name, from `A`; none if it has no lumps.
    pub fn frames(&self, sprite: Name) -> &[SpriteFrame] {
        self.0.get(&sprite).map_or(&[], Vec::as_slice)
    }

    /// One view of a sprite. `frame` counts from 0 for `A`, and `rotation` from 0 for the front.
    pub fn find(&self, sprite: Name, frame: usize, rotation: usize) -> Option<SpriteView> {
        *self.frames(sprite).get(frame)?.views.get(rotation)?
    }

    /// Every sprite's name and frames, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (Name, &[SpriteFrame])> {
        self.0.iter().map(|(&name, frames)| (name, frames.as_slice()))
    }
}
