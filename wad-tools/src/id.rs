/// Defines an index that fits only one kind of table.
macro_rules! typed_id {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $id(u32);

        impl $id {
            /// The id of the entry at `index`.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// The entry's position, from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Display for $id {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

/// Lets `$owner[id]` stand for `$owner.$table[id.index()]`.
macro_rules! index_by {
    ($owner:ident . $table:ident [$id:ty] -> $entry:ty) => {
        impl std::ops::Index<$id> for $owner {
            type Output = $entry;
            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.index()]
            }
        }
    };
}

pub(crate) use {index_by, typed_id};
