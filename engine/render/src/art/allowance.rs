//! A cap on the memory of decoded pictures, which a small WAD can make enormous.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Freedoom 2's wall textures take 12 MiB in all.
const MAX_BYTES: usize = 256 << 20;

/// A decoded picture. Its default is blank.
pub(super) trait Decoded: Default {
    fn heap_bytes(&self) -> usize;
}

#[derive(Default)]
pub(super) struct Allowance {
    spent_bytes: AtomicUsize,
}

impl Allowance {
    /// What `decode` gives, or a blank once the allowance is spent.
    pub fn spend<T: Decoded>(&self, decode: impl FnOnce() -> T) -> T {
        if self.spent_bytes.load(Ordering::Relaxed) >= MAX_BYTES {
            return T::default();
        }
        let picture = decode();
        self.spent_bytes.fetch_add(picture.heap_bytes(), Ordering::Relaxed);
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq)]
    struct Bytes(usize);

    impl Decoded for Bytes {
        fn heap_bytes(&self) -> usize {
            self.0
        }
    }

    #[test]
    fn nothing_is_decoded_once_the_allowance_is_spent() {
        let (allowance, half) = (Allowance::default(), || Bytes(MAX_BYTES / 2));
        assert_eq!([allowance.spend(half), allowance.spend(half)], [half(), half()]);
        assert_eq!(allowance.spend::<Bytes>(|| unreachable!()), Bytes(0));
    }
}
