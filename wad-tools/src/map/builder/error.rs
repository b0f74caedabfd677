use super::geometry::Point;

/// Why a [`MapBuilder`](super::MapBuilder) cannot make its map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum BuildError {
    #[error("the map has no floor; add an area that no solid covers")]
    Empty,

    #[error("too many edges cross near {0:?}; move a corner there")]
    Tangled(Point),

    #[error("no line runs {0}")]
    NoSuchLine(String),

    #[error("the map is too large for Doom's {0} lump; split it in two")]
    TooLarge(&'static str),
}
