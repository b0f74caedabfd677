//! A cap on the memory of decoded pictures, which a small WAD can make enormous.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Freedoom 2's wall textures take 12 MiB in all.
const MAX_BYTES: usize = 256 << 20;

/// A decoded picture. Its default is blank.
pub(super) trait Decoded: Default {
    fn heap_bytes(&self) -> usize;
}

#[derive(Default)]
pub(super) struct MemoryBudget {
    spent_bytes: AtomicUsize,
}

impl MemoryBudget {
    /// What `decode` gives, or a blank once the budget is spent.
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
    fn nothing_is_decoded_once_the_memory_budget_is_spent() {
        let (memory_budget, half) = (MemoryBudget::default(), || Bytes(MAX_BYTES / 2));
        assert_eq!([memory_budget.spend(half), memory_budget.spend(half)], [half(), half()]);
        assert_eq!(memory_budget.spend::<Bytes>(|| unreachable!()), Bytes(0));
    }
}
