/// Defines an enum whose variants are also known by their position, as patches and traces need.
/// A string after a variant is Doom's name for it.
macro_rules! numbered {
    ($(#[$doc:meta])* pub enum $name:ident { $($variant:ident $($alias:literal)?)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Deserialize)]
        #[allow(missing_docs, reason = "the variants are the names of a table's rows")]
        pub enum $name { $($(#[doc(alias = $alias)])? $variant),* }

        // A derived one has a branch for each variant, which slows every checksum.
        impl serde::Serialize for $name {
            #[inline]
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_unit_variant(stringify!($name), *self as u32, self.name())
            }
        }

        impl $name {
            /// How many there are.
            pub const COUNT: usize = [$(Self::$variant),*].len();

            /// All of them, in order.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),*];

            /// The one at this position, from 0.
            pub fn from_number(number: usize) -> Option<Self> {
                Self::ALL.get(number).copied()
            }

            /// The variant's name.
            #[inline]
            pub fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$(stringify!($variant)),*];
                NAMES[self as usize]
            }
        }
    };
}
