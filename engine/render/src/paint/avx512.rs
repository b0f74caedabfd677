//! Painting 64 pixels of a column at once, where the processor can look up bytes in its registers.
//! A texture column and a colormap fit in six of those.

#![allow(unsafe_code, reason = "it halves the time of walls and sprites")]

use std::arch::x86_64::*;
use std::sync::LazyLock;

use ticlock_wad_tools::graphics::Colormap;

const LANES: usize = 64;

/// Proof that this processor has the instructions.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        static IS_PRESENT: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi")
        });
        IS_PRESENT.then_some(Self(()))
    }

    /// Does what [`super::column_by_pixels`] does.
    #[inline(always)]
    pub fn column<const HEIGHT: usize>(
        self,
        out: &mut [u8],
        texels: &[u8; HEIGHT],
        map: &Colormap,
        start: u32,
        step: u32,
    ) {
        // SAFETY: `self` exists only if the instructions do.
        unsafe { column(out, texels, map, start as i32, step as i32) }
    }
}

#[target_feature(enable = "avx512bw,avx512vbmi")]
fn column<const HEIGHT: usize>(
    out: &mut [u8],
    texels: &[u8; HEIGHT],
    map: &Colormap,
    start: i32,
    step: i32,
) {
    let top_bytes = load(&std::array::from_fn(|lane| (4 * lane + 3) as u8));
    let counts = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let steps = _mm512_mullo_epi32(counts, _mm512_set1_epi32(step));
    let mut positions = _mm512_add_epi32(_mm512_set1_epi32(start), steps);
    let sixteen_steps = _mm512_set1_epi32(step << 4);
    for pixels in out.chunks_mut(LANES) {
        let mut next_32 = || {
            let (first, second) = (positions, _mm512_add_epi32(positions, sixteen_steps));
            positions = _mm512_add_epi32(second, sixteen_steps);
            _mm512_permutex2var_epi8(first, top_bytes, second)
        };
        let rows = _mm512_mask_blend_epi64(0xf0, next_32(), next_32());
        let rows = if HEIGHT == 128 { _mm512_srli_epi16::<1>(rows) } else { rows };
        let colours = look_up(map, look_up(texels, rows));
        let mask = u64::MAX >> (LANES - pixels.len());
        // SAFETY: The mask has a bit for each byte of `pixels`, and no other byte is touched.
        unsafe { _mm512_mask_storeu_epi8(pixels.as_mut_ptr().cast(), mask, colours) }
    }
}

/// The entry for each byte of `indexes`. With a table of 128, their top bits are ignored.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn look_up<const SIZE: usize>(table: &[u8; SIZE], indexes: __m512i) -> __m512i {
    const { assert!(SIZE == 128 || SIZE == 256) };
    let parts = table.as_chunks().0;
    let half =
        |at: usize| _mm512_permutex2var_epi8(load(&parts[at]), indexes, load(&parts[at + 1]));
    match SIZE {
        128 => half(0),
        _ => _mm512_mask_blend_epi8(_mm512_movepi8_mask(indexes), half(0), half(2)),
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8; LANES]) -> __m512i {
    // SAFETY: That many bytes are read, and they need no alignment.
    unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
}
