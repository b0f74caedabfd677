//! From our pixels to a browser's.

use ticlock_render::Canvas;
use wasm_bindgen::prelude::*;

/// What an `ImageData` is made of.
#[wasm_bindgen]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    rgba: Vec<u8>,
}

impl Picture {
    pub fn of(canvas: &Canvas) -> Self {
        let mut rgb = Vec::new();
        canvas.write_rgb(&mut rgb);
        let pixels = Vec::from_iter(rgb.into_iter().map(|pixel| (pixel << 8 | 0xff).to_be_bytes()));
        Self { width: canvas.width(), rgba: pixels.into_flattened() }
    }
}

#[wasm_bindgen]
impl Picture {
    /// Four bytes for each pixel, row after row.
    pub fn into_bytes(self) -> wasm_bindgen::Clamped<Vec<u8>> {
        wasm_bindgen::Clamped(self.rgba)
    }
}
